// Before the deal: who sits where, and by what rules.

import { avatar } from "../../art/avatar.js";
import { icon } from "../../art/icons.js";
import { presetPicker, rulesTitle, setLength } from "../../features/rules/picker.js";
import { namesOf, t } from "../../session/i18n.js";
import { shortNames } from "../../table/felt/names.js";
import { button, caption, once, segmented } from "../../ui/controls.js";
import { classes, html } from "../../ui/html.js";
import { nextStep, topBar } from "../frame.js";
import { invitation } from "../inviting/invite.js";
import { askGuest } from "../joining/joining.js";
import { openRulings } from "../menu/menu.js";
import { tableSettings } from "../menu/settings.js";
import { badges, openSeat, role } from "../people/seat.js";

/** @import { Icon } from "../../art/icons.js" */
/** @import { Session } from "../../session/session.js" */
/** @import { Seated } from "../../session/wire.js" */

/** @param {Session} session */
export const lobby = (session) => html`
  <div class="page lobby">
    ${topBar(session)}
    <div class="columns">
      ${invite(session)}${seating(session)}${rules(session)}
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
    <section class=${classes("seating", seats.length > 8 && "crowded")} aria-label=${t("pages.players")}>
      <h2>${t("pages.lobby.seated", { count: seats.length })}</h2>
      <ol>
        ${seats.map((seat, place) => chair(session, seat, place, short?.[place]))}
        ${session.can("add_bot") && vacancy("bot", t("pages.lobby.add_bot"), addBot)}
        ${you && !locked && vacancy("plus", t("pages.guest.add"), () => askGuest(session))}
      </ol>
      ${session.state.expert_as_hard && html`<p>${t("pages.lobby.expert_as_hard")}</p>`}
      ${names && html`<p>${t("pages.watching", { names })}</p>`}
      ${seats.length > 1 && session.can("order") && html`<p>${t("pages.lobby.tap_seat")}</p>`}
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
        <b>${name}</b><small>${role(session, seat)}</small>${badges(session.state, seat)}
      <//>
    </li>`;
}

/** How long to play, in minutes and not in points. @param {Session} session */
function length(session) {
  const { length, rules } = session.state;
  if (!length || !rules.target) return null;
  const goal = (/** @type {number} */ count) =>
    count
      ? t("pages.length.rounds", { count })
      : t("pages.length.whole", { target: Number(rules.target) });
  const about = `${goal(Number(rules.rounds))} · ${t("pages.length.about", { count: length.minutes })}`;
  if (!session.can("configure")) return html`<p class="row soft">${icon("flag")}${about}</p>`;
  const minutes = new Map(length.choices.map(({ rounds, minutes }) => [rounds, minutes]));
  // Who sits down changes what is on offer, but not what was chosen.
  minutes.set(Number(rules.rounds), length.minutes);
  const options = [...minutes.keys()].sort((a, b) => (a || Infinity) - (b || Infinity));
  const label = (/** @type {number} */ rounds) =>
    html`${t("pages.length.minutes", { count: minutes.get(rounds) ?? 0 })} <small>${goal(rounds)}</small>`;
  const choose = (/** @type {number} */ rounds) => setLength(session, rounds);
  const title = t("pages.length.title");
  return html`
    <div class="setting wraps length">
      ${icon("flag")}${caption(title, t("pages.length.estimate"))}
      ${segmented(title, options, label, Number(rules.rounds), choose)}
    </div>`;
}

/** @param {Session} session */
function rules(session) {
  const { state } = session;
  const host = session.can("configure");
  const edit = async () => (await import("../../features/rules/editor.js")).editTableRules(session);
  const choose = (/** @type {string} */ preset) =>
    session.amend(({ rules: { rounds } }) => ({
      type: "configure",
      rules: { preset, rounds },
      rules_name: null,
    }));
  // The length was chosen for the screens. The scorepad asks for its own.
  const keepScore = () => setLength(session, 0, { real_cards: true });
  const buttons = html`
    <div class="pair">
      ${host && button(t("pages.rules.change"), edit, { icon: "sliders" })}
      ${button(t("pages.rules.read"), () => openRulings(session), { icon: "book" })}
    </div>`;
  const count = state.turn_seconds;
  const timer = html`<p class="row soft">${icon("clock")}${t("pages.timer.set", { count })}</p>`;
  return html`
    <section class="panel stack house" aria-label=${t("pages.rules.title")}>
      <h2><span class="soft">${t("pages.rules.title")}: </span>${state.rules_name ?? rulesTitle(state)}</h2>
      ${presetPicker(state, host && choose)}
      ${!session.tv && buttons}${length(session)}
      ${host && state.title && button(t("pages.real_cards"), keepScore, { icon: "cards" })}
      ${host ? tableSettings(session) : count > 0 && timer}
    </section>`;
}
