// After a round: the cards that were counted, the scores and, at the end, the podium.

import { avatar } from "../../art/avatar.js";
import { cardFace } from "../../art/card.js";
import { icon } from "../../art/icons.js";
import { listed, t, teamLetter } from "../../session/i18n.js";
import { still } from "../../table/effects/motion.js";
import { play } from "../../table/effects/sound.js";
import { shortNames } from "../../table/felt/names.js";
import { cardName } from "../../table/scene.js";
import { button, useComponent } from "../../ui/controls.js";
import { classes, html, loadStyles, useLayoutEffect, useState } from "../../ui/html.js";
import { nextStep, roundName, topBar } from "../frame.js";
import { openProgress } from "../home/alone.js";
import { openReplay, openRounds, openStandings } from "../menu/menu.js";
import { isNameless } from "../people/profile.js";
import { openProfile } from "../people/seat.js";
import { Cheers } from "./cheers.js";
import { awards, confetti, loadPodium, podium, savePicture } from "./podium.js";

/** @import { Session } from "../../session/session.js" */
/** @import { Placed, RoundResult, State } from "../../session/wire.js" */
/** @typedef {Omit<Placed, "place" | "won">} Scorer */

const LONG_HAND = 8;
// The cards turn up one by one, and then the totals follow. scores.css keeps the same times.
const CARDS_MS = 900;
const COUNT_MS = 900;

export const loadScores = () =>
  Promise.all([loadPodium(), loadStyles("pages/scores/scores")]).then(() => scoreSheet);

/** @param {Session} session */
function scoreSheet(session) {
  const { state } = session;
  const { result, places, status } = state;
  const won = places.some((one) => one.won);
  const rows = won ? places : state.ranking.map((seat) => playedIn(state, seat));
  const crowded = rows.length > 5;
  const short = session.tv && crowded ? shortNames(rows, 5.5) : undefined;
  const kind = "quiet small";
  const replay = button(t("pages.replay"), () => openReplay(session), { icon: "eye", kind });
  const sheet = button(t("pages.rounds"), () => openRounds(session), { icon: "pencil", kind });
  const past = button(
    t(state.alone ? "pages.mine.progress" : state.title ? "pages.league" : "pages.standings"),
    () => (state.alone ? openProgress() : openStandings(session)),
    { icon: "chart", kind },
  );
  const picture = button(t("scores.picture"), () => savePicture(session), { icon: "camera", kind });
  const afterwards = html`
    <div class="afterwards">
      ${won && picture}${!state.real_cards && state.places.length > 0 && replay}${state.pad?.rounds[0] && sheet}${(result || status === "finished") && past}
      ${result && !state.occasion?.day && html`<${ShuffleCheck} session=${session} />`}
    </div>`;
  return html`
    <div class=${classes("page scores", crowded && "crowded", won && "won")}
      style=${{ "--rows": crowded ? Math.ceil(rows.length / 2) : rows.length }}>
      ${won && html`<${Fanfare} />`}${topBar(session, "p")}
      <div class="columns">
        ${won ? champion(session) : headline(session)}
        <ol class="tally" aria-label=${t("scores.title")}>
          ${rows.map((who, row) => line(session, who, short?.[row]))}
        </ol>
        <div class="more"><${Cheers} session=${session} />${!session.tv && afterwards}</div>
      </div>
      ${nextStep(session)}
    </div>`;
}

/** Whoever played the last round in a seat, which may have changed hands since. @param {State} state @param {number} seat @returns {Scorer} */
const playedIn = ({ places, seats }, seat) =>
  places.find((one) => one.seat === seat) ?? { ...seats[seat], seat };

/** @param {State} state @param {Scorer} who */
const teamOf = ({ seats }, { seat }) => (seat === null ? null : seats[seat].team);

function Fanfare() {
  useLayoutEffect(() => play("fanfare", CARDS_MS), []);
  return confetti();
}

/**
 * "Ana wins the round", or "You win the round!".
 * @param {Session} session @param {"round" | "match"} prize @param {Scorer[]} stars
 */
function title({ state, connections }, prize, stars) {
  const mine = connections.length === 1 && stars.some(({ player }) => player === state.you?.player);
  const tie = new Set(stars.map((who) => teamOf(state, who) ?? -1 - who.player)).size > 1;
  const who = { names: listed(stars.map(({ name }) => name)), count: stars.length };
  return t(`scores.${prize}${mine && !tie ? "_you" : ""}`, who);
}

/** @param {Session} session */
function champion(session) {
  const { state } = session;
  const stars = state.places.filter(({ won }) => won);
  return html`
    <div class="headline champion">
      <h1>${title(session, "match", stars)}</h1>
      ${podium(state)}${coaching(session)}${awards(state)}${remarks(session)}
    </div>`;
}

/** @param {Session} session */
function headline(session) {
  const { state } = session;
  const { seats, result, rules, last_round } = state;
  const team = result && seats[result.winner].team;
  const stars = [...seats.keys()]
    .filter((seat) => seat === result?.winner || (team !== null && seats[seat].team === team))
    .map((seat) => playedIn(state, seat));
  const details = result && [
    roundName(result.number, rules),
    rules.scoring === "winner" && `+${t("pages.points", { count: result.points })}`,
    rules.target && t(`scores.goal_${rules.scoring}`, { target: Number(rules.target) }),
  ];
  const faces = stars.map((who) => avatar({ ...who, mood: "happy" }));
  return html`
    <div class="headline">
      <div class="faces">${faces}<span class="emblem">${icon(result ? "star" : "flag")}</span></div>
      <h1>${stars.length ? title(session, "round", stars) : t("scores.ended")}</h1>
      ${details && html`<p class="soft">${details.filter(Boolean).join(" · ")}</p>`}
      ${remarks(session)}${coaching(session)}
      ${result && last_round && html`<p class="callout">${t("scores.last_round")}</p>`}
    </div>`;
}

/** Why the count may surprise. @param {Session} session */
function remarks({ state: { result, rules, last_moves } }) {
  if (result?.blocked) return html`<p class="callout">${t("scores.blocked")}</p>`;
  const wentOut = result && !result.hands[result.winner].length && !rules.play_on;
  // Not the top card: after a last Flip, that is one which nobody played.
  const card = wentOut && rules.last_card_draws && last_moves[result.winner]?.match(/\+\d+/)?.[0];
  return card && html`<p class="soft fine">${t("scores.last_penalty", { card })}</p>`;
}

/** @param {Session} session @param {Scorer} who */
function line(session, who, name = who.name) {
  const { seats, rules } = session.state;
  const { player, score } = who;
  const place = who.seat ?? -1;
  const result = who.seat === null ? null : session.state.result;
  const { team = null, out, ...sitting } = seats[place] ?? { ...who, team: null, out: false };
  const succeeded = sitting.player !== player && session.state.status !== "finished";
  const gained = result?.gained[place] ?? 0;
  const take = () => session.send({ type: "take_seat", player: sitting.player });
  const kind = "primary small";
  const offer = button(t("scores.take", { name: sitting.name }), take, { icon: "swap", kind });
  const introduce = () => openProfile(session, player);
  const naming = button(t("scores.who_are_you"), introduce, { icon: "pencil", kind });
  const share = (/** @type {number} */ points) =>
    rules.target ? Math.min(1, points / Number(rules.target)) : 0;
  const knockedOut = result?.knocked_out?.includes(place);
  const finish = (result?.finished?.indexOf(place) ?? -1) + 1;
  const mood = knockedOut ? "out" : place === result?.winner ? "happy" : "calm";
  return html`
    <li key=${player} class=${classes(session.of(succeeded ? sitting.player : player) && "mine", out && "out")}
      style=${{ "--before": share(score - gained), "--progress": share(score) }}>
      ${avatar({ ...(sitting.player === player && sitting), ...who, mood })}
      <div class="who">
        <b><bdi>${name}</bdi></b>${result && sum(result, place)}
        ${finish > 0 && html`<span class="chip">${t("table.place", { place: finish })}</span>`}
        ${team !== null && html`<span class="chip">${t("pages.team", { team: teamLetter(team) })}</span>`}
        ${succeeded && html`<span class="chip">${t("scores.succeeded", { name: sitting.name })}</span>`}
        ${out && html`<span class="chip">${t("pages.role.out")}</span>`}
      </div>
      <p class="total">
        <b aria-hidden="true"><${Count} from=${score - gained} to=${score} /></b>
        <span class="sr-only">${t("pages.points", { count: score })}</span>
        ${gained !== 0 && html`<span class="chip gold">+${gained}</span>`}
      </p>
      ${result && counted(result, place)}${session.can("take_seat", sitting.player) && offer}
      ${isNameless(session, player) && naming}
    </li>`;
}

/** A total that runs up to where it now stands. @param {{from: number, to: number}} props */
function Count({ from, to }) {
  const [done, setDone] = useState(still() || from === to ? 1 : 0);
  useLayoutEffect(() => {
    if (done) return;
    const start = performance.now() + CARDS_MS;
    play("count", CARDS_MS);
    const ticker = setInterval(() => {
      const gone = Math.min(Math.max((performance.now() - start) / COUNT_MS, 0), 1);
      setDone(gone);
      if (gone === 1) clearInterval(ticker);
    }, 50);
    return () => clearInterval(ticker);
  }, []);
  return Math.round(from + (to - from) * done);
}

/** The hand that a seat was left with, and each card's worth. @param {RoundResult} result @param {number} seat */
function counted({ hands, values, winner, side, finished, knocked_out, counted }, seat) {
  const hand = hands[seat];
  if (knocked_out?.includes(seat)) {
    return html`<p class="counted soft">${t("scores.knocked_out", { points: counted[seat] })}</p>`;
  }
  if (!hand.length) {
    const wentOut = seat === winner || finished?.includes(seat);
    return wentOut && html`<p class="counted soft">${t("scores.went_out")}</p>`;
  }
  const cards = hand.map((card, place) => {
    const value = values[seat][place];
    const label = `${cardName(card, side)}: ${t("pages.points", { count: value })}`;
    return html`
      <span role="img" aria-label=${label} title=${label} style=${{ "--turn": place / hand.length }}>
        ${cardFace(card, null, side)}<small>${value}</small>
      </span>`;
  });
  return html`<p class=${classes("counted", cards.length > LONG_HAND && "long")}>${cards}</p>`;
}

/**
 * What a seat's hand came to. A winner's partner's counts for nothing.
 * @param {RoundResult} result
 * @param {number} seat
 */
function sum({ hands, values, counted }, seat) {
  if (!hands[seat].length) return null;
  const spared = !counted[seat] && values[seat].some(Boolean);
  const words = t(`scores.${spared ? "spared" : "in_hand"}`, { count: counted[seat] });
  return html`<small class="soft">${words}</small>`;
}

/** In company, only someone who has asked for hints is coached unasked. @param {Session} session */
const isCoached = ({ tv, connections, state: { result, alone, seats, you, real_cards } }) =>
  result &&
  !(tv || real_cards || connections.length > 1) &&
  (alone || seats[you?.seat ?? -1]?.aids.includes("hints"));

/** @param {Session} session */
const coaching = (session) => isCoached(session) && html`<${Coaching} session=${session} />`;

/** @param {{session: Session}} props */
function Coaching({ session }) {
  const load = async () => (await import("../../features/coach.js")).loadCoach();
  const Coach = useComponent(() => load().catch(() => null)); // the scores can do without
  return Coach && html`<${Coach} session=${session} />`;
}

/** The check's code is fetched when the first round ends. @param {{session: Session}} props */
function ShuffleCheck({ session: { front, state } }) {
  const Badge = useComponent(async () =>
    (await import("../../features/shuffle/badge.js")).loadBadge(),
  );
  const { match, round, result, you, shuffle } = state;
  const seated = result?.players.includes(you?.player ?? -1);
  const which = { state, token: front.token, match, round, seated };
  return Badge && shuffle.reveal && html`<${Badge} ...${which} quiet />`;
}
