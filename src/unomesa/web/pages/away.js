// Who is away from a table, for someone who arrives and may be one of them.

import { avatar } from "../art/avatar.js";
import { t } from "../session/i18n.js";
import { once } from "../ui/controls.js";
import { html } from "../ui/html.js";

/** @import { State } from "../session/wire.js" */

/** The people who have a place here. @param {State} state */
export const peopleAt = ({ seats, watchers }) => [
  ...seats.filter(({ bot }) => !bot),
  ...watchers.filter(({ claims }) => claims === null),
];

/** @param {State} state @param {(who: {player: number, name: string}) => unknown} choose */
export function whoIsAway(state, choose) {
  const away = peopleAt(state).filter(({ present }) => !present);
  if (state.locked || !away.length) return null;
  const choices = away.map(
    (who) => html`
      <button class="button small" key=${who.player} onClick=${once(() => choose(who))}>
        ${avatar(who)}<span>${t("pages.cover.other", { name: who.name })}</span>
      </button>`,
  );
  return html`
    <div class="away">
      <p class="soft fine">${t("pages.back.away", { count: away.length })}</p>
      <div class="spread">${choices}</div>
    </div>`;
}
