// What will be played: a line each for the box, the rules and the length, which open when tapped.

import { icon } from "../../art/icons.js";
import {
  boxOf,
  boxPicker,
  goalOf,
  presetPicker,
  rulesTitle,
  setLength,
} from "../../features/rules/picker.js";
import { t } from "../../session/i18n.js";
import { button, once, segmented } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { openSheet } from "../../ui/navigation.js";
import { openRulings } from "../menu/menu.js";
import { tableSettings } from "../menu/settings.js";

/** @import { Icon } from "../../art/icons.js" */
/** @import { Session } from "../../session/session.js" */
/** @import { State } from "../../session/wire.js" */
/** @import { Markup } from "../../ui/html.js" */

/** @param {Session} session */
export function terms(session) {
  const { state } = session;
  /** @type {(picture: Icon, title: string, says: Markup, inside: typeof rules) => Markup} */
  function line(picture, title, says, inside) {
    const open = () =>
      openSheet((close) => {
        if (session.state?.status !== "lobby" || session.state.real_cards) return null;
        const done = button(t("pages.done"), close, { icon: "check", kind: "primary" });
        return { title, body: html`<div class="stack">${inside(session, close)}</div>${done}` };
      });
    const words = html`${icon(picture)}<span>${says}</span>`;
    return session.tv
      ? html`<p class="term">${words}</p>`
      : html`<button class="term" aria-haspopup="dialog"
          onClick=${once(open)}>${words}${icon("next")}</button>`;
  }
  const named = (/** @type {string} */ name, /** @type {string} */ value) =>
    html`<span class="soft">${name}: </span><b>${value}</b>`;
  const [boxTitle, title] = [t("pages.rules.boxes"), t("pages.rules.title")];
  const timer = state.turn_seconds > 0 && ` · ${timed(state)}`;
  return html`
    <section class="panel house" aria-label=${title}>
      ${line("cards", boxTitle, named(boxTitle, boxOf(state)?.label ?? ""), box)}
      ${line("book", title, [named(title, state.rules_name ?? rulesTitle(state)), timer], rules)}
      ${session.tv && presetPicker(state)}
      ${line("flag", t("pages.length.title"), howLong(state), length)}
    </section>`;
}

/** @param {State} state */
const timed = ({ turn_seconds }) => t("pages.timer.set", { count: turn_seconds });

/** How to start from a preset, for the host. It leaves the length alone. @param {Session} session */
const chooser = (session) =>
  session.can("configure") &&
  ((/** @type {string} */ preset) =>
    session.amend(({ rules: { rounds } }) => ({
      type: "configure",
      rules: { preset, rounds },
      rules_name: null,
    })));

/** @param {Session} session @returns {Markup} */
function box(session) {
  const { state } = session;
  const choose = chooser(session);
  // The length was chosen for the screens. The scorepad asks for its own.
  const keepScore = () => setLength(session, 0, { real_cards: true });
  return [
    boxPicker(state, choose),
    choose && state.title && button(t("pages.real_cards"), keepScore, { icon: "cards" }),
  ];
}

/** @param {Session} session @param {() => void} close @returns {Markup} */
function rules(session, close) {
  const { state } = session;
  const choose = chooser(session);
  async function edit() {
    const { editTableRules } = await import("../../features/rules/editor.js");
    close();
    editTableRules(session);
  }
  return html`
    ${presetPicker(state, choose)}
    <div class="pair">
      ${choose && button(t("pages.rules.change"), edit, { icon: "sliders" })}
      ${button(t("pages.rules.read"), () => openRulings(session), { icon: "book" })}
    </div>
    ${choose && tableSettings(session)}`;
}

/** @param {State} state */
function howLong(state) {
  const about = t("pages.length.about", { count: state.length?.minutes ?? 0 });
  return html`<b>${goalOf(state)}</b><span class="soft"> · ${about}</span>`;
}

/** How long to play, in minutes and not only in points. @param {Session} session */
function length(session) {
  const { state } = session;
  const estimate = html`<p class="soft">${t("pages.length.estimate")}</p>`;
  if (!session.can("configure") || !state.rules.target)
    return html`<p>${howLong(state)}</p>${estimate}`;
  const minutes = new Map(state.length?.choices.map(({ rounds, minutes }) => [rounds, minutes]));
  /** @param {number} rounds */
  function label(rounds) {
    const count = minutes.get(rounds) ?? 0;
    // A number of rounds that was chosen earlier may have come to take as long as the whole match.
    if (rounds && count === minutes.get(0)) return goalOf(state, rounds);
    return html`${t("pages.length.minutes", { count })} <small>${goalOf(state, rounds)}</small>`;
  }
  const choose = (/** @type {number} */ rounds) => setLength(session, rounds);
  const [title, chosen] = [t("pages.length.title"), Number(state.rules.rounds)];
  return html`
    <div class="length">${segmented(title, [...minutes.keys()], label, chosen, choose)}</div>
    ${estimate}`;
}
