// After a round: the cards that were counted, the scores and, at the end, the winner.

import { avatar } from "../art/avatar.js";
import { cardFace } from "../art/card.js";
import { icon } from "../art/icons.js";
import { language, listed, t } from "../session/i18n.js";
import { cardName } from "../table/scene.js";
import { attempt, button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { nextStep, topBar } from "./frame.js";
import { openReplay, openStandings } from "./menu.js";

/** @import { Result } from "../session/protocol.js" */
/** @import { Session } from "../session/session.js" */

const CONFETTI = 36;
const LONG_HAND = 8;

/** @param {Session} session */
export function scoreSheet(session) {
  const { state } = session;
  const { seats, result, rules, winners, status } = state;
  const sign = rules.scoring === "winner" ? -1 : 1;
  const rank = (/** @type {number} */ seat) =>
    winners.includes(seat) ? -Infinity : sign * seats[seat].score;
  const order = seats.map((_, seat) => seat).sort((a, b) => rank(a) - rank(b));
  const kind = "quiet small";
  return h(
    "div",
    {
      class: ["page scores", seats.length > 5 && "crowded"],
      vars: { "--rows": seats.length > 5 ? Math.ceil(seats.length / 2) : seats.length },
    },
    winners.length > 0 && confetti(),
    topBar(session, "p"),
    h(
      "div",
      { class: "columns" },
      headline(session),
      h(
        "ol",
        { class: "tally", "aria-label": t("pages.scores.title") },
        order.map((seat) => line(session, seat)),
      ),
      !session.tv &&
        h(
          "div",
          { class: "afterwards" },
          result && button(t("pages.replay"), () => openReplay(session), { icon: "eye", kind }),
          (result || status === "finished") &&
            button(t("pages.standings"), () => openStandings(session), { icon: "chart", kind }),
          result && shuffleCheck(session),
        ),
    ),
    nextStep(session),
  );
}

/** @param {Session} session */
function headline({ state, connections }) {
  const { seats, result, winners, rules, you } = state;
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
  return h(
    "div",
    { class: ["headline", winners.length > 0 && "champion"] },
    h(
      "div",
      { class: "faces" },
      stars.map(avatar),
      h("span", { class: "emblem" }, icon(winners.length ? "trophy" : result ? "star" : "flag")),
    ),
    h("h1", null, stars.length ? t(title, who) : t("pages.scores.ended")),
    details && h("p", { class: "soft" }, details.filter(Boolean).join(" · ")),
    result?.blocked && h("p", { class: "callout" }, t("pages.scores.blocked")),
  );
}

/**
 * @param {Session} session
 * @param {number} place
 */
function line(session, place) {
  const { seats, result, rules } = session.state;
  const seat = seats[place];
  const gained = result?.gained[place];
  const take = () => session.send({ type: "take_seat", player: seat.player });
  const progress = rules.target ? Math.min(1, seat.score / Number(rules.target)) : 0;
  return h(
    "li",
    {
      class: [session.of(seat.player) && "mine", seat.out && "out"],
      vars: { "--progress": progress },
      "data-key": seat.player,
    },
    avatar(seat),
    h(
      "div",
      { class: "who" },
      h("b", null, seat.name),
      result && sum(result, place),
      seat.team !== null &&
        h("span", { class: "chip" }, t("pages.team", { number: seat.team + 1 })),
      seat.out && h("span", { class: "chip" }, t("pages.role.out")),
    ),
    h(
      "p",
      { class: "total" },
      h("b", { "aria-hidden": true }, seat.score),
      h("span", { class: "sr-only" }, t("pages.points", { count: seat.score })),
      gained ? h("span", { class: "chip gold" }, `+${gained}`) : null,
    ),
    result && counted(result, place),
    session.can("take_seat", seat.player) &&
      button(t("pages.scores.take", { name: seat.name }), take, {
        icon: "swap",
        kind: "primary small",
      }),
  );
}

/**
 * The hand that a seat was left with, and what each card was worth.
 * @param {Result} result
 * @param {number} seat
 */
function counted({ hands, values, winner }, seat) {
  if (!hands[seat].length) {
    return seat === winner && h("p", { class: "counted soft" }, t("pages.scores.went_out"));
  }
  const cards = hands[seat].map((card, place) => {
    const value = values[seat][place];
    const label = `${cardName(card)}: ${t("pages.points", { count: value })}`;
    return h(
      "span",
      { role: "img", "aria-label": label, title: label },
      cardFace(card),
      h("small", null, value),
    );
  });
  return h("p", { class: ["counted", cards.length > LONG_HAND && "long"] }, cards);
}

/**
 * What a seat's hand came to. A winner's partner's counts for nothing.
 * @param {Result} result
 * @param {number} seat
 */
function sum({ hands, values, counted }, seat) {
  if (!hands[seat].length) return null;
  const spared = !counted[seat] && values[seat].some(Boolean);
  const words = spared
    ? t("pages.scores.spared")
    : t("pages.scores.in_hand", { points: counted[seat] });
  return h("small", { class: "soft" }, words);
}

const confetti = () =>
  h(
    "div",
    { class: "confetti", "aria-hidden": true },
    Array.from({ length: CONFETTI }, (_, piece) =>
      h("i", {
        "data-color": "RGBY"[piece % 4],
        vars: { "--x": ((piece * 37) % 100) / 100, "--late": ((piece * 53) % 31) / 31 },
      }),
    ),
  );

/** Its content is made only when it reaches the page, not each time the page is patched. */
class Deferred extends HTMLElement {
  /** @type {() => Promise<Node>} */
  make = async () => new Text();

  connectedCallback() {
    attempt(async () => this.replaceChildren(await this.make()));
  }
}
customElements.define("uno-deferred", Deferred);

/** @param {Session} session */
function shuffleCheck({ front, state }) {
  const key = `${state.match} ${state.round} ${language()}`;
  const make = async () => (await import("../features/shuffle/badge.js")).fairBadge(front);
  return Object.assign(h("uno-deferred", { "data-key": key, "data-keep": true }), { make });
}
