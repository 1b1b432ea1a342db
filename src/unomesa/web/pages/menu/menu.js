// Everything at a table that is not playing a card.

import { avatar } from "../../art/avatar.js";
import { icon } from "../../art/icons.js";
import { seatOf } from "../../session/cover.js";
import { t } from "../../session/i18n.js";
import { isReachable } from "../../session/invitations.js";
import { button, caption, languagePicker } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { closeSheets, go, openSheet } from "../../ui/navigation.js";
import { openProgress } from "../home/alone.js";
import { openInvite } from "../inviting/invite.js";
import { askGuest, comingBack } from "../joining/joining.js";
import { askToLeave, mayLeave, openSeat, role } from "../people/seat.js";

/** @import { Icon } from "../../art/icons.js" */
/** @import { Someone } from "../people/seat.js" */
/** @import { Session } from "../../session/session.js" */

/** @param {Session} session */
export const openRulings = async (session) =>
  (await import("../../features/rules/rulings.js")).openRulings(session);

/** @param {Session} session */
export const openReplay = async ({ front }) =>
  (await import("../../features/replay/replay.js")).openReplay(front);

/** @param {Session} session */
export const openStandings = async (session) =>
  (await import("../../features/standings/standings.js")).openStandings(session);

/** @param {Session} session */
const openKept = async (session) => (await import("../../features/kept.js")).openKept(session);

/** @param {Session} session */
export const openRounds = async (session) =>
  (await import("../scorepad/rounds.js")).openRounds(session);

/** @param {Session} session */
const openPadPlayers = async (session) =>
  (await import("../scorepad/players.js")).openPlayers(session);

/** @param {Session} session */
const openSharedScreen = async (session) =>
  (await import("./shared-screen.js")).openSharedScreen(session);

/** @param {Session} session */
const openSettings = async (session) => (await import("./settings.js")).openSettings(session);

/** @param {Session} session */
const openFinishEarly = async (session) =>
  (await import("./finish-early.js")).openFinishEarly(session);

/** @param {Session} session */
const openComingBack = async (session) => (await comingBack()).openComingBack(session);

/** @param {Session} session */
export function openMenu(session) {
  openSheet((close) => {
    const { state, front } = session;
    if (!state) return null;
    // Under the cover it is anyone's menu, and each player's own matters are under Players.
    const anyones = session.cover.up;
    const me = !anyones && seatOf(front);
    const dealt = !state.real_cards;
    const played = dealt ? state.places.length > 0 || state.round > 1 : state.round > 0;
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
    const tiles = [
      session.can("pause") && tile("pause", "pause.verb", () => session.send({ type: "pause" })),
      ["last_round", "crown", "end"].some((way) => session.can(way)) &&
        tile("flag", "finish.title", openFinishEarly),
      tile("book", "rules.title", openRulings),
      !session.tv && tile("people", "players", dealt ? openPlayers : openPadPlayers),
      me && dealt && tile("heart", "aid.mine", () => openSeat(session, me.player)),
      !state.alone && tile("link", "invite.title", openInvite),
      played && dealt && tile("eye", "replay", openReplay),
      state.alone
        ? tile("chart", "mine.progress", openProgress)
        : (played || state.match > 1) &&
          tile("chart", state.title ? "league" : "standings", openStandings),
      session.can("configure") &&
        !(dealt && state.status === "playing") &&
        tile("star", state.alone ? "mine.table" : state.title ? "our_table" : "keep", openKept),
      session.tv
        ? mayFillScreen() && tile("tv", "tv.full", toggleFullScreen)
        : !state.alone && tile("tv", "tv.title", openSharedScreen),
      state.you &&
        !seatOf(front) &&
        isReachable(session) &&
        tile("key", "join.claim", openComingBack),
      tile("sliders", "settings", openSettings),
      tile("home", "go_home", () => go("/")),
    ];
    const leave =
      !state.alone &&
      state.you &&
      !anyones &&
      mayLeave(session, state.you.player) &&
      button(t("pages.leave.title"), () => askToLeave(session, front), {
        icon: "leave",
        kind: "danger quiet small",
      });
    const body = html`
      ${handOver(session)}<div class="tiles">${tiles}</div>
      <div class="pair">${languagePicker()}${leave}</div>`;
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
    const welcoming = session.state.you && !session.state.locked;
    const body = html`
      <ul class="rows">${everyone.map(row)}</ul>
      ${welcoming && button(t("pages.guest.add"), () => askGuest(session), { icon: "plus" })}`;
    return { title: t("pages.players"), body };
  });
}
