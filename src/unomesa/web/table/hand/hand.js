// The cards one holds. Each is a button the size of the part in sight, so none steals a tap.

import { cardFace, colorOf, rankOf } from "../../art/card.js";
import { t } from "../../session/i18n.js";
import { prefs } from "../../session/prefs.js";
import { html } from "../../ui/html.js";
import { spotOf } from "../effects/motion.js";
import { element } from "../elements.js";
import { fan } from "../felt/layout.js";
import { cardName, cardOf, keysOf, onTurn, ownSeat, playsOf } from "../scene.js";

/** @import { Moves } from "./moves.js" */
/** @import { Scene } from "../scene.js" */

/** Numbers, then actions, then Wilds. @param {string} key */
function rankOrder(key) {
  const rank = rankOf(cardOf(key));
  return `${colorOf(key) === "W" ? 2 : /^\d/.test(rank) ? 0 : 1}${rank.padStart(4, "0")}`;
}

/** The keys of a hand, which comes sorted by colour, in its holder's order. @param {string[]} hand */
function sorted(hand) {
  const keys = keysOf(hand);
  if (!prefs.get("byNumber")) return keys;
  return keys.sort(
    (a, b) => Number(rankOrder(a) > rankOrder(b)) - Number(rankOrder(a) < rankOrder(b)),
  );
}

export class Hand {
  element = element(html`<div class="held" role="toolbar" />`);
  /** @type {Map<string, HTMLElement>} in the order of the hand */
  #buttons = new Map();
  #perRow = 1;
  #picked = "";

  /** @type {Scene["view"]["side"]} */
  #side;

  /** @param {(key: string) => void} pick */
  constructor(pick) {
    this.pick = pick;
    this.element.addEventListener("keydown", (event) => this.#steer(event));
    this.element.addEventListener("focusin", ({ target }) => this.#makeTabStop(target));
  }

  /** @param {string} key */
  button(key) {
    return this.#buttons.get(key);
  }

  get faces() {
    return this.#all.flatMap((button) => [...button.children]);
  }

  get middle() {
    const spot = spotOf(this.element);
    return spot && { ...spot, width: spotOf(this.faces[0])?.width ?? spot.width / 5 };
  }

  /** Where the cards are that this scene no longer has. @param {Scene} scene */
  leaving({ view }) {
    const kept = keysOf(view.hand);
    const gone = [...this.#buttons].filter(([key]) => !kept.includes(key));
    return new Map(gone.map(([key, button]) => [cardOf(key), spotOf(button.firstElementChild)]));
  }

  /**
   * @param {Scene} scene @param {Moves} moves @param {string} [advised] A move.
   * @returns {Element[]} The faces that were not there before.
   */
  show(scene, { draft, sending, lifted }, advised) {
    const advisedCards = advised?.startsWith("play") ? advised.split(/[ :]/) : [];
    const { hand, drawn, side } = scene.view;
    const keys = sorted(hand);
    if (side !== this.#side) {
      this.#side = side;
      this.#buttons.clear();
      this.element.replaceChildren();
    }
    const before = this.#buttons;
    if (sending) this.#picked = "";
    this.#buttons = new Map(keys.map((key) => [key, before.get(key) ?? this.#make(key)]));
    for (const [key, button] of before) if (!this.#buttons.has(key)) button.remove();

    [...this.#buttons].forEach(([key, button], place) => {
      const card = cardOf(key);
      const order = (draft?.keys.indexOf(key) ?? -1) + 1;
      const several = draft?.kind === "several";
      const playable = several ? draft.admits(key) : playsOf(scene, card).length > 0;
      const notes = [
        cardName(card, side),
        card === drawn && t("table.just_drawn"),
        several && order ? t("table.picked", { order }) : playable && t("table.playable"),
        key === lifted && t("table.lifted"),
      ];
      button.setAttribute("aria-label", notes.filter(Boolean).join(", "));
      button.classList.toggle("playable", playable);
      button.classList.toggle("idle", onTurn(scene) && !playable && !order);
      button.classList.toggle("picked", order > 0 || key === lifted);
      button.classList.toggle("sent", Boolean(sending?.includes(key)));
      button.classList.toggle("advised", advisedCards.includes(card));
      const number = several && order ? String(order) : "";
      if (button.dataset.order !== number) button.dataset.order = number;
      const there = this.element.children[place];
      if (there !== button) this.element.insertBefore(button, there ?? null);
    });

    this.element.classList.toggle("advising", advisedCards.length > 0);
    this.element.hidden = ownSeat(scene) === null;
    this.element.setAttribute("aria-label", t("table.your_hand", { count: hand.length }));
    if (!this.element.contains(document.activeElement)) this.#makeTabStop(this.#firstChoice);
    return [...this.#buttons].flatMap(([key, button]) =>
      before.has(key) ? [] : [...button.children],
    );
  }

  /** @param {number} height The most that the hand may take. @param {number} largest */
  arrange(height, largest) {
    const layout = fan(this.#buttons.size, { width: this.element.clientWidth, height }, largest);
    const { style } = this.element;
    style.setProperty("--card", `${layout.card}px`);
    style.setProperty("--lift", `${layout.lift}px`);
    style.height = `${Math.min(layout.height, height)}px`;
    this.element.classList.toggle("scrolls", layout.height > height);
    this.#perRow = layout.perRow;
    this.#all.forEach((button, place) => {
      const { x, y, turn, width, height } = layout.places[place];
      const transform = `translate(${x}px, ${y}px) rotate(${turn}deg)`;
      Object.assign(button.style, { transform, width: `${width}px`, height: `${height}px` });
    });
  }

  /** Put the keyboard on the card last picked, or else on the first that can be played. */
  focus() {
    (this.#buttons.get(this.#picked) ?? this.#firstChoice)?.focus({ preventScroll: true });
  }

  get #all() {
    return [...this.#buttons.values()];
  }

  get #firstChoice() {
    return this.#all.find((button) => button.matches(".playable")) ?? this.#all.at(0);
  }

  /** @param {string} key */
  #make(key) {
    const card = cardOf(key);
    const click = () => {
      this.#picked = key;
      this.pick(key);
    };
    return element(
      html`<button data-card=${card} data-held=${key} tabindex="-1" onClick=${click}>${cardFace(card, null, this.#side)}</button>`,
    );
  }

  /** The whole hand is one stop for the Tab key. @param {unknown} stop */
  #makeTabStop(stop) {
    for (const button of this.#all) button.tabIndex = button === stop ? 0 : -1;
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    const all = this.#all;
    const here = all.indexOf(/** @type {HTMLElement} */ (event.target));
    const there = {
      ArrowLeft: (here + all.length - 1) % all.length,
      ArrowRight: (here + 1) % all.length,
      ArrowUp: here - this.#perRow,
      ArrowDown: here + this.#perRow,
      Home: 0,
      End: all.length - 1,
    }[event.key];
    if (there === undefined || event.altKey) return;
    event.preventDefault();
    all[there]?.focus();
  }
}
