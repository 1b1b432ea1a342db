// After a round: the cards that were counted, the scores and, at the end, the winner.

import { avatar } from "../art/avatar.js";
import { cardFace } from "../art/card.js";
import { icon } from "../art/icons.js";
import { listed, t, teamLetter } from "../session/i18n.js";
import { cardName } from "../table/scene.js";
import { attempt, button } from "../ui/controls.js";
import { classes, html, useLayoutEffect, useState } from "../ui/html.js";
import { nextStep, topBar } from "./frame.js";
import { openReplay, openStandings } from "./menu.js";

/** @import { Session } from "../session/session.js" */
/** @import { RoundResult } from "../session/wire.js" */

const CONFETTI = 36;
const LONG_HAND = 8;

/** @param {Session} session */
export function scoreSheet(session) {
  const { seats, result, winners, ranking, status } = session.state;
  const order = [...new Set([...winners, ...ranking])];
  const crowded = seats.length > 5;
  const kind = "quiet small";
  const replay = button(t("pages.replay"), () => openReplay(session), { icon: "eye", kind });
  const past = button(t("pages.standings"), () => openStandings(session), { icon: "chart", kind });
  const afterwards = html`
    <div class="afterwards">
      ${result && replay}${(result || status === "finished") && past}
      ${result && html`<${ShuffleCheck} session=${session} />`}
    </div>`;
  return html`
    <div class=${classes("page scores", crowded && "crowded")}
      style=${{ "--rows": crowded ? Math.ceil(seats.length / 2) : seats.length }}>
      ${winners.length > 0 && confetti()}${topBar(session, "p")}
      <div class="columns">
        ${headline(session)}
        <ol class="tally" aria-label=${t("pages.scores.title")}>
          ${order.map((seat) => line(session, seat))}
        </ol>
        ${!session.tv && afterwards}
      </div>
      ${nextStep(session)}
    </div>`;
}

/** @param {Session} session */
function headline({ state, connections }) {
  const { seats, result, winners, rules, you, view } = state;
  const lastPenalty =
    result && !result.blocked && rules.last_card_draws && view?.top.match(/\+\d+$/)?.[0];
  const team = result && seats[result.winner].team;
  const roundWinners = seats.filter(
    (seat, place) => place === result?.winner || (team !== null && seat.team === team),
  );
  const stars = winners.length ? winners.map((seat) => seats[seat]) : roundWinners;
  const mine = connections.length === 1 && stars.some(({ player }) => player === you?.player);
  const who = { names: listed(stars.map(({ name }) => name)), count: stars.length };
  const title = `pages.scores.${winners.length ? "match" : "round"}${mine ? "_you" : ""}`;
  const details = result && [
    t("pages.scores.number", { number: result.number }),
    rules.scoring === "winner" && `+${t("pages.points", { count: result.points })}`,
    rules.target &&
      !winners.length &&
      t(`pages.scores.goal_${rules.scoring}`, { target: Number(rules.target) }),
  ];
  const emblem = icon(winners.length ? "trophy" : result ? "star" : "flag");
  return html`
    <div class=${classes("headline", winners.length && "champion")}>
      <div class="faces">${stars.map(avatar)}<span class="emblem">${emblem}</span></div>
      <h1>${stars.length ? t(title, who) : t("pages.scores.ended")}</h1>
      ${details && html`<p class="soft">${details.filter(Boolean).join(" · ")}</p>`}
      ${lastPenalty && html`<p class="soft fine">${t("pages.scores.last_penalty", { card: lastPenalty })}</p>`}
      ${result?.blocked && html`<p class="callout">${t("pages.scores.blocked")}</p>`}
    </div>`;
}

/** @param {Session} session @param {number} place */
function line(session, place) {
  const { seats, result, rules } = session.state;
  const { player, name, score, team, out } = seats[place];
  const gained = result?.gained[place] ?? 0;
  const take = () => session.send({ type: "take_seat", player });
  const offer = button(t("pages.scores.take", { name }), take, {
    icon: "swap",
    kind: "primary small",
  });
  const progress = rules.target ? Math.min(1, score / Number(rules.target)) : 0;
  return html`
    <li key=${player} class=${classes(session.of(player) && "mine", out && "out")}
      style=${{ "--progress": progress }}>
      ${avatar(seats[place])}
      <div class="who">
        <b><bdi>${name}</bdi></b>${result && sum(result, place)}
        ${team !== null && html`<span class="chip">${t("pages.team", { team: teamLetter(team) })}</span>`}
        ${out && html`<span class="chip">${t("pages.role.out")}</span>`}
      </div>
      <p class="total">
        <b aria-hidden="true">${score}</b>
        <span class="sr-only">${t("pages.points", { count: score })}</span>
        ${gained !== 0 && html`<span class="chip gold">+${gained}</span>`}
      </p>
      ${result && counted(result, place)}${session.can("take_seat", player) && offer}
    </li>`;
}

/** The hand that a seat was left with, and each card's worth. @param {RoundResult} result @param {number} seat */
function counted({ hands, values, winner }, seat) {
  if (!hands[seat].length) {
    return seat === winner && html`<p class="counted soft">${t("pages.scores.went_out")}</p>`;
  }
  const cards = hands[seat].map((card, place) => {
    const value = values[seat][place];
    const label = `${cardName(card)}: ${t("pages.points", { count: value })}`;
    return html`
      <span role="img" aria-label=${label} title=${label}>${cardFace(card)}<small>${value}</small></span>`;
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
  const words = t(`pages.scores.${spared ? "spared" : "in_hand"}`, { points: counted[seat] });
  return html`<small class="soft">${words}</small>`;
}

function confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, piece) => {
    const style = { "--x": ((piece * 37) % 100) / 100, "--late": ((piece * 53) % 31) / 31 };
    return html`<i data-color=${"RGBY"[piece % 4]} style=${style} />`;
  });
  return html`<div class="confetti" aria-hidden="true">${pieces}</div>`;
}

/** The check's code is fetched when the first round ends. @param {{session: Session}} props */
function ShuffleCheck({ session: { front, state } }) {
  const [Badge, setBadge] = useState(/** @type {unknown} */ (null));
  useLayoutEffect(() => {
    attempt(async () => {
      const loaded = await (await import("../features/shuffle/badge.js")).loadBadge();
      setBadge(() => loaded);
    });
  }, []);
  const badge =
    Badge && state.shuffle.reveal && html`<${Badge} state=${state} token=${front.token} />`;
  return html`<div class="fair-place">${badge}</div>`;
}
