// A play that is not whole yet. Nothing is sent until it is, so giving it up costs nothing.

import { colorOf } from "../art/card.js";
import { cardOf, keysOf, playsOf } from "./scene.js";

/** @import { Scene } from "./scene.js" */

export class Draft {
  /**
   * What is left to choose about a playable card, or null if it can go as it is.
   * @param {Scene} scene @param {string} key
   */
  static of(scene, key) {
    const card = cardOf(key);
    const plays = playsOf(scene, card);
    if (plays.length > 1) return new Draft(colorOf(card) === "W" ? "color" : "swap", key, plays);
    const followers = scene.view.followers[scene.view.hand.indexOf(card)] ?? [];
    return plays.length && followers.length ? new Draft("several", key, followers) : null;
  }

  /**
   * @param {"color" | "swap" | "several"} kind @param {string} key
   * @param {string[]} options Whole moves; for "several", the cards that may follow.
   */
  constructor(kind, key, options) {
    this.kind = kind;
    this.keys = [key];
    this.options = options;
  }

  /** The cards picked so far, in order. */
  get move() {
    return `play ${this.keys.map(cardOf).join(" ")}`;
  }

  /** Whether this card may be added. @param {string} key */
  admits(key) {
    return !this.keys.includes(key) && this.options.includes(cardOf(key));
  }

  /** Whether the same choice is still open, after someone else's move. @param {Scene} scene */
  survives(scene) {
    const held = keysOf(scene.view.hand);
    const again = Draft.of(scene, this.keys[0]);
    return (
      this.keys.every((key) => held.includes(key)) && `${again?.options}` === `${this.options}`
    );
  }
}
