// Moving things. The table is always drawn as it now is, and motion only shows how it got there,
// so no tap ever waits for an animation. Each motion measures now and starts in a microtask: a
// change between two measurements would lay the page out again.

import { classes, html } from "../../ui/html.js";
import { box, element } from "../elements.js";

export const FLIGHT_MS = 420;
const STAMP_MS = 1700;
const EASING = "cubic-bezier(.3,.7,.25,1)";
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @typedef {{x: number, y: number, width: number}} Spot A middle, and the width of a card there.
 */

export const still = () => calm.matches || document.hidden;

/** Once what has been changed so far is on the screen, so that slow work can be shared out. */
export const painted = () =>
  new Promise((resolve) =>
    still() ? resolve(0) : requestAnimationFrame(() => requestAnimationFrame(resolve)),
  );

/** @param {Element | null | undefined} thing @returns {Spot | null} null if it is not in sight */
export function spotOf(thing, scale = 1) {
  const { x = 0, y = 0, width = 0, height = 0 } = thing?.getBoundingClientRect() ?? {};
  return width ? { x: x + width / 2, y: y + height / 2, width: width * scale } : null;
}

/**
 * Animate a card from a spot to its present place in the page.
 * @param {Element | null} card
 * @param {Spot | null} from
 * @param {number} delay
 */
export function arrive(card, from, delay) {
  const to = spotOf(card);
  if (!card || !from || !to || still()) return;
  const away = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`;
  // With no last frame, it ends as its style has it: lifted, if it can be played.
  const frames = [
    { transform: away, opacity: 0, offset: 0 },
    { transform: away, opacity: 1, offset: 0.01 },
  ];
  queueMicrotask(() =>
    card.animate(frames, { duration: FLIGHT_MS, delay, easing: EASING, fill: "backwards" }),
  );
}

/** @param {Element} card */
export function turnOver(card) {
  if (still()) return;
  const edgeOn = [{ transform: "scale(0, 1.1)", offset: 0 }];
  queueMicrotask(() => card.animate(edgeOn, { duration: 600, easing: EASING }));
}

/** @param {Element | undefined} card */
export function shake(card) {
  if (still()) return;
  const frames = [0, -6, 5, -3, 0].map((x) => ({ transform: `translateX(${x}px)` }));
  card?.firstElementChild?.animate(frames, 280);
}

/** A layer over the table, where things pass that no tap can hit. */
export class Overlay {
  element = element(html`<div class="overlay" aria-hidden="true" />`);

  /** @param {Spot} spot */
  #place({ x, y }) {
    const origin = this.element.getBoundingClientRect();
    return { x: x - origin.x, y: y - origin.y };
  }

  /**
   * Send a card face down.
   * @param {Spot | null} from
   * @param {Spot | null} to
   * @param {number} delay
   */
  throw(from, to, delay, duration = FLIGHT_MS) {
    if (!from || !to || still()) return;
    const card = box("div", "thrown");
    const [start, end] = [from, to].map((spot, leg) => {
      const { x, y } = this.#place(spot);
      return `translate(${x}px, ${y}px) scale(${spot.width / 100}) rotate(${leg * 14}deg)`;
    });
    const frames = [
      { transform: start, opacity: 1 },
      { opacity: 1, offset: 0.95 },
      { transform: end, opacity: 0 },
    ];
    queueMicrotask(() => {
      this.element.append(card);
      card.animate(frames, { duration, delay, easing: EASING }).onfinish = () => card.remove();
    });
  }

  /**
   * Send a copy of a card, to lie there until it is removed.
   * @param {Element} face @param {Spot} from @param {Spot} to
   */
  lay(face, from, to) {
    const card = box("div", "laid", face.cloneNode(true));
    const frames = [from, to].map((spot) => ({ transform: this.put(card, spot) }));
    this.element.append(card);
    if (!still() && from !== to) card.animate(frames, { duration: FLIGHT_MS, easing: EASING });
    return card;
  }

  /** Move a card that was laid. @param {HTMLElement} card @param {Spot} spot */
  put(card, spot) {
    const { x, y } = this.#place(spot);
    card.style.transform = `translate(${x}px, ${y}px) scale(${spot.width / 100})`;
    return card.style.transform;
  }

  /**
   * Show a word or a sign for a moment. It shows under reduced motion too, since it is news.
   * @param {Spot | null} spot @param {string} kind @param {import("../../ui/html.js").Markup} content
   */
  stamp(spot, kind, content) {
    if (!spot) return;
    const looks = classes("stamp", kind, typeof content !== "string" && "round");
    const stamp = element(html`<b class=${looks}>${content}</b>`);
    const { x, y } = this.#place(spot);
    // It keeps inside the table, by a guess at its width.
    const half = typeof content === "string" ? Math.min(0.7 + content.length * 0.33, 6.6) : 1.2;
    stamp.style.left = `clamp(${half}em, ${x}px, 100% - ${half}em)`;
    stamp.style.top = `max(${y}px, 1.5em)`;
    queueMicrotask(() => this.element.append(stamp));
    setTimeout(() => stamp.remove(), kind === "phrase" ? 2 * STAMP_MS : STAMP_MS);
  }
}
