// One moment of a replay: the piles, and each hand laid out in playing order.

import { avatar } from "../../art/avatar.js";
import { cardBack, cardFace, suit } from "../../art/card.js";
import { icon } from "../../art/icons.js";
import { t, teamLetter } from "../../session/i18n.js";
import { cardName, colorName, keysOf } from "../../table/scene.js";
import { classes, html } from "../../ui/html.js";

/** @import { Replay, ReplayStep } from "../../session/wire.js" */

/** @param {Replay} replay @param {number} place */
export const board = (replay, place) => html`
  ${middle(replay.steps[place])}
  <ol class="replay-hands" aria-label=${t("features.replay.hands")}>
    ${replay.players.map((player, seat) => !player.out && row(replay, place, seat))}
  </ol>`;

/** @param {ReplayStep} step */
function middle({ top, color, direction, penalty, pile_count: count, side }) {
  const way = t(direction > 0 ? "features.replay.forward" : "features.replay.backward");
  const shown = t("features.replay.top", { card: cardName(top, side) });
  const inForce =
    color &&
    html`<span class="chip replay-color" data-color=${color} data-side=${side}>${suit(color, side)}${colorName(color, side)}</span>`;
  return html`
    <div class="replay-middle">
      <span class="chip replay-way" role="img" aria-label=${way} title=${way}>
        ${direction > 0 ? "↓" : "↑"} ${t("features.replay.way")}
      </span>
      <span class="replay-pile" role="img" aria-label=${t("features.replay.pile", { count })}>
        ${cardBack()}<span class="chip">${count}</span>
      </span>
      <span class="replay-top" key=${top + color} role="img" aria-label=${shown}>
        ${cardFace(top, color, side)}
      </span>
      <span class="replay-facts">
        ${inForce}${penalty > 0 && html`<span class="chip gold">+${penalty}</span>`}
      </span>
    </div>`;
}

/** @param {Replay} replay @param {number} place @param {number} seat */
function row({ players, steps, winner }, place, seat) {
  const { hands, turn, side, finished, knocked_out } = steps[place];
  const { name, team } = players[seat];
  const before = keysOf(steps[Math.max(place - 1, 0)].hands[seat]);
  const won = turn === null && seat === winner;
  const finish = (finished?.indexOf(seat) ?? -1) + 1;
  const cards = keysOf(hands[seat]).map((key, index) => {
    const card = hands[seat][index];
    return html`
      <li key=${key} class=${classes(!before.includes(key) && "new")}>
        <span role="img" aria-label=${cardName(card, side)}>${cardFace(card, null, side)}</span>
      </li>`;
  });
  return html`
    <li class="replay-row" aria-current=${seat === turn || won}>
      <div class="replay-who">
        ${avatar({ color: seat, ...players[seat] })}<bdi>${name}</bdi>
        ${team !== null && html`<small>${t("pages.team", { team: teamLetter(team) })}</small>`}
        ${seat === turn && html`<span class="sr-only">${t("features.replay.on_turn")}</span>`}
      </div>
      ${cards.length > 0 && html`<ul class="replay-cards">${cards}</ul>`}
      ${finish > 0 && html`<span class="chip">${t("table.place", { place: finish })}</span>`}
      ${knocked_out?.includes(seat) && html`<span class="chip">${t("table.knocked_out")}</span>`}
      ${won && html`<span class="chip gold">${icon("trophy")}${t("features.replay.winner")}</span>`}
    </li>`;
}
