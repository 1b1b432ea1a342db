// A play that is not whole yet. Nothing is sent until it is, so giving it up costs nothing.

import { cardOf, keysOf, namedColor, playsOf } from "../scene.js";

/** @import { Tail } from "../../session/wire.js" */
/** @import { Scene } from "../scene.js" */

/** @param {Tail} tail @param {string[]} added */
function allows({ cards, ordered, most }, added) {
  const fits = ordered
    ? added.every((card, place) => card === cards[place])
    : keysOf([...added].sort()).every((key) => keysOf([...cards].sort()).includes(key));
  return fits && added.length <= most;
}

export class Draft {
  /**
   * What is left to choose about a playable card, or null if it can go as it is.
   * @param {Scene} scene @param {string} key
   */
  static of(scene, key) {
    const card = cardOf(key);
    const plays = playsOf(scene, card);
    const tails = scene.view.tails?.[scene.view.hand.indexOf(card)] ?? [];
    return plays.length > 1 || (plays.length && tails.length) ? new Draft(key, plays, tails) : null;
  }

  /**
   * @param {string} key @param {string[]} plays Whole moves, one for each colour or seat.
   * @param {Tail[]} tails The ways in which more cards may follow.
   */
  constructor(key, plays, tails) {
    this.keys = [key];
    this.options = plays;
    this.tails = tails;
    this.offer = JSON.stringify([plays, tails]);
  }

  /** What is asked next. A card that needs both takes its colour before its seat. */
  get kind() {
    if (this.options.length === 1) return "several";
    return new Set(this.options.map(namedColor)).size > 1 ? "color" : "swap";
  }

  /** The cards picked so far, in order. */
  get move() {
    return `play ${this.keys.map(cardOf).join(" ")}`;
  }

  /** Take this move's colour. True if a seat is still to be chosen. @param {string} move */
  narrow(move) {
    const alike = this.options.filter((other) => namedColor(other) === namedColor(move));
    const more = this.kind === "color" && alike.length > 1;
    if (more) this.options = alike;
    return more;
  }

  /** Whether this card may be added. @param {string} key */
  admits(key) {
    return !this.keys.includes(key) && this.#allows([...this.keys, key]);
  }

  /** Put a card back, and any that could only follow it. @param {string} key */
  drop(key) {
    this.keys = this.keys.filter((other) => other !== key);
    while (!this.#allows(this.keys)) this.keys.pop();
  }

  /** Whether the same choice is still open, after someone else's move. @param {Scene} scene */
  survives(scene) {
    const held = keysOf(scene.view.hand);
    const same = Draft.of(scene, this.keys[0])?.offer === this.offer;
    return same && this.keys.every((key) => held.includes(key));
  }

  /** @param {string[]} keys */
  #allows([, ...added]) {
    return !added.length || this.tails.some((tail) => allows(tail, added.map(cardOf)));
  }
}
