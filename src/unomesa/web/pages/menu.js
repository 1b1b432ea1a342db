// Everything at a table that is not playing a card.

import { avatar } from "../art/avatar.js";
import { icon } from "../art/icons.js";
import { openRulesPage } from "../features/rules/page.js";
import { seatOf } from "../session/cover.js";
import { t } from "../session/i18n.js";
import { prefs } from "../session/prefs.js";
import { button, caption, confirm, languagePicker, segmented, toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { go } from "../ui/navigation.js";
import { closeSheets } from "../ui/ui.js";
import { openInvite, openSeatCode, openSharedScreen } from "./invite.js";
import { askGuest } from "./joining.js";
import { askToLeave, openSeat, role } from "./seat.js";

/** @import { Icon } from "../art/icons.js" */
/** @import { Seat, Watcher } from "../session/protocol.js" */
/** @import { Session } from "../session/session.js" */

const TURN_SECONDS = [0, 15, 30, 60];

/** @param {Session} session */
export const openReplay = async ({ front }) =>
  (await import("../features/replay/replay.js")).openReplay(front);

/** @param {Session} session */
export const openStandings = async ({ front }) =>
  (await import("../features/standings/standings.js")).openStandings(front);

/** @param {Session} session */
export function openMenu(session) {
  session.sheet("pages.menu", (close) => {
    const { state, front } = session;
    const me = seatOf(front);
    const played = state.result || state.round > 1;
    /**
     * @param {Icon} picture
     * @param {string} key
     * @param {(session: Session) => unknown} action
     */
    const tile = (picture, key, action) =>
      button(t(`pages.${key}`), () => [close(), action(session)][1], {
        icon: picture,
        kind: "tile",
      });
    const end = {
      title: t("pages.end.ask"),
      text: t("pages.end.about"),
      verb: t("pages.end.title"),
    };
    const tiles = [
      session.can("pause") && tile("pause", "pause.verb", () => session.send({ type: "pause" })),
      tile("book", "rules.title", openRulesPage),
      !session.tv && state.status !== "lobby" && tile("people", "players", openPlayers),
      me && tile("heart", "aid.mine", () => openSeat(session, me.player)),
      tile("link", "invite.title", openInvite),
      played && tile("eye", "replay", openReplay),
      (played || state.match > 1) && tile("chart", "standings", openStandings),
      session.tv
        ? mayFillScreen() && tile("tv", "tv.full", toggleFullScreen)
        : tile("tv", "tv.title", openSharedScreen),
      me && tile("phone", "seat_code.move", () => openSeatCode(session, me)),
      state.you && tile("plus", "guest.add", askGuest),
      tile("sliders", "settings", openSettings),
      tile("home", "go_home", () => go("/")),
    ];
    const dangers = [
      session.can("end") &&
        button(end.verb, () => confirm(end, () => session.send({ type: "end" }).then(close)), {
          icon: "flag",
          kind: "danger quiet small",
        }),
      state.you &&
        button(t("pages.leave.title"), () => askToLeave(session, front), {
          icon: "leave",
          kind: "danger quiet small",
        }),
    ];
    return [
      handOver(session),
      h("div", { class: "tiles" }, tiles),
      languagePicker(),
      h("div", { class: "pair" }, dangers),
    ];
  });
}

/* eslint-disable compat/compat -- offered only where it exists */
const mayFillScreen = () => document.fullscreenEnabled;
const toggleFullScreen = () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
/* eslint-enable compat/compat */

/** The others at this device can take it out of turn: to catch, or to jump in. @param {Session} session */
function handOver(session) {
  if (session.state.status !== "playing") return null;
  return session.connections.map((connection) => {
    const name = connection !== session.front && seatOf(connection)?.name;
    const pass = () => {
      closeSheets();
      session.cover.passTo(connection);
    };
    return name && button(t("pages.cover.title", { name }), pass, { icon: "swap", key: name });
  });
}

/** @param {Session} session */
function openPlayers(session) {
  /** @param {Watcher & Partial<Seat>} who */
  const row = (who) =>
    h(
      "li",
      { "data-key": who.player },
      h(
        "button",
        { class: "button quiet entry", on: { click: () => openSeat(session, who.player) } },
        avatar(who),
        caption(who.name, role(session, who)),
        who.score !== undefined &&
          h("span", { class: "chip" }, t("pages.points", { count: who.score })),
        icon("next"),
      ),
    );
  session.sheet("pages.players", () => {
    const { seats, watchers } = session.state;
    return h("ul", { class: "rows" }, [...seats, ...watchers].map(row));
  });
}

/** @param {Session} session */
function openSettings(session) {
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
  session.sheet("pages.settings", () => [
    h(
      "div",
      null,
      h("h3", null, t("pages.settings.device")),
      preference("sound", "sound", "pages.settings.sound"),
      "vibrate" in navigator && preference("vibration", "phone", "pages.settings.vibration"),
      preference("reactions", "smile", "pages.settings.reactions"),
      !session.tv && preference("handOnly", "cards", "pages.tv.hand_only"),
    ),
    session.can("configure") &&
      h("div", null, h("h3", null, t("pages.settings.table")), tableSettings(session, "menu")),
  ]);
}

/**
 * What the host may change at any time.
 * @param {Session} session
 * @param {string} [where] tells this copy from the lobby's
 */
export function tableSettings(session, where = "lobby") {
  const { turn_seconds: seconds, hints } = session.state;
  const configure = (/** @type {object} */ change) =>
    session.amend(() => ({ type: "configure", ...change }));
  /** @type {[number, string][]} */
  const options = [...new Set([...TURN_SECONDS, seconds])].map((count) => [
    count,
    count ? `${count} s` : t("pages.timer.off"),
  ]);
  const [name, about] = [t("pages.hints.title"), t("pages.hints.about")];
  return h(
    "div",
    null,
    h(
      "div",
      { class: "setting wraps" },
      icon("clock"),
      caption(t("pages.timer.title"), t("pages.timer.about")),
      segmented(t("pages.timer.title"), options, seconds, (value) =>
        configure({ turn_seconds: value }),
      ),
    ),
    toggle({ key: `${where}-hints`, icon: "hint", name, about, on: hints }, (on) =>
      configure({ hints: on }),
    ),
  );
}
