// The rounds on the scorepad, the latest first, each with a way to correct it.

import { icon } from "../../art/icons.js";
import { prepare } from "../../features/loading.js";
import { loadArea, t } from "../../session/i18n.js";
import { button, once } from "../../ui/controls.js";
import { classes, html, loadStyles } from "../../ui/html.js";
import { openSheet } from "../../ui/navigation.js";
import { openCorrection, playersOn } from "./entry.js";

/** @import { Session } from "../../session/session.js" */

export const loadPad = () =>
  Promise.all([
    prepare("rules/keys"),
    loadArea("pad", "scores", "argument"),
    loadStyles("pages/scorepad/scorepad"),
  ]);

/** @param {Session} session */
export async function openRounds(session) {
  const { status } = session.state;
  await loadPad();
  openSheet(() => {
    const body = session.state?.status === status && rounds(session, Infinity);
    return body ? { title: t("pages.rounds"), kind: "broad", body } : null;
  });
}

/** The page draws only the latest, since it is drawn again at every tap. @param {Session} session */
export function rounds(session, latest = 12) {
  const all = session.state.pad?.rounds ?? [];
  const sheets = all.slice(-latest);
  const earlier = all.length - sheets.length;
  if (!sheets.length) return null;
  const everyone = playersOn(session, [...new Set(sheets.flatMap(({ players }) => players))]);
  const rows = sheets.map(({ players, winner, gained, scores }, place) => {
    const round = earlier + place + 1;
    const cells = everyone.map(({ player }) => {
      const seat = players.indexOf(player);
      const points = gained?.[seat];
      return html`
        <td class=${classes(player === winner && "won")}>
          ${player === winner && icon("star")}${scores?.[seat] ?? "–"}
          ${Boolean(points) && html`<small>+${points}</small>`}
        </td>`;
    });
    const correct = html`
      <button class="button small" aria-label=${t("pad.correct", { round })}
        onClick=${once(() => openCorrection(session, round))}>${icon("pencil")}${round}</button>`;
    return html`<tr key=${round}><th scope="row">${session.can("undo") ? correct : round}</th>${cells}</tr>`;
  });
  const head = everyone.map(({ name }) => html`<th scope="col"><bdi>${name}</bdi></th>`);
  return html`
    <div class="pad-rounds" tabindex="0" role="group" aria-label=${t("pages.rounds")}>
      <table>
        <thead><tr><th scope="col">${t("features.standings.round")}</th>${head}</tr></thead>
        <tbody>${rows.reverse()}</tbody>
      </table>
    </div>
    ${earlier > 0 && !session.tv && button(t("pad.all_rounds"), () => openRounds(session), { kind: "quiet small" })}
    ${sheets.some(({ scores }) => !scores) && html`<p class="soft fine">${t("pad.void")}</p>`}`;
}
