// A decision with one answer makes itself, after the delay that the state gives.

import { prefs } from "../../session/prefs.js";
import { decision } from "../scene.js";

export class Forced {
  #timer = 0;
  #awaited = "";

  /** @param {(move: string) => void} make */
  constructor(make) {
    this.make = make;
  }

  /** @param {import("../scene.js").Scene} scene */
  see(scene) {
    const forced = prefs.get("autoMoves") && scene.forced;
    if (forced && decision(scene) === this.#awaited) return;
    this.stop();
    if (!forced) return;
    this.#awaited = decision(scene);
    this.#timer = setTimeout(() => {
      this.stop();
      this.make(forced.move);
    }, forced.seconds * 1000);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#awaited = "";
  }
}
