// Everything at a table that is not playing a card.

import { avatar } from "../art/avatar.js";
import { icon } from "../art/icons.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { prefs } from "../core/prefs.js";
import { closeSheets } from "../core/ui.js";
import { button, caption, confirm, languagePicker, segmented, toggle } from "./controls.js";
import { seatOf } from "./cover.js";
import { openInvite, openSeatCode, openSharedScreen } from "./invite.js";
import { askGuest } from "./joining.js";
import { go } from "./router.js";
import { openRulesPage } from "./rules/page.js";
import { askToLeave, openSeat, role } from "./seat.js";

/** @import { Icon } from "../art/icons.js" */
/** @import { Seat, Watcher } from "../core/protocol.js" */
/** @import { Sitting } from "./sitting.js" */

const TURN_SECONDS = [0, 15, 30, 60];

/** @param {Sitting} sitting */
export const openReplay = async ({ front }) =>
  (await import("../night/replay.js")).openReplay(front);

/** @param {Sitting} sitting */
export const openStandings = async ({ front }) =>
  (await import("../night/standings.js")).openStandings(front);

/** @param {Sitting} sitting */
export function openMenu(sitting) {
  sitting.sheet("shell.menu", (close) => {
    const { state, front } = sitting;
    const me = seatOf(front);
    const played = state.result || state.round > 1;
    /**
     * @param {Icon} picture
     * @param {string} key
     * @param {(sitting: Sitting) => unknown} action
     */
    const tile = (picture, key, action) =>
      button(t(`shell.${key}`), () => [close(), action(sitting)][1], {
        icon: picture,
        kind: "tile",
      });
    const end = {
      title: t("shell.end.ask"),
      text: t("shell.end.about"),
      verb: t("shell.end.title"),
    };
    const tiles = [
      sitting.can("pause") && tile("pause", "pause.verb", () => sitting.send({ type: "pause" })),
      tile("book", "rules.title", openRulesPage),
      !sitting.tv && state.status !== "lobby" && tile("people", "players", openPlayers),
      me && tile("heart", "aid.mine", () => openSeat(sitting, me.player)),
      tile("link", "invite.title", openInvite),
      played && tile("eye", "replay", openReplay),
      (played || state.match > 1) && tile("chart", "standings", openStandings),
      sitting.tv
        ? document.fullscreenEnabled && tile("tv", "tv.full", toggleFullScreen)
        : tile("tv", "tv.title", openSharedScreen),
      me && tile("phone", "seat_code.move", () => openSeatCode(sitting, me)),
      state.you && tile("plus", "guest.add", askGuest),
      tile("sliders", "settings", openSettings),
      tile("home", "go_home", () => go("/")),
    ];
    const dangers = [
      sitting.can("end") &&
        button(end.verb, () => confirm(end, () => sitting.send({ type: "end" }).then(close)), {
          icon: "flag",
          kind: "danger quiet small",
        }),
      state.you &&
        button(t("shell.leave.title"), () => askToLeave(sitting, front), {
          icon: "leave",
          kind: "danger quiet small",
        }),
    ];
    return [
      handOver(sitting),
      h("div", { class: "tiles" }, tiles),
      languagePicker(),
      h("div", { class: "pair" }, dangers),
    ];
  });
}

const toggleFullScreen = () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();

/** The others at this device can take it out of turn: to catch, or to jump in. @param {Sitting} sitting */
function handOver(sitting) {
  if (sitting.state.status !== "playing") return null;
  return sitting.connections.map((connection) => {
    const name = connection !== sitting.front && seatOf(connection)?.name;
    const pass = () => {
      closeSheets();
      sitting.cover.passTo(connection);
    };
    return name && button(t("shell.cover.title", { name }), pass, { icon: "swap", key: name });
  });
}

/** @param {Sitting} sitting */
function openPlayers(sitting) {
  /** @param {Watcher & Partial<Seat>} who */
  const row = (who) =>
    h(
      "li",
      { "data-key": who.player },
      h(
        "button",
        { class: "button quiet entry", on: { click: () => openSeat(sitting, who.player) } },
        avatar(who),
        caption(who.name, role(sitting, who)),
        who.score !== undefined &&
          h("span", { class: "chip" }, t("shell.points", { count: who.score })),
        icon("next"),
      ),
    );
  sitting.sheet("shell.players", () => {
    const { seats, watchers } = sitting.state;
    return h("ul", { class: "rows" }, [...seats, ...watchers].map(row));
  });
}

/** @param {Sitting} sitting */
function openSettings(sitting) {
  /**
   * @param {"sound" | "vibration" | "reactions" | "handOnly"} key
   * @param {Icon} picture
   * @param {string} words
   */
  const preference = (key, picture, words) =>
    toggle(
      { key, icon: picture, name: t(words), about: t(`${words}_about`), on: prefs.get(key) },
      (on) => prefs.set(key, on),
    );
  sitting.sheet("shell.settings", () => [
    h(
      "div",
      null,
      h("h3", null, t("shell.settings.device")),
      preference("sound", "sound", "shell.settings.sound"),
      "vibrate" in navigator && preference("vibration", "phone", "shell.settings.vibration"),
      preference("reactions", "smile", "shell.settings.reactions"),
      !sitting.tv && preference("handOnly", "cards", "shell.tv.hand_only"),
    ),
    sitting.can("configure") &&
      h("div", null, h("h3", null, t("shell.settings.table")), tableSettings(sitting, "menu")),
  ]);
}

/**
 * What the host may change at any time.
 * @param {Sitting} sitting
 * @param {string} [where] tells this copy from the lobby's
 */
export function tableSettings(sitting, where = "lobby") {
  const { turn_seconds: seconds, hints } = sitting.state;
  const configure = (/** @type {object} */ change) =>
    sitting.amend(() => ({ type: "configure", ...change }));
  /** @type {[number, string][]} */
  const options = [...new Set([...TURN_SECONDS, seconds])].map((count) => [
    count,
    count ? `${count} s` : t("shell.timer.off"),
  ]);
  const [name, about] = [t("shell.hints.title"), t("shell.hints.about")];
  return h(
    "div",
    null,
    h(
      "div",
      { class: "setting wraps" },
      icon("clock"),
      caption(t("shell.timer.title"), t("shell.timer.about")),
      segmented(t("shell.timer.title"), options, seconds, (value) =>
        configure({ turn_seconds: value }),
      ),
    ),
    toggle({ key: `${where}-hints`, icon: "hint", name, about, on: hints }, (on) =>
      configure({ hints: on }),
    ),
  );
}
