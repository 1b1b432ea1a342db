// What people without a seat ask for, and the host's answers.

import { t } from "../../session/i18n.js";
import { button } from "../../ui/controls.js";
import { html } from "../../ui/html.js";

/** @import { Session } from "../../session/session.js" */

/** A latecomer's way into the match. @param {Session} session */
export function seatRequest(session) {
  const connection = session.can("ask_seat");
  const { you, watchers, starting_score: count } = connection?.state ?? session.state;
  const me = watchers.find(({ player }) => player === you?.player);
  if (!connection || !me || count === null) return null;
  const wanted = !me.wants_seat;
  const send = () => connection.send({ type: "ask_seat", wanted });
  const [words, kind] = wanted ? ["ask", "primary small"] : ["asked", "small"];
  return html`
    <div class="banner request">
      <span>${t(`pages.late.${words}_about`, { points: t("pages.points", { count }) })}</span>
      ${button(t(`pages.late.${words}`), send, { kind })}
    </div>`;
}

/** Who will be dealt in. Everyone sees it, and the host may say no. @param {Session} session */
export function joiningNext(session) {
  const { watchers, starting_score: count } = session.state;
  return watchers.map(({ player, name, wants_seat, present }) => {
    if (!wants_seat || !present || count === null || session.of(player)) return null;
    const decline = () => session.send({ type: "decline", player });
    return html`
      <div class="banner request" key=${player}>
        <span>${t("pages.late.joins", { name, points: t("pages.points", { count }) })}</span>
        ${session.can("decline", player) && button(t("pages.late.decline"), decline, { kind: "small" })}
      </div>`;
  });
}

/** Someone says that they are an absent player, and the host must answer. @param {Session} session */
export function claimToAnswer(session) {
  const claimant = session.state.watchers.find(({ player }) => session.can("confirm", player));
  if (!claimant) return null;
  const { player, name } = claimant;
  return html`
    <div class="banner claim" key=${player}>
      <span>${t("pages.back.claim", { name })}</span>
      ${button(t("pages.back.decline"), () => session.send({ type: "decline", player }), { kind: "small" })}
      ${button(t("pages.back.confirm"), () => session.send({ type: "confirm", player }), { kind: "primary small" })}
    </div>`;
}
