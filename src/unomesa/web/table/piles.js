// The middle of the table: the two piles, the colour in force, the direction and the penalty.

import { cardBack, cardFace, colorOf, suit } from "../art/card.js";
import { t } from "../session/i18n.js";
import { html } from "../ui/html.js";
import { box, element, render } from "./elements.js";
import { cardName, colorName, mayPlay, ownSeat } from "./scene.js";

/** @import { TableEvent } from "../session/wire.js" */
/** @import { Scene } from "./scene.js" */

const DISCARDS_KEPT = 6;
const TILTS = [3, -9, 8, -4, 12, -13, 6];
const ARROW = "M-92 34Q-112 0-92-34M-104-30l13-6 4 14";

/**
 * A Wild on the pile wears the colour that it named.
 * @param {string} card
 * @param {string | null} color
 */
const look = (card, color) => (colorOf(card) === "W" ? `${card}:${color}` : card);

export class Piles {
  deck = box("button", "deck", element(cardBack()));
  discards = element(html`<div class="discards" role="img" />`);
  #count = box("b", "deck-count");
  #penalty = element(html`<b class="penalty" aria-hidden="true" />`);
  #color = box("p", "in-force");
  #arrows = element(html`
    <svg class="arrows" viewBox="-110 -70 220 140" role="img">
      <path d=${ARROW} /><path d=${ARROW} transform="rotate(180)" />
    </svg>`);
  element = box("div", "piles", this.#arrows, this.deck, this.discards, this.#penalty, this.#color);
  #laid = 0;

  /** @param {() => void} draw */
  constructor(draw) {
    this.deck.append(this.#count);
    this.deck.addEventListener("click", draw);
  }

  /**
   * @param {Scene} scene @param {TableEvent[]} events @param {boolean} advised
   * @returns {Map<TableEvent, Element[]>} The cards that each event put down.
   */
  show(scene, events, advised) {
    const { top, color, penalty, pile_count: count, direction } = scene.view;
    const landed = this.#discard(scene, events);
    const colorWords = color ? colorName(color) : t("table.no_color");
    this.element.dataset.color = color ?? "W";
    this.discards.setAttribute("aria-label", t("table.top", { card: cardName(top) }));
    const inForce = html`<span class="sr-only">${t("table.in_force")}</span><b>${colorWords}</b>`;
    render([color && suit(color), inForce], this.#color);

    const clockwise = direction > 0 === Boolean(scene.rules.clockwise);
    this.#arrows.classList.toggle("reversed", !clockwise);
    this.#arrows.setAttribute(
      "aria-label",
      t(clockwise ? "table.clockwise" : "table.anticlockwise"),
    );

    const mayDraw = scene.legal_moves.includes("draw");
    const label = [t("table.deck", { count }), penalty && t("table.penalty", { count: penalty })];
    this.deck.setAttribute("aria-label", label.filter(Boolean).join(". "));
    this.deck.toggleAttribute("disabled", ownSeat(scene) === null);
    this.deck.classList.toggle("empty", !count);
    this.deck.classList.toggle("playable", mayDraw && !mayPlay(scene));
    this.deck.classList.toggle("advised", advised);
    this.#count.textContent = String(count);
    this.#penalty.hidden = !penalty;
    this.#penalty.textContent = `+${penalty}`;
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
      if (event.type === "turned_up" && !event.returned)
        landed.set(event, [this.#lay(event.card, null)]);
      if (event.type !== "played") continue;
      landed.set(
        event,
        event.cards.map((/** @type {string} */ card) => this.#lay(card, event.color)),
      );
    }
    if (pile.lastElementChild?.getAttribute("data-shows") !== look(view.top, view.color)) {
      pile.replaceChildren();
      this.#lay(view.top, view.color);
    }
    while (pile.children.length > DISCARDS_KEPT) pile.children[0].remove();
    return landed;
  }

  /** @param {string} card @param {string | null} color */
  #lay(card, color) {
    const style = { "--tilt": TILTS[this.#laid++ % TILTS.length] };
    const laid = element(
      html`<div data-shows=${look(card, color)} style=${style}>${cardFace(card, color)}</div>`,
    );
    this.discards.append(laid);
    return laid;
  }
}
