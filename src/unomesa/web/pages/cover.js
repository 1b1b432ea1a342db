// What a shared device shows while nobody is looking at their cards.

import { avatar } from "../art/avatar.js";
import { cardFace } from "../art/card.js";
import { seatOf } from "../session/cover.js";
import { t } from "../session/i18n.js";
import { cardName, suspects } from "../table/scene.js";
import { button } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { openMenu } from "./interruptions.js";

/** @import { Connection } from "../session/connection.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Scene } from "../table/scene.js" */

const FEW_SEATS = 6;
const TOLD = 4;

/** @param {Session} session */
export function cover(session) {
  const { next, seated, up } = session.cover;
  const { seats, view } = session.state;
  if (!up || !view) return null;
  const who = (next && seatOf(next)) ?? seats[view.turn ?? 0];
  const lift = (/** @type {Connection} */ connection) => () => session.cover.lift(connection);
  const others = seated.map((other) => {
    const name = other !== next && seatOf(other)?.name;
    return name && button(t("pages.cover.other", { name }), lift(other), { key: name });
  });
  const counts = seats.map(
    ({ name }, seat) =>
      !view.out.includes(seat) &&
      html`<span class="chip"><bdi>${name}</bdi>${t("table.cards", { count: view.counts[seat] })}</span>`,
  );
  const top = t("table.top", { card: cardName(view.top, view.side) });
  return html`
    <div class="interlude cover" key="cover">
      ${button(t("pages.menu"), () => openMenu(session), { icon: "menu", kind: "round quiet" })}
      <div class="row">
        ${avatar(who)}<span role="img" aria-label=${top}>${cardFace(view.top, view.color, view.side)}</span>
      </div>
      <h1 aria-live="polite">${t(next ? "pages.cover.title" : "pages.cover.waiting", { name: who.name })}</h1>
      <p class="spread">${seats.length <= FEW_SEATS && counts}</p>
      ${next && button(t("pages.cover.show"), lift(next), { icon: "eye", kind: "primary big" })}
      <div class="spread">${others}</div>
      <div class="spread calls">${calls(session)}</div>
    </div>`;
}

/**
 * "Catch" and "Uno!" for each last card, called or not. Neither needs a look at a hand.
 * @param {Session} session
 */
function calls(session) {
  const { seats, view } = session.state;
  const here = session.cover.seated.filter(({ state }) => state?.view);
  const catches = seats.map(({ name }, seat) => {
    const catcher = here.find(({ state }) => suspects(/** @type {Scene} */ (state)).includes(seat));
    const looks = { kind: "catch", key: `catch ${seat}` };
    return (
      catcher &&
      button(t("pages.cover.catch", { name }), () => catcher.move(`catch ${seat}`), looks)
    );
  });
  const last = here.filter(({ state }) => view?.counts[state?.you?.seat ?? -1] === 1);
  const say = () => last.find(({ state }) => state?.legal_moves.includes("uno"))?.move("uno");
  return [catches, last.length > 0 && button(t("table.uno"), say, { kind: "danger", key: "uno" })];
}

/**
 * For whoever could not see the table: the latest moves, and any before that changed their hand.
 * @param {Connection} connection @param {import("../session/wire.js").TableEvent[]} missed
 */
export function meanwhile({ state }, missed) {
  const seat = state?.you?.seat;
  const told = missed
    .filter(({ type, text }) => text && type !== "notice" && type !== "reaction")
    .filter((event, place, all) => {
      const mine = event.seat === seat || event.type.startsWith("hands_");
      return mine || place >= all.length - TOLD;
    });
  const latest = told.slice(-2 * TOLD);
  const [text, overheard] = [
    latest.map((event) => event.text),
    latest.map((event) => event.public_text ?? event.text),
  ].map((sentences) => t("pages.cover.meanwhile", { text: sentences.join(" ") }));
  return latest.length > 0 && { text, overheard };
}
