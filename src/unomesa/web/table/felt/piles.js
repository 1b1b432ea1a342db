// The middle of the table: the two piles, the colour in force, the direction and the penalty.

import { cardBack, cardFace, colorOf, otherSide, suit } from "../../art/card.js";
import { t } from "../../session/i18n.js";
import { html } from "../../ui/html.js";
import { box, element, render } from "../elements.js";
import { cardName, colorName, mayPlay, ownSeat } from "../scene.js";

/** @import { Side } from "../../art/card.js" */
/** @import { TableEvent } from "../../session/wire.js" */
/** @import { Scene } from "../scene.js" */

const DISCARDS_KEPT = 6;
const TILTS = [3, -9, 8, -4, 12, -13, 6];
const ARROW = "M-92 34Q-112 0-92-34M-104-30l13-6 4 14";

/**
 * A Wild on the pile wears the colour that it named.
 * @param {string} card
 * @param {string | null} color
 * @param {Side} side
 */
const look = (card, color, side) => `${card} ${colorOf(card) === "W" && color} ${side ?? ""}`;

export class Piles {
  deck = box("button", "deck");
  discards = element(html`<div class="discards" role="img" />`);
  #penalty = element(html`<b class="penalty" aria-hidden="true" />`);
  #color = box("p", "in-force");
  #arrows = element(html`
    <svg class="arrows" viewBox="-110 -70 220 140" role="img">
      <path d=${ARROW} /><path d=${ARROW} transform="rotate(180)" />
    </svg>`);
  #glow = box("div", "glow");
  element = box(
    "div",
    "piles",
    this.#arrows,
    this.#glow,
    this.deck,
    this.discards,
    this.#penalty,
    this.#color,
  );
  #back = "";
  #laid = 0;

  /** @param {() => void} draw */
  constructor(draw) {
    this.deck.addEventListener("click", draw);
  }

  /**
   * @param {Scene} scene @param {TableEvent[]} events @param {boolean} advised
   * @returns {Map<TableEvent, Element[]>} The cards that each event put down.
   */
  show(scene, events, advised) {
    const {
      top,
      color,
      penalty,
      penalty_color,
      pile_count: count,
      pile_back,
      direction,
      side,
    } = scene.view;
    const landed = this.#discard(scene, events);
    const colorWords = color ? colorName(color, side) : t("table.no_color");
    // Set on the piles instead, a new colour would make the browser style every discard again.
    for (const { dataset } of [this.#glow, this.#color])
      Object.assign(dataset, { color: color ?? "W", side: side ?? "" });
    this.discards.setAttribute("aria-label", t("table.top", { card: cardName(top, side) }));
    const inForce = html`<span class="sr-only">${t("table.in_force")}</span><b>${colorWords}</b>`;
    render([color && suit(color, side), inForce], this.#color);

    const clockwise = direction > 0 === Boolean(scene.rules.clockwise);
    this.#arrows.classList.toggle("reversed", !clockwise);
    this.#arrows.setAttribute(
      "aria-label",
      t(clockwise ? "table.clockwise" : "table.anticlockwise"),
    );

    const mayDraw = scene.legal_moves.includes("draw");
    const label = [
      t("table.deck", { count }),
      pile_back && t("table.back", { cards: cardName(pile_back, otherSide(side)) }),
      penalty && !penalty_color && t("table.penalty", { count: penalty }),
    ];
    this.deck.setAttribute("aria-label", label.filter(Boolean).join(". "));
    this.deck.toggleAttribute("disabled", ownSeat(scene) === null);
    this.deck.classList.toggle("empty", !count);
    this.deck.classList.toggle("playable", mayDraw && !mayPlay(scene));
    this.deck.classList.toggle("advised", advised);
    const back = `${pile_back} ${side} ${count}`;
    if (back !== this.#back) {
      const top = pile_back ? cardFace(pile_back, null, otherSide(side)) : cardBack();
      render([top, html`<b class="deck-count">${count}</b>`], this.deck);
    }
    this.#back = back;
    this.#penalty.hidden = !penalty;
    render(penalty_color ? "+?" : `+${penalty}`, this.#penalty);
    return landed;
  }

  /**
   * A view names only the top card; the ones beneath are those that were seen to land.
   * @param {Scene} scene
   * @param {TableEvent[]} events
   */
  #discard({ view }, events) {
    const pile = this.discards;
    const landed = new Map();
    for (const event of events) {
      if (event.type === "dealt") pile.replaceChildren();
      if (event.type === "reshuffled") pile.replaceChildren(...[...pile.children].slice(-1));
      if (["turned_up", "covered"].includes(event.type) && !event.returned)
        landed.set(event, [this.#lay(event.card, null, event.side)]);
      if (event.type !== "played") continue;
      landed.set(
        event,
        event.cards.map((/** @type {string} */ card) => this.#lay(card, event.color, event.side)),
      );
    }
    if (
      pile.lastElementChild?.getAttribute("data-shows") !== look(view.top, view.color, view.side)
    ) {
      pile.replaceChildren();
      this.#lay(view.top, view.color, view.side);
    }
    while (pile.children.length > DISCARDS_KEPT) pile.children[0].remove();
    return landed;
  }

  /** @param {string} card @param {string | null} color @param {Side} side */
  #lay(card, color, side) {
    const style = { "--tilt": TILTS[this.#laid++ % TILTS.length] };
    const laid = element(
      html`<div data-shows=${look(card, color, side)} style=${style}>${cardFace(card, color, side)}</div>`,
    );
    this.discards.append(laid);
    return laid;
  }
}
