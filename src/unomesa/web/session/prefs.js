// This device's preferences. Help that the others can see is also the seat's, on the server.

import { recall, remember } from "./storage.js";

const DEFAULTS = {
  name: "",
  look: [-1, 0], // the face and its colour, once they are chosen
  aids: /** @type {import("./wire.js").Seated["aids"]} */ ([]),
  broughtTo: /** @type {string[]} */ ([]), // the seats that have been given those two
  language: "", // the browser's, until one is chosen
  address: "", // the one of this computer's that invitations carry; the server's best, until chosen
  sound: true,
  vibration: true,
  reactions: true,
  voice: false,
  autoMoves: true, // a decision with one answer makes itself
  twoTaps: false, // the first lifts a card
  child: false, // whether the voice and the two taps were last set for a small child
  byNumber: false, // the order of a hand, and otherwise by colour
  // What “Play against bots” deals. `name` is that of the family's own rules, if they are those.
  myMatch: {
    opponents: 3,
    level: "normal",
    rules: /** @type {import("./wire.js").State["rules"]} */ ({ preset: "family", rounds: 3 }),
    name: "",
  },
  felt: "", // earned on the ladder, as is
  back: "", // the cards' back
  editionsMet: /** @type {string[]} */ ([]),
  handOnlyAt: "", // the table that a shared screen is showing
};

/** @typedef {typeof DEFAULTS} Prefs */

const changes = new EventTarget();

export const prefs = {
  /**
   * @template {keyof Prefs} Key
   * @param {Key} key
   * @returns {Prefs[Key]}
   */
  get: (key) => recall(key, DEFAULTS[key]),

  /**
   * @template {keyof Prefs} Key
   * @param {Key} key
   * @param {Prefs[Key]} value
   */
  set(key, value) {
    remember(key, value);
    changes.dispatchEvent(new Event(key));
  },

  /**
   * Call `listener` at each change; the function returned stops that.
   * @param {keyof Prefs} key
   * @param {() => void} listener
   */
  watch(key, listener) {
    changes.addEventListener(key, listener);
    return () => changes.removeEventListener(key, listener);
  },
};
