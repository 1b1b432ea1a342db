// Before the deal: who sits where, and by what rules.

import { avatar } from "../../art/avatar.js";
import { icon } from "../../art/icons.js";
import { namesOf, t } from "../../session/i18n.js";
import { shortNames } from "../../table/felt/names.js";
import { once } from "../../ui/controls.js";
import { classes, html } from "../../ui/html.js";
import { nextStep, topBar } from "../frame.js";
import { invitation } from "../inviting/invite.js";
import { askGuest } from "../joining/joining.js";
import { badges, openSeat, role } from "../people/seat.js";
import { terms } from "./terms.js";

/** @import { Icon } from "../../art/icons.js" */
/** @import { Session } from "../../session/session.js" */
/** @import { Seated } from "../../session/wire.js" */

/** @param {Session} session */
export const lobby = (session) => html`
  <div class=${classes("page lobby", session.state.title && "kept")}>
    ${topBar(session)}
    <div class="columns">
      ${invite(session)}${seating(session)}${terms(session)}
    </div>
    ${nextStep(session)}
  </div>`;

/** @param {Session} session */
const invite = (session) => html`
  <section class="panel invite" aria-label=${t("pages.invite.title")}>${invitation(session)}</section>`;

/** @param {Session} session */
function seating(session) {
  const { seats, watchers, you, locked } = session.state;
  const names = namesOf(watchers.filter(({ present }) => present));
  const short = session.tv ? shortNames(seats, seats.length > 8 ? 4.6 : 5.8) : undefined;
  const addBot = () => session.send({ type: "add_bot" });
  return html`
    <section class=${classes("seating", seats.length > 6 && "full", seats.length > 8 && "crowded")} aria-label=${t("pages.players")}>
      <h2>${t("pages.lobby.seated", { count: seats.length })}</h2>
      <ol>
        ${seats.map((seat, place) => chair(session, seat, place, short?.[place]))}
        ${session.can("add_bot") && vacancy("bot", t("pages.lobby.add_bot"), addBot)}
        ${you && !locked && vacancy("plus", t("pages.guest.add"), () => askGuest(session))}
      </ol>
      ${session.state.expert_as_hard && html`<p>${t("pages.lobby.expert_as_hard")}</p>`}
      ${names && html`<p>${t("pages.watching", { names })}</p>`}
      ${seats.length > 1 && session.can("configure") && html`<p>${t("pages.lobby.tap_seat")}</p>`}
    </section>`;
}

/** @param {Icon} picture @param {string} label @param {() => unknown} action */
const vacancy = (picture, label, action) => html`
  <li key=${picture}>
    <button class="chair vacant" onClick=${once(action)}>
      <span class="avatar">${icon(picture)}</span><b>${label}</b>
    </button>
  </li>`;

/** @param {Session} session @param {Seated} seat @param {number} place */
function chair(session, seat, place, name = seat.name) {
  const { player, bot, present } = seat;
  const looks = classes("chair", !bot && !present && "absent", session.of(player) && "mine");
  return html`
    <li key=${player}>
      <${session.tv ? "div" : "button"} class=${looks}
        onClick=${session.tv ? null : () => openSeat(session, player)}>
        ${avatar(seat)}<span class="order" aria-hidden="true">${place + 1}</span>
        <b>${name}</b><small>${role(session, { ...seat, head_start: 0 })}</small>${badges(session.state, seat)}
      <//>
    </li>`;
}
