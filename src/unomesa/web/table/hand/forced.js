// A decision with one answer makes itself: a pass, or a penalty that nothing answers.

import { prefs } from "../../session/prefs.js";
import { decision, onTurn } from "../scene.js";

/** @import { Scene } from "../scene.js" */

// Mostly quick and sometimes slow, as a person is: 0.8 s on average.
const SOONEST_MS = 450;
const SPREAD_MS = 1050;
const JUMP_IN_MS = 2200;

/** The pile is still tapped for a plain draw. @param {Scene} scene */
function forcedMove(scene) {
  const { view, legal_moves, rules, can } = scene;
  // The move would end the moment to catch, which is not the device's to end.
  const catching = view.exposed.length > 0 && rules.catch_window !== "open";
  if (!prefs.get("autoMoves") || !onTurn(scene) || catching || can.back) return null;
  const moves = `${legal_moves.filter((move) => !/^(uno|catch)/.test(move))}`;
  return moves === "pass" || (moves === "draw" && view.penalty) ? moves : null;
}

export class Forced {
  #timer = 0;
  #awaited = "";

  /** @param {(move: string) => void} make */
  constructor(make) {
    this.make = make;
  }

  /** @param {Scene} scene */
  see(scene) {
    const move = forcedMove(scene);
    if (move && decision(scene) === this.#awaited) return;
    this.stop();
    if (!move) return;
    this.#awaited = decision(scene);
    const delay = SOONEST_MS + SPREAD_MS * Math.random() ** 2;
    const make = () => {
      this.stop();
      this.make(move);
    };
    this.#timer = setTimeout(make, delay + (scene.view.jump_in_open ? JUMP_IN_MS : 0));
  }

  stop() {
    clearTimeout(this.#timer);
    this.#awaited = "";
  }
}
