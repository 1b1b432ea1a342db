// Before the deal: who sits where, and by what rules.

import { avatar } from "../art/avatar.js";
import { icon } from "../art/icons.js";
import { presetPicker, rulesTitle } from "../features/rules/options.js";
import { openRulesPage } from "../features/rules/page.js";
import { t } from "../session/i18n.js";
import { button, once } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { nextStep, topBar } from "./frame.js";
import { invitation } from "./invite.js";
import { askGuest } from "./joining.js";
import { tableSettings } from "./menu.js";
import { badges, openSeat, role } from "./seat.js";

/** @import { Seat } from "../session/protocol.js" */
/** @import { Session } from "../session/session.js" */

/** @param {Session} session */
export function lobby(session) {
  return h(
    "div",
    { class: "page lobby" },
    topBar(session),
    h(
      "div",
      { class: "columns" },
      h(
        "section",
        { class: "panel invite", "aria-label": t("pages.invite.title") },
        invitation(session),
      ),
      seating(session),
      rules(session),
    ),
    nextStep(session),
  );
}

/** @param {Session} session */
function seating(session) {
  const { seats, watchers, you } = session.state;
  /**
   * @param {import("../art/icons.js").Icon} picture
   * @param {string} label
   * @param {() => unknown} action
   */
  const vacancy = (picture, label, action) =>
    h(
      "li",
      { "data-key": picture },
      h(
        "button",
        { class: "chair vacant", on: { click: once(action) } },
        h("span", { class: "avatar" }, icon(picture)),
        h("b", null, label),
      ),
    );
  return h(
    "section",
    { class: ["seating", seats.length > 8 && "crowded"], "aria-label": t("pages.players") },
    h("h2", null, t("pages.lobby.seated", { count: seats.length })),
    h(
      "ol",
      null,
      seats.map((seat, place) => h("li", { "data-key": seat.player }, chair(session, seat, place))),
      session.can("add_bot") &&
        vacancy("bot", t("pages.lobby.add_bot"), () => session.send({ type: "add_bot" })),
      you && vacancy("plus", t("pages.guest.add"), () => askGuest(session)),
    ),
    watchers.length > 0 &&
      h("p", null, t("pages.watching", { names: watchers.map(({ name }) => name).join(", ") })),
    seats.length > 1 && session.can("order") && h("p", null, t("pages.lobby.tap_seat")),
  );
}

/**
 * @param {Session} session
 * @param {Seat} seat
 * @param {number} place
 */
function chair(session, seat, place) {
  const on = session.tv ? undefined : { click: () => openSeat(session, seat.player) };
  return h(
    session.tv ? "div" : "button",
    {
      class: ["chair", !seat.bot && !seat.present && "absent", session.of(seat.player) && "mine"],
      on,
    },
    avatar(seat),
    h("span", { class: "order", "aria-hidden": true }, place + 1),
    h("b", null, seat.name),
    h("small", null, role(session, seat)),
    badges(session.state, seat),
  );
}

/** @param {Session} session */
function rules(session) {
  const { state } = session;
  const host = session.can("configure");
  const edit = async () => (await import("../features/rules/editor.js")).editTableRules(session);
  const choose = (/** @type {string} */ preset) =>
    session.send({ type: "configure", rules: { preset }, rules_name: null });
  return h(
    "section",
    { class: "panel stack house", "aria-label": t("pages.rules.title") },
    h(
      "h2",
      null,
      h("span", { class: "soft" }, `${t("pages.rules.title")}: `),
      state.rules_name ?? rulesTitle(state),
    ),
    presetPicker(state, host && choose),
    !session.tv &&
      h(
        "div",
        { class: "pair" },
        host && button(t("pages.rules.change"), edit, { icon: "sliders" }),
        button(t("pages.rules.read"), () => openRulesPage(session), { icon: "book" }),
      ),
    host
      ? tableSettings(session)
      : state.turn_seconds > 0 &&
          h(
            "p",
            { class: "row soft" },
            icon("clock"),
            t("pages.timer.set", { count: state.turn_seconds }),
          ),
  );
}
