// Turns taps and drags into whole moves. It knows no rule: the scene lists what is legal, and says why not.

import { t } from "../../session/i18n.js";
import { prefs } from "../../session/prefs.js";
import { announce } from "../../ui/notices.js";
import { ignoreSecondTap } from "../../ui/taps.js";
import { cardName, cardOf, decision, inCompany, playsOf, suspects, swapSeat } from "../scene.js";
import { speak } from "../speech/voice.js";
import { Draft } from "./draft.js";

/** @import { Scene } from "../scene.js" */
/**
 * @typedef {object} Surface
 * @property {(move: string) => Promise<unknown>} send
 * @property {() => void} changed
 * @property {(sentence: string, key?: string) => void} refuse
 */

export class Moves {
  /** @type {Draft | null} */
  draft = null;
  /** @type {string[] | null} The cards of a turn move that the server has yet to answer. */
  sending = null;
  /** @type {string | null} The card that a first tap has lifted, where it takes two. */
  lifted = null;
  #scene = /** @type {Scene} */ ({});
  #surface;
  /** @type {Set<number | null>} The seats that have called ahead; a device may hold several. */
  #called = new Set();

  /** @param {Surface} surface */
  constructor(surface) {
    this.#surface = surface;
  }

  /** "Uno" will travel with the play that leaves one card. */
  get armed() {
    return this.#called.has(this.#scene.view.seat);
  }

  /** @param {Scene} scene */
  see(scene) {
    const changedHands = scene.view.seat !== this.#scene.view?.seat;
    if (scene.round !== this.#scene.round) this.#called.clear();
    if (this.#scene.view && decision(scene) !== decision(this.#scene)) this.lifted = null;
    if (this.sending && `${scene.view.hand}` !== `${this.#scene.view.hand}`) this.sending = [];
    this.#scene = scene;
    if (changedHands || !this.draft?.survives(scene)) this.draft = null;
    // Pressed while the card was already on its way.
    if (this.armed && scene.legal_moves.includes("uno")) this.uno();
    if (!scene.uno_near) this.#called.delete(scene.view.seat);
  }

  /** A card thrown on the pile takes with it any that were picked. @param {string} key */
  throw(key) {
    if (!this.draft?.keys.includes(key)) this.pick(key, key);
    else this.confirm();
    return Boolean(this.sending?.includes(key));
  }

  /** @param {string} key A held card. */
  pick(key, lifted = this.lifted) {
    const { draft } = this;
    const { view, why_not, prompt } = this.#scene;
    const plays = playsOf(this.#scene, cardOf(key));
    if (this.sending) return;
    this.lifted = null;
    if (draft?.keys[0] === key) this.draft = null;
    else if (draft?.keys.includes(key)) draft.drop(key);
    else if (draft?.admits(key)) draft.keys.push(key);
    else {
      this.draft = Draft.of(this.#scene, key);
      if (!plays.length)
        this.#surface.refuse(why_not[view.hand.indexOf(cardOf(key))] ?? prompt, key);
      else if (!this.draft && prefs.get("twoTaps") && lifted !== key) {
        this.lifted = key;
        speak(inCompany(this.#scene) ? t("table.aloud.lifted") : cardName(cardOf(key), view.side));
      } else if (!this.draft) this.move(plays[0], [key]);
    }
    this.#surface.changed();
  }

  /**
   * A tap on a seat swaps with it, or catches it unless it has backs to show. False if neither.
   * @param {number} seat
   */
  aim(seat) {
    const swap =
      this.draft?.kind === "swap" && this.draft.options.find((move) => swapSeat(move) === seat);
    if (swap) this.move(swap);
    else if (!this.#scene.view.backs && suspects(this.#scene).includes(seat))
      this.#say(`catch ${seat}`);
    else return false;
    return true;
  }

  /** Answer a tray. @param {string} move */
  choose(move) {
    ignoreSecondTap(); // the next tray opens under the finger
    if (this.draft?.narrow(move)) this.#surface.changed();
    else this.move(move);
  }

  confirm() {
    if (this.draft?.kind === "several") this.move(this.draft.move);
  }

  cancel() {
    this.draft = this.lifted = null;
    this.#surface.changed();
  }

  /** Make a turn move, unless one is on its way. @param {string} move */
  async move(move, keys = this.draft?.keys ?? []) {
    if (this.sending) return;
    const isPlay = move.startsWith("play");
    const withUno = isPlay && this.armed; // the room drops it from a play that does not need it
    this.sending = isPlay ? keys : [];
    this.draft = null;
    this.#surface.changed();
    await this.#say(withUno ? `${move} uno` : move);
    this.sending = null;
    this.#surface.changed();
  }

  /** Nothing takes a call back, however often this is pressed. */
  uno() {
    const { view, legal_moves } = this.#scene;
    if (legal_moves.includes("uno")) this.#say("uno");
    else if (this.#scene.uno_near) {
      this.#called.add(view.seat);
      announce(t("table.uno_ready"));
    } else if (view.hand.length > 1) this.#surface.refuse(t("table.uno_too_soon"));
    this.#surface.changed();
  }

  catchAnyone() {
    const { view } = this.#scene;
    const seats = suspects(this.#scene);
    const seat = seats.find((seat) => view.exposed.includes(seat)) ?? seats[0];
    if (seat === undefined) this.#surface.refuse(t("table.nobody_to_catch"));
    else this.#say(`catch ${seat}`);
  }

  /** @param {string} move */
  async #say(move) {
    try {
      await this.#surface.send(move);
    } catch (refusal) {
      this.#surface.refuse(/** @type {Error} */ (refusal).message);
    }
  }
}
