// After a round: the cards that were counted, the scores and, at the end, the winner.

import { avatar } from "../art/avatar.js";
import { cardFace } from "../art/card.js";
import { icon } from "../art/icons.js";
import { h } from "../core/dom.js";
import { language, listed, t } from "../core/i18n.js";
import { cardName } from "../table/scene.js";
import { attempt, button } from "./controls.js";
import { nextStep, topBar } from "./frame.js";
import { openReplay, openStandings } from "./menu.js";

/** @import { Result } from "../core/protocol.js" */
/** @import { Sitting } from "./sitting.js" */

const CONFETTI = 36;
const LONG_HAND = 8;

/** @param {Sitting} sitting */
export function scoreSheet(sitting) {
  const { state } = sitting;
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
    topBar(sitting, "p"),
    h(
      "div",
      { class: "columns" },
      headline(sitting),
      h(
        "ol",
        { class: "tally", "aria-label": t("shell.scores.title") },
        order.map((seat) => line(sitting, seat)),
      ),
      !sitting.tv &&
        h(
          "div",
          { class: "afterwards" },
          result && button(t("shell.replay"), () => openReplay(sitting), { icon: "eye", kind }),
          (result || status === "finished") &&
            button(t("shell.standings"), () => openStandings(sitting), { icon: "chart", kind }),
          result && shuffleCheck(sitting),
        ),
    ),
    nextStep(sitting),
  );
}

/** @param {Sitting} sitting */
function headline({ state, connections }) {
  const { seats, result, winners, rules, you } = state;
  const team = result && seats[result.winner].team;
  const roundWinners = seats.filter(
    (seat, place) => place === result?.winner || (team !== null && seat.team === team),
  );
  const stars = winners.length ? winners.map((seat) => seats[seat]) : roundWinners;
  const mine = connections.length === 1 && stars.some(({ player }) => player === you?.player);
  const who = { names: listed(stars.map(({ name }) => name)), count: stars.length };
  const title = `shell.scores.${winners.length ? "match" : "round"}${mine ? "_you" : ""}`;
  const details = result && [
    t("shell.scores.number", { number: result.number }),
    rules.scoring === "winner" && `+${t("shell.points", { count: result.points })}`,
    rules.target &&
      !winners.length &&
      t(`shell.scores.goal_${rules.scoring}`, { target: Number(rules.target) }),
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
    h("h1", null, stars.length ? t(title, who) : t("shell.scores.ended")),
    details && h("p", { class: "soft" }, details.filter(Boolean).join(" · ")),
    result?.blocked && h("p", { class: "callout" }, t("shell.scores.blocked")),
  );
}

/**
 * @param {Sitting} sitting
 * @param {number} place
 */
function line(sitting, place) {
  const { seats, result, rules } = sitting.state;
  const seat = seats[place];
  const gained = result?.gained[place];
  const take = () => sitting.send({ type: "take_seat", player: seat.player });
  const progress = rules.target ? Math.min(1, seat.score / Number(rules.target)) : 0;
  return h(
    "li",
    {
      class: [sitting.of(seat.player) && "mine", seat.out && "out"],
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
        h("span", { class: "chip" }, t("shell.team", { number: seat.team + 1 })),
      seat.out && h("span", { class: "chip" }, t("shell.role.out")),
    ),
    h(
      "p",
      { class: "total" },
      h("b", { "aria-hidden": true }, seat.score),
      h("span", { class: "sr-only" }, t("shell.points", { count: seat.score })),
      gained ? h("span", { class: "chip gold" }, `+${gained}`) : null,
    ),
    result && counted(result, place),
    sitting.can("take_seat", seat.player) &&
      button(t("shell.scores.take", { name: seat.name }), take, {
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
    return seat === winner && h("p", { class: "counted soft" }, t("shell.scores.went_out"));
  }
  const cards = hands[seat].map((card, place) => {
    const value = values[seat][place];
    const label = `${cardName(card)}: ${t("shell.points", { count: value })}`;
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
    ? t("shell.scores.spared")
    : t("shell.scores.in_hand", { points: counted[seat] });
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

/** @param {Sitting} sitting */
function shuffleCheck({ front, state }) {
  const key = `${state.match} ${state.round} ${language()}`;
  const make = async () => (await import("../night/badge.js")).fairBadge(front);
  return Object.assign(h("uno-deferred", { "data-key": key, "data-keep": true }), { make });
}
