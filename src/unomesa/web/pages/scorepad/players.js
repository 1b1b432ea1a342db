// Who is playing with the real cards, in the order that they sit.

import { named, retireButton } from "../../features/people.js";
import { refusedAs } from "../../session/api.js";
import { language, t } from "../../session/i18n.js";
import { attempt, button } from "../../ui/controls.js";
import { html, useRef } from "../../ui/html.js";
import { openSheet } from "../../ui/navigation.js";
import { peopleAt } from "../joining/away.js";
import { loadPad } from "./rounds.js";

/** @import { Session } from "../../session/session.js" */
/** @import { Seated, Watcher } from "../../session/wire.js" */

/** @param {Session} session */
export async function openPlayers(session) {
  await loadPad();
  openSheet(() => session.state && { title: t("pages.players"), body: players(session) }, true);
}

/** @param {Session} session */
export const players = (session) => html`
  <ul class="rows pad-people">${peopleAt(session.state).map((who) => row(session, who))}</ul>
  ${session.can("add_player") && html`<${Newcomer} session=${session} />`}`;

/** @param {Session} session @param {Seated | Watcher} who */
function row(session, who) {
  const { player, name } = who;
  const order = session.state.seats.map((seat) => seat.player);
  const place = order.indexOf(player);
  // Teams that have a score move as one, so that partners stay opposite.
  const paired = session.state.rules.teams && session.state.pad?.rounds.length;
  const opposite = (/** @type {number} */ seat) => (seat + order.length / 2) % order.length;
  const swapped = [...order];
  for (const at of paired ? [place, opposite(place)] : [place]) {
    const ahead = (at || order.length) - 1;
    [swapped[ahead], swapped[at]] = [order[at], order[ahead]];
  }
  const earlier = () => session.send({ type: "order", players: swapped });
  const up = button(t("pad.earlier", { name }), earlier, { icon: "up", kind: "round quiet" });
  const sit = (/** @type {any} */ { target }) =>
    attempt(() => session.send({ type: "sit", player, seated: target.checked }));
  return html`
    <li key=${player}>
      ${named(session, who)}${place < 0 ? retireButton(session, who) : place > 0 && session.can("order") && up}
      <input type="checkbox" role="switch" class="switch" aria-label=${t("pad.plays", { name })}
        checked=${place >= 0} disabled=${!session.can("sit", player)} onChange=${sit} />
    </li>`;
}

/**
 * @param {Seated[]} seats
 * @param {number | null} dealer
 * @param {(dealer: number | null) => unknown} choose
 * @param {boolean} [byLot] whether that is on offer
 */
export function dealerPicker(seats, dealer, choose, byLot) {
  const change = (/** @type {any} */ { target }) =>
    attempt(() => choose(target.value ? Number(target.value) : null));
  return html`
    <label class="row pad-choice">
      ${t("pad.first_dealer")}
      <select value=${dealer ?? ""} onChange=${change}>
        ${byLot && html`<option value="">${t("pad.by_lot")}</option>`}
        ${seats.map(({ player, name }) => html`<option value=${player}>${name}</option>`)}
      </select>
    </label>`;
}

/** "Ana, Bruno and Carla" is three people. @param {string} typed */
function namesIn(typed) {
  const names = typed.split(/[,;]/);
  const and = new Intl.ListFormat(language()).formatToParts(["A", "B"])[1].value;
  if (names.length > 1) names.push(...` ${names.pop()}`.split(and));
  return names.map((name) => name.trim()).filter(Boolean);
}

/** The keyboard stays up, for the next name. @param {{session: Session}} props */
function Newcomer({ session }) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  /** @param {Event} event */
  function add(event) {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (field.current);
    const names = namesIn(input.value);
    input.value = "";
    input.focus();
    attempt(async () => {
      for (const [place, name] of names.entries()) {
        await session.send({ type: "add_player", name }).catch((refusal) => {
          if (names.length > 1 && refusedAs(refusal, "already_playing")) return; // they list themselves
          input.value ||= names.slice(place).join(", ");
          throw refusal;
        });
      }
    });
  }
  return html`
    <form class="row pad-newcomer" onSubmit=${add}>
      <input ref=${field} aria-label=${t("pad.name")} placeholder=${t("pad.name")}
        autocomplete="off" autocapitalize="words" enterkeyhint="next" spellcheck=${false} />
      <button class="button">${t("pad.add")}</button>
    </form>`;
}
