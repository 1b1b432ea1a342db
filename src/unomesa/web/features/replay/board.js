// One moment of a replay: the piles, and each hand laid out in playing order.

import { avatar } from "../../art/avatar.js";
import { cardBack, cardFace, suit } from "../../art/card.js";
import { icon } from "../../art/icons.js";
import { t } from "../../session/i18n.js";
import { cardName, colorName, keysOf } from "../../table/scene.js";
import { h } from "../../ui/dom.js";

/**
 * @typedef {{name: string, bot: string | null, team: number | null, out: boolean}} ReplayPlayer
 * @typedef {object} Step The table after the deal, or after a move.
 * @property {string} text
 * @property {string[][]} hands
 * @property {string} top
 * @property {string | null} color
 * @property {number | null} turn
 * @property {number} direction
 * @property {number} penalty
 * @property {number} pile_count
 * @typedef {{round: number, rounds: number, players: ReplayPlayer[], winner: number, steps: Step[]}} Replay
 */

/** @param {Replay} replay @param {number} place */
export function board(replay, place) {
  const rows = replay.players.map((player, seat) => !player.out && row(replay, place, seat));
  return [
    middle(replay.steps[place]),
    h("ol", { class: "replay-hands", "aria-label": t("features.replay.hands") }, rows),
  ];
}

/** @param {Step} step */
function middle({ top, color, direction, penalty, pile_count }) {
  const way = t(direction > 0 ? "features.replay.forward" : "features.replay.backward");
  const shown = t("features.replay.top", { card: cardName(top) });
  return h(
    "div",
    { class: "replay-middle" },
    h(
      "span",
      { class: "chip replay-way", role: "img", "aria-label": way, title: way },
      `${direction > 0 ? "↓" : "↑"} ${t("features.replay.way")}`,
    ),
    h(
      "span",
      {
        class: "replay-pile",
        role: "img",
        "aria-label": t("features.replay.pile", { count: pile_count }),
      },
      cardBack(),
      h("span", { class: "chip" }, pile_count),
    ),
    h(
      "span",
      { class: "replay-top", role: "img", "aria-label": shown, "data-key": top + color },
      cardFace(top, color),
    ),
    h(
      "span",
      { class: "replay-facts" },
      color &&
        h(
          "span",
          { class: "chip replay-color", "data-color": color, "data-key": color },
          suit(color),
          colorName(color),
        ),
      penalty > 0 && h("span", { class: "chip gold" }, `+${penalty}`),
    ),
  );
}

/** @param {Replay} replay @param {number} place @param {number} seat */
function row({ players, steps, winner }, place, seat) {
  const { hands, turn } = steps[place];
  const player = players[seat];
  const before = keysOf(steps[Math.max(place - 1, 0)].hands[seat]);
  const won = turn === null && seat === winner;
  const cards = keysOf(hands[seat]).map((key, index) => {
    const card = hands[seat][index];
    const attributes = { role: "img", "aria-label": cardName(card) };
    return h(
      "li",
      { class: [!before.includes(key) && "new"], "data-key": key },
      h("span", attributes, cardFace(card)),
    );
  });
  return h(
    "li",
    { class: "replay-row", "aria-current": seat === turn || won, "data-key": seat },
    h(
      "div",
      { class: "replay-who" },
      avatar({ ...player, player: seat }),
      h("bdi", null, player.name),
      player.team !== null &&
        h("small", null, t("features.replay.team", { number: player.team + 1 })),
      seat === turn && h("span", { class: "sr-only" }, t("features.replay.on_turn")),
    ),
    cards.length > 0 && h("ul", { class: "replay-cards" }, cards),
    won && h("span", { class: "chip gold" }, icon("trophy"), t("features.replay.winner")),
  );
}
