// What a table's page shows, which the state chooses: joining, the lobby, the cards or the scores.

import { seatOf } from "../session/cover.js";
import { spaced, t } from "../session/i18n.js";
import { prefs } from "../session/prefs.js";
import { signalTurn } from "../table/effects/attention.js";
import { loadEditions } from "../table/index.js";
import { speak } from "../table/speech/voice.js";
import { keepAwake } from "../ui/awake.js";
import { attempt } from "../ui/controls.js";
import { classes, html, useLayoutEffect, useRef, useState } from "../ui/html.js";
import { closePassingSheets, closeSheets, focusHeading, go, underSheet } from "../ui/navigation.js";
import { announce, toast } from "../ui/notices.js";
import { ignoreSecondTap } from "../ui/taps.js";
import { cover, meanwhile } from "./cover.js";
import {
  banners,
  claiming,
  ending,
  loadMenu,
  openMenu,
  pausePanel,
  shutOut,
  waiting,
} from "./interruptions.js";
import { onDemand } from "./on-demand.js";
import { bringProfile, followChild, hasChild } from "./people/profile.js";
import { seatRequest } from "./people/requests.js";

/** @import { Connection } from "../session/connection.js" */
/** @import { Session } from "../session/session.js" */
/** @import { State, TableEvent } from "../session/wire.js" */
/** @import { UnoTable } from "../table/table.js" */

// Notices that the screen already shows by changing.
const PLAIN_TO_SEE = [
  "joined",
  "rules",
  "aids",
  "paused",
  "resumed",
  "ended",
  "rematch",
  "won",
  "scored",
];
const LAST_CARD_MS = 1800; // the round's last card is seen to land before the scores cover it
const NEAR_THE_END = 2; // cards in a hand

const joining = onDemand(async () => (await import("./joining/joining.js")).joining);
const lobby = onDemand(async () => (await import("./lobby/lobby.js")).lobby);
const scores = onDemand(async () => (await import("./scores/scores.js")).loadScores());
const editions = onDemand(() => loadEditions().then(() => () => null));

const scorepad = onDemand(async () => (await import("./scorepad/page.js")).loadScorepad());

/** The screens that may be the first. @param {boolean} isNew Nobody else is at it. */
export async function loadScreens(isNew) {
  if (isNew) return;
  lobby.load();
  await joining.load();
}

/** @param {{session: Session, dealing: boolean}} props */
export function Room({ session, dealing }) {
  const { code, tv } = session;
  const { state } = session.front;
  const noArt = state?.new_cards && editions.draw(session);
  const due = placeOf(session, dealing, useLastCard(state));
  const place = noArt && !["lobby", "joining", "outdated"].includes(due) ? "noArt" : due;
  const content = {
    gone: () => ending("gone"),
    replaced: () => ending("replaced"),
    outdated: () => ending("outdated"),
    waiting,
    noArt: () => noArt,
    shut: () => shutOut(session),
    claiming: () => claiming(session),
    joining: () => joining.draw(session),
    lobby: () => lobby.draw(session),
    table: () => (state?.paused ? pausePanel(session) : cover(session)),
    pad: () => scorepad.draw(session),
    scores: () => scores.draw(session),
  }[place]();
  const table = useFelt(session, place === "table");

  useLayoutEffect(() => {
    if (["gone", "replaced", "outdated"].includes(place)) closeSheets();
    ignoreSecondTap();
    document.title = `${t("pages.table", { code: spaced(code) })} · unomesa`;
    focusHeading();
  }, [
    place,
    Boolean(content),
    place === "lobby"
      ? lobby.ready
      : place === "pad"
        ? scorepad.ready
        : place === "scores" && scores.ready,
    place === "pad" && state?.status,
  ]);
  useLayoutEffect(() => void (state && bringProfile(session)), [state?.you?.player]);
  const child = state?.you ? hasChild(session) : null;
  useLayoutEffect(() => void (child !== null && followChild(child)), [child]);
  if (state?.view?.counts.some((count) => count <= NEAR_THE_END)) scores.load();
  // A lone player has no lobby: what is dealt was chosen on the first page.
  const undealt = state?.alone && state.status === "lobby" && !dealing && state.match;
  const dealOrLeave = () => (session.can("deal") ? session.deal() : go("/"));
  useLayoutEffect(() => void (undealt && attempt(dealOrLeave)), [undealt]);
  const round = state?.status === "playing" && `${state.match} ${state.round}`;
  useLayoutEffect(() => void (round && closePassingSheets()), [round]);
  const met = prefs.get("editionsMet").includes(String(state?.rules.edition));
  const unmet = !tv && place === "table" && state?.new_cards && !met;
  useLayoutEffect(() => void (unmet && attempt(() => openNewCards(session))), [unmet]);
  const request = place === "table" && !content && seatRequest(session);
  const aids = seatOf(session.front)?.aids ?? [];
  const inPlay = place === "table" && !state?.paused;
  useLayoutEffect(() => setPageMode(tv, aids, inPlay), [`${aids}`, inPlay]);
  useLayoutEffect(() => () => setPageMode(false, [], false), []);

  return html`
    <uno-room class=${classes(tv && "tv", content && "covered", request && "asking")}>
      ${place === "table" && table}
      <div class="layer">${content && html`<div key=${place}>${content}</div>`}</div>
      ${request}
      <div class="banners" role="status">${banners(session)}</div>
    </uno-room>`;
}

/** @param {Session} session */
const openNewCards = async ({ state }) =>
  (await import("../features/rules/new-cards.js")).openNewCards(state.rules);

/** What a table changes beyond its own element. @param {boolean} tv @param {string[]} aids @param {boolean} inPlay */
function setPageMode(tv, aids, inPlay) {
  document.documentElement.classList.toggle("large", aids.includes("large_cards"));
  document.documentElement.classList.toggle("shared-screen", tv);
  document.documentElement.dataset.contrast = aids.includes("high_contrast") ? "high" : "";
  keepAwake(inPlay);
}

/** Whether a round that was in play on this screen has only just ended. @param {State | null} state */
function useLastCard(state) {
  const playing = state?.status === "playing";
  const [watched, setWatched] = useState(false);
  useLayoutEffect(() => {
    if (playing) return setWatched(true);
    const timer = setTimeout(() => setWatched(false), LAST_CARD_MS);
    return () => clearTimeout(timer);
  }, [playing]);
  return Boolean(watched && state?.result && state.view && !state.recap);
}

/** @param {Session} session @param {boolean} dealing @param {boolean} lastCard */
function placeOf({ front: { state, status }, tv }, dealing, lastCard) {
  if (status === "gone" || status === "replaced") return status;
  if (status === "outdated") return "outdated";
  if (status === "locked" || status === "revoked") return "shut";
  if (!state || ((dealing || state.alone) && state.status === "lobby")) return "waiting";
  if (!state.you && !tv) return "joining";
  const watcher = state.watchers.find(({ player }) => player === state.you?.player);
  if (watcher && watcher.claims !== null) return "claiming";
  if (state.real_cards && state.status !== "finished") return "pad";
  if (state.status === "lobby") return "lobby";
  return state.status === "playing" || lastCard ? "table" : "scores";
}

/** The felt draws itself: it is handed each state. @param {Session} session @param {boolean} shown */
function useFelt(session, shown) {
  const { front, tv } = session;
  const { state } = front;
  const table = useRef(/** @type {UnoTable | null} */ (null));
  const followed = useRef(/** @type {Connection | null} */ (null));
  const { up, onTurn } = session.cover;
  useLayoutEffect(() => void (state && !state.recap && tell(session)), [state?.seq]);
  useLayoutEffect(() => void (up && signalTurn(Boolean(onTurn) && !state?.paused)));
  useLayoutEffect(() => {
    const samePlayer = followed.current === front;
    followed.current = up ? null : front;
    if (up || !samePlayer) table.current?.cover();
    if (!state || up) return;
    const missed = !samePlayer && meanwhile(front, session.cover.takeMissed(front));
    const events = samePlayer || (!missed && session.connections.length === 1) ? state.events : [];
    table.current?.show({ ...state, events, recap: state.recap || !samePlayer });
    if (missed) table.current?.note(missed.text, missed.overheard);
  }, [state, up, shown]);
  useLookingAway(session, table, shown && underSheet());
  const next = up && shown && !state?.paused && session.cover.next;
  const name = next && seatOf(next)?.name;
  useLayoutEffect(() => void (name && speak(t("pages.cover.title", { name }), true)), [name]);

  const hint = async () =>
    table.current?.coach(await (await import("../features/hint.js")).hint(front));
  const moves = async () => (await import("../features/moves.js")).openMoves(session);
  /** @param {CustomEvent} event */
  const react = ({ detail }) => attempt(() => front.send({ type: "react", ...detail }));
  /** @param {CustomEvent} event */
  const seat = async ({ detail }) =>
    tv ||
    (await import("./people/seat.js")).openSeat(session, session.state.seats[detail.seat].player);
  // Fetched now, it opens at once, and even if the network has gone by then.
  useLayoutEffect(() => void (shown && loadMenu().catch(() => {})), [shown]);
  const mode = tv
    ? "tv"
    : prefs.get("handOnlyAt") === session.code && seatOf(front)
      ? "hand"
      : "seat";
  return html`
    <uno-table ref=${table} mode=${mode}
      send=${(/** @type {string} */ move) => front.move(move)}
      onmoves=${() => attempt(moves)}
      onmenu=${() => attempt(() => openMenu(session))}
      onseat=${(/** @type {CustomEvent} */ event) => attempt(() => seat(event))} onreact=${react} onhint=${() => attempt(hint)} />`;
}

/**
 * While a sheet covers the felt, a table of one person waits. Any other tells what was missed.
 * @param {Session} session @param {{current: UnoTable | null}} table @param {boolean} away
 */
function useLookingAway(session, table, away) {
  const { front, cover } = session;
  const { state, status } = front;
  const alone = status === "online" && state?.can.wait;
  useLayoutEffect(() => {
    if (!away || !alone) return;
    // If this cannot be sent the line is down, and a player who comes back ends the wait anyway.
    const wait = (/** @type {boolean} */ waiting) =>
      void session.amend(() => ({ type: "wait", waiting })).catch(() => {});
    wait(true);
    return () => wait(false);
  }, [away, alone]);

  const missed = useRef(/** @type {TableEvent[]} */ ([])).current;
  useLayoutEffect(
    () => void (away && !cover.up && missed.push(...(state?.events ?? []))),
    [state?.seq],
  );
  useLayoutEffect(() => {
    const news = !away && meanwhile(front, missed.splice(0));
    if (news) table.current?.note(news.text, news.overheard);
  }, [away]);
}

/** @param {Session} session */
function tell(session) {
  const { events, you } = session.state;
  // The host and the claimant each have it before them already.
  const shown = session.can("confirm") || you?.seat === null ? "claim_made" : "";
  const notices = events.filter(({ type, text }) => type === "notice" && text);
  const plain = notices.every(({ notice }) => [...PLAIN_TO_SEE, shown].includes(notice));
  if (notices.length) (plain ? announce : toast)(notices.map(({ text }) => text).join(" "));
}
