// Before the deal: who sits where, and by what rules.

import { avatar } from "../art/avatar.js";
import { icon } from "../art/icons.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button, once } from "./controls.js";
import { nextStep, topBar } from "./frame.js";
import { invitation } from "./invite.js";
import { askGuest } from "./joining.js";
import { tableSettings } from "./menu.js";
import { presetPicker, rulesTitle } from "./rules/guide.js";
import { openRulesPage } from "./rules/page.js";
import { badges, openSeat, role } from "./seat.js";

/** @import { Seat } from "../core/protocol.js" */
/** @import { Sitting } from "./sitting.js" */

/** @param {Sitting} sitting */
export function lobby(sitting) {
  return h(
    "div",
    { class: "page lobby" },
    topBar(sitting),
    h(
      "div",
      { class: "columns" },
      h(
        "section",
        { class: "panel invite", "aria-label": t("shell.invite.title") },
        invitation(sitting),
      ),
      seating(sitting),
      rules(sitting),
    ),
    nextStep(sitting),
  );
}

/** @param {Sitting} sitting */
function seating(sitting) {
  const { seats, watchers, you } = sitting.state;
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
    { class: ["seating", seats.length > 8 && "crowded"], "aria-label": t("shell.players") },
    h("h2", null, t("shell.lobby.seated", { count: seats.length })),
    h(
      "ol",
      null,
      seats.map((seat, place) => h("li", { "data-key": seat.player }, chair(sitting, seat, place))),
      sitting.can("add_bot") &&
        vacancy("bot", t("shell.lobby.add_bot"), () => sitting.send({ type: "add_bot" })),
      you && vacancy("plus", t("shell.guest.add"), () => askGuest(sitting)),
    ),
    watchers.length > 0 &&
      h("p", null, t("shell.watching", { names: watchers.map(({ name }) => name).join(", ") })),
    seats.length > 1 && sitting.can("order") && h("p", null, t("shell.lobby.tap_seat")),
  );
}

/**
 * @param {Sitting} sitting
 * @param {Seat} seat
 * @param {number} place
 */
function chair(sitting, seat, place) {
  const on = sitting.tv ? undefined : { click: () => openSeat(sitting, seat.player) };
  return h(
    sitting.tv ? "div" : "button",
    {
      class: ["chair", !seat.bot && !seat.present && "absent", sitting.of(seat.player) && "mine"],
      on,
    },
    avatar(seat),
    h("span", { class: "order", "aria-hidden": true }, place + 1),
    h("b", null, seat.name),
    h("small", null, role(sitting, seat)),
    badges(sitting.state, seat),
  );
}

/** @param {Sitting} sitting */
function rules(sitting) {
  const { state } = sitting;
  const host = sitting.can("configure");
  const edit = async () => (await import("./rules/editor.js")).editTableRules(sitting);
  const choose = (/** @type {string} */ preset) =>
    sitting.send({ type: "configure", rules: { preset }, rules_name: null });
  return h(
    "section",
    { class: "panel stack house", "aria-label": t("shell.rules.title") },
    h(
      "h2",
      null,
      h("span", { class: "soft" }, `${t("shell.rules.title")}: `),
      state.rules_name ?? rulesTitle(state),
    ),
    presetPicker(state, host && choose),
    !sitting.tv &&
      h(
        "div",
        { class: "pair" },
        host && button(t("shell.rules.change"), edit, { icon: "sliders" }),
        button(t("shell.rules.read"), () => openRulesPage(sitting), { icon: "book" }),
      ),
    host
      ? tableSettings(sitting)
      : state.turn_seconds > 0 &&
          h(
            "p",
            { class: "row soft" },
            icon("clock"),
            t("shell.timer.set", { count: state.turn_seconds }),
          ),
  );
}
