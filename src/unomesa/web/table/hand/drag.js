// Dragging or flicking a card to the pile, and one from the pile to the hand. A copy follows the
// finger, so nothing changes until it is let go. In a hand that scrolls, the browser takes over
// any touch that sets off up or down, which ends here as a drag given up.

import { arrive, spotOf } from "../effects/motion.js";

/** @import { Overlay, Spot } from "../effects/motion.js" */
/**
 * @typedef {object} Grip
 * @property {HTMLElement} source A held card's button, or the draw pile.
 * @property {PointerEvent} start
 * @property {PointerEvent[]} trail The latest positions, the oldest first.
 * @property {{card: HTMLElement, from: Spot, to: Spot}} [copy] Once it has moved.
 */

export const SLIP_PX = 12; // a tap may wander this far
const FAR = 1; // card widths from where it lay
const FLICK = { far: 0.4, pxPerMs: 0.5, overMs: 100 };

export class Drag {
  /** @type {Grip | null} */
  #grip = null;
  #dragged = false;
  #overlay;
  #drop;

  /**
   * @param {Overlay} overlay
   * @param {(source: HTMLElement, at: Spot) => boolean} drop False if the card has to go back.
   */
  constructor(overlay, drop) {
    this.#overlay = overlay;
    this.#drop = drop;
  }

  /** @param {HTMLElement} table @param {AbortSignal} signal */
  listen(table, signal) {
    const mine = (/** @type {PointerEvent} */ { pointerId }) =>
      pointerId === this.#grip?.start.pointerId;
    /** @type {Record<string, (event: any) => unknown>} */
    const listeners = {
      pointerdown: (event) => this.#take(event),
      // A mouse may have been let go outside the table.
      pointermove: (event) =>
        mine(event) && (event.buttons ? this.#follow(table, event) : this.cancel()),
      pointerup: (event) => mine(event) && this.#letGo(event),
      pointercancel: (event) => mine(event) && this.cancel(),
      // A mouse ends every drag with a click.
      click: (event) => this.#dragged && event.detail && event.stopImmediatePropagation(),
    };
    for (const [type, listener] of Object.entries(listeners)) {
      table.addEventListener(type, listener, { signal, capture: true });
    }
  }

  /** Give up a card that has left the hand meanwhile. */
  check() {
    if (!this.#grip?.source.isConnected) this.cancel();
  }

  cancel() {
    this.#end(() => false);
  }

  /** @param {PointerEvent} start */
  #take(start) {
    if (!start.isPrimary || start.button) return;
    this.cancel();
    this.#dragged = false;
    const source = /** @type {Element} */ (start.target).closest(".held button, .deck:enabled");
    if (source instanceof HTMLElement) this.#grip = { source, start, trail: [start] };
  }

  /** @param {HTMLElement} table @param {PointerEvent} event */
  #follow(table, event) {
    const grip = /** @type {Grip} */ (this.#grip);
    const [x, y] = [event.clientX - grip.start.clientX, event.clientY - grip.start.clientY];
    grip.trail = [...grip.trail.slice(-20), event];
    const face = /** @type {Element} */ (grip.source.firstElementChild);
    const from = !grip.copy && Math.hypot(x, y) > SLIP_PX && spotOf(face);
    if (from) {
      grip.copy = { card: this.#overlay.lay(face, from, from), from, to: from };
      grip.source.classList.add("dragged");
      table.setPointerCapture(event.pointerId);
      this.#dragged = true;
    }
    if (!grip.copy) return;
    const { copy } = grip;
    copy.to = { ...copy.from, x: copy.from.x + x, y: copy.from.y + y };
    this.#overlay.put(copy.card, copy.to);
    copy.card.classList.toggle("going", progress(grip, event) > FAR);
  }

  /** @param {PointerEvent} event */
  #letGo(event) {
    this.#end((grip, at) => {
      const since = grip.trail.find((one) => event.timeStamp - one.timeStamp < FLICK.overMs);
      const gone = progress(grip, event);
      const lately = since ? (gone - progress(grip, since)) * at.width : 0;
      const fast = since && lately > FLICK.pxPerMs * (event.timeStamp - since.timeStamp);
      return gone > (fast ? FLICK.far : FAR) && this.#drop(grip.source, at);
    });
  }

  /** @param {(grip: Grip, at: Spot) => boolean} goes */
  #end(goes) {
    const grip = this.#grip;
    this.#grip = null;
    if (!grip?.copy) return;
    const { source, copy } = grip;
    if (!goes(grip, copy.to)) arrive(source.firstElementChild, copy.to, 0);
    source.classList.remove("dragged");
    copy.card.remove();
  }
}

/**
 * How far a card has come, in its own widths: up from the hand, or down from the pile.
 * @param {Grip} grip @param {PointerEvent} event
 */
function progress({ source, start, copy }, { clientY }) {
  const way = source.matches(".deck") ? 1 : -1;
  return ((clientY - start.clientY) * way) / (copy?.from.width ?? 1);
}
