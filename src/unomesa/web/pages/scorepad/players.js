// Who is playing with the real cards, in the order that they sit.

import { named, retireButton } from "../../features/people.js";
import { t } from "../../session/i18n.js";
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
  const before = order[place - 1];
  const swapped = order.map((one) => (one === player ? before : one === before ? player : one));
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

/** The keyboard stays up, for the next name. @param {{session: Session}} props */
function Newcomer({ session }) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  /** @param {Event} event */
  function add(event) {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (field.current);
    const name = input.value.trim();
    input.value = "";
    input.focus();
    if (!name) return;
    attempt(() =>
      session.send({ type: "add_player", name }).catch((refusal) => {
        input.value ||= name;
        throw refusal;
      }),
    );
  }
  return html`
    <form class="row pad-newcomer" onSubmit=${add}>
      <input ref=${field} aria-label=${t("pad.name")} placeholder=${t("pad.name")}
        autocomplete="off" autocapitalize="words" enterkeyhint="next" spellcheck=${false} />
      <button class="button">${t("pad.add")}</button>
    </form>`;
}
