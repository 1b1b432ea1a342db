// Who is away from a table, for someone who arrives and may be one of them.

import { avatar } from "../../art/avatar.js";
import { t } from "../../session/i18n.js";
import { once } from "../../ui/controls.js";
import { classes, html } from "../../ui/html.js";

/** @import { State } from "../../session/wire.js" */

/** The people who have a place here. @param {State} state */
export const peopleAt = ({ seats, watchers }) => [
  ...seats.filter(({ bot, gone }) => !bot && !gone),
  ...watchers.filter(({ claims, gone }) => claims === null && !gone),
];

/** Where people are expected back, a face is the way in. @param {State} state */
export const byFace = ({ title, real_cards }) => Boolean(title) || real_cards;

/** @param {State} state */
export const awayFrom = (state) =>
  state.locked ? [] : peopleAt(state).filter(({ present }) => !present);

/** @typedef {(who: {player: number, name: string}) => unknown} Choose */

/** @param {State} state @param {Choose} choose */
export function whoIsAway(state, choose) {
  const away = awayFrom(state);
  if (!away.length) return null;
  const faces = byFace(state);
  // A family taps all at once, so no face may move when another is taken.
  const shown = faces ? peopleAt(state).sort((one, other) => one.player - other.player) : away;
  const choices = shown.map((who) => {
    const label = t("pages.cover.other", { name: who.name });
    return html`
      <button class=${faces ? "chair" : "button small"} key=${who.player} aria-label=${label}
        disabled=${who.present} onClick=${once(() => choose(who))}>
        ${avatar(who)}${faces ? html`<b><bdi>${who.name}</bdi></b>` : html`<span>${label}</span>`}
      </button>`;
  });
  return html`
    <div class=${classes("away", faces && "by-face")}>
      <p class="soft fine">${faces ? t("pages.back.face") : t("pages.back.away", { count: away.length })}</p>
      <div class="spread">${choices}</div>
    </div>`;
}
