// Everything at a table that is not playing a card.

import { avatar } from "../art/avatar.js";
import { icon } from "../art/icons.js";
import { openRulings } from "../features/rules/rulings.js";
import { seatOf } from "../session/cover.js";
import { t } from "../session/i18n.js";
import { prefs } from "../session/prefs.js";
import { button, caption, confirm, languagePicker, segmented, toggle } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { closeSheets, go, openSheet } from "../ui/navigation.js";
import { openInvite, openSeatCode, openSharedScreen } from "./invite.js";
import { askGuest } from "./joining.js";
import { askToLeave, openSeat, role } from "./seat.js";

/** @import { Icon } from "../art/icons.js" */
/** @import { Someone } from "./seat.js" */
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
  openSheet((close) => {
    const { state, front } = session;
    if (!state) return null;
    // Under the cover it is anyone's menu, and each player's own matters are under Players.
    const anyones = session.cover.up;
    const me = !anyones && seatOf(front);
    const played = state.result || state.round > 1;
    /**
     * @param {Icon} picture
     * @param {string} key
     * @param {(session: Session) => unknown} action
     */
    const tile = (picture, key, action) =>
      button(t(`pages.${key}`), () => [close(), action(session)][1], {
        icon: picture,
        key,
        kind: "tile",
      });
    const end = {
      title: t("pages.end.ask"),
      text: t("pages.end.about"),
      verb: t("pages.end.title"),
    };
    const tiles = [
      session.can("pause") && tile("pause", "pause.verb", () => session.send({ type: "pause" })),
      tile("book", "rules.title", openRulings),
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
        !anyones &&
        button(t("pages.leave.title"), () => askToLeave(session, front), {
          icon: "leave",
          kind: "danger quiet small",
        }),
    ];
    const body = html`
      ${handOver(session)}<div class="tiles">${tiles}</div>
      ${languagePicker()}<div class="pair">${dangers}</div>`;
    return { title: t("pages.menu"), body };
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
  if (session.state.status !== "playing" || session.cover.up) return null;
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
  /** @param {Someone} who */
  function row(who) {
    const count = who.score;
    return html`
      <li key=${who.player}>
        <button class="button quiet entry" onClick=${() => openSeat(session, who.player)}>
          ${avatar(who)}${caption(who.name, role(session, who))}
          ${count !== undefined && html`<span class="chip">${t("pages.points", { count })}</span>`}
          ${icon("next")}
        </button>
      </li>`;
  }
  openSheet(() => {
    if (!session.state) return null;
    const everyone = [...session.state.seats, ...session.state.watchers];
    return { title: t("pages.players"), body: html`<ul class="rows">${everyone.map(row)}</ul>` };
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
  const table = () =>
    html`<div><h3>${t("pages.settings.table")}</h3>${tableSettings(session, "menu")}</div>`;
  const body = () => html`
    <div>
      <h3>${t("pages.settings.device")}</h3>
      ${preference("sound", "sound", "pages.settings.sound")}
      ${"vibrate" in navigator && preference("vibration", "phone", "pages.settings.vibration")}
      ${preference("reactions", "smile", "pages.settings.reactions")}
      ${!session.tv && preference("handOnly", "cards", "pages.tv.hand_only")}
    </div>
    ${session.can("configure") && table()}`;
  openSheet(() => ({ title: t("pages.settings"), body: body() }));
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
  const options = [...new Set([...TURN_SECONDS, seconds])];
  const label = (/** @type {number} */ count) => (count ? `${count} s` : t("pages.timer.off"));
  const timer = t("pages.timer.title");
  const [name, about] = [t("pages.hints.title"), t("pages.hints.about")];
  const row = { key: `${where}-hints`, name, about, on: hints };
  return html`
    <div>
      <div class="setting wraps">
        ${icon("clock")}${caption(timer, t("pages.timer.about"))}
        ${segmented(timer, options, label, seconds, (turn_seconds) => configure({ turn_seconds }))}
      </div>
      ${toggle({ ...row, icon: "hint" }, (hints) => configure({ hints }))}
    </div>`;
}
