// <uno-table>: a round in play, drawn from the server's state alone.
//
// Give it `send`, then `show` each state. It raises the events "menu", "hint", "react" (with
// `detail.reaction`) and "seat" (with `detail.seat`).

import { prefs } from "../session/prefs.js";
import { ignoreSecondTap } from "../ui/taps.js";
import { call } from "./attention.js";
import { Clock } from "./clock.js";
import { Controls } from "./controls.js";
import { perform } from "./effects.js";
import { box } from "./elements.js";
import { fit } from "./fit.js";
import { Hand } from "./hand.js";
import { listenForKeys } from "./input.js";
import { showLeaders } from "./leaders.js";
import { Overlay, shake, spotOf } from "./motion.js";
import { Moves } from "./moves.js";
import { Piles } from "./piles.js";
import { decision, hasAid, onTurn, ownSeat } from "./scene.js";
import { Seats } from "./seats.js";
import { play } from "./sound.js";
import { Talk } from "./talk.js";
import { swapSeat, Trays } from "./trays.js";

/** @import { State, TableEvent } from "../session/wire.js" */
/** @import { Stage } from "./effects.js" */
/** @import { Mode, Scene } from "./scene.js" */

export class UnoTable extends HTMLElement {
  /** @type {(move: string) => Promise<unknown>} Rejects with an error whose message says why. */
  send = async () => {};

  /** @type {Mode} */
  #mode = "seat";
  /** @type {Scene | null} */
  #scene = null;
  /** @type {{text?: string, move?: string | null}} */
  #advice = {};
  #connected = new AbortController();

  #moves = new Moves({
    send: (move) => {
      ignoreSecondTap();
      this.#talk.note(null);
      this.#trays.dismiss();
      return this.send(move);
    },
    changed: () => this.#draw(),
    refuse: (sentence, key) => {
      this.#talk.note(sentence);
      shake(this.#hand.button(key ?? ""));
      play("no");
    },
  });
  #hand = new Hand((key) => this.#moves.pick(key));
  #seats = new Seats((seat) => this.#tapSeat(seat));
  #piles = new Piles(() => this.#moves.move("draw"));
  #talk = new Talk();
  #clock = new Clock();
  #overlay = new Overlay();

  #leaders = box("ol", "leaders");
  #trays = new Trays(() => this.#draw());
  #arena = box("div", "arena", box("div", "felt"), this.#seats.element, this.#piles.element);
  #controls = new Controls(this.#moves, {
    menu: () => this.#raise("menu"),
    hint: () => this.#raise("hint"),
    react: () => {
      this.#moves.cancel();
      this.#trays.offerReactions((reaction) => this.#raise("react", { reaction }));
    },
  });

  /** "hand" leaves the seats to a shared screen, and "tv" is that screen. */
  get mode() {
    return this.#mode;
  }

  set mode(mode) {
    if (mode === this.#mode) return;
    this.#mode = mode;
    this.#draw();
  }

  connectedCallback() {
    this.replaceChildren(
      this.#controls.bar,
      this.#arena,
      this.#leaders,
      this.#talk.feed,
      this.#talk.element,
      this.#hand.element,
      this.#trays.element,
      box("div", "dock own", this.#seats.own, this.#controls.catching),
      this.#controls.acts,
      this.#overlay.element,
    );
    this.#connected = new AbortController();
    this.#listen(this.#connected.signal);
    this.#draw();
  }

  disconnectedCallback() {
    this.#connected.abort();
    // A match can end in the middle of a turn.
    this.#clock.stop();
    call(false);
  }

  /** Draw a state, and act out its events. @param {State} state */
  show(state) {
    if (!state.view) return;
    const [before, scene] = [this.#scene, /** @type {Scene} */ (state)];
    const events = scene.recap || scene.seq === before?.seq ? [] : scene.events;
    const moved = !before || decision(before) !== decision(scene);
    const lost = this.#hand.leaving(scene);

    this.#scene = scene;
    if (moved) this.coach(null);
    if (moved && onTurn(scene)) this.#talk.newTurn();
    this.#moves.see(scene);
    if (scene.view.seat !== before?.view.seat) {
      // The device has changed hands, and these may speak of the last player's cards.
      this.#trays.dismiss();
      this.#talk.note(null);
    }
    const challenge = events.find(({ type, hand }) => type === "challenged" && hand);
    if (challenge) this.#trays.reveal(scene, challenge);
    this.#talk.hear(scene, events);
    const { landed, gained } = this.#drawScene(scene, events);
    this.#clock.show(scene, this.#seats.at(scene.view.turn ?? -1));
    call(onTurn(scene));
    if (events.length) this.#perform(scene, events, { landed, gained, lost });
  }

  /**
   * Show advice, and light up the move, until the decision has gone by; null takes it away.
   * @param {{text: string, move?: string | null} | null} advice
   */
  coach(advice) {
    this.#advice = advice ?? {};
    this.#talk.advise(advice?.text);
    if (advice) this.#draw();
  }

  /** Show a sentence for as long as it takes to read. @param {string} text */
  note(text) {
    this.#talk.note(text);
  }

  #draw() {
    if (this.#scene) this.#drawScene(this.#scene, []);
  }

  /** @param {Scene} scene @param {TableEvent[]} events */
  #drawScene(scene, events) {
    const moves = this.#moves;
    const advised = this.#advice.move ?? undefined;
    const hadFocus = this.contains(document.activeElement);
    this.dataset.mode = this.#mode;
    this.classList.toggle("watching", ownSeat(scene) === null);
    this.classList.toggle("your-turn", onTurn(scene));
    if (moves.sending) this.setAttribute("aria-busy", "true");
    else this.removeAttribute("aria-busy");

    const targets = moves.draft?.kind === "swap" ? moves.draft.options.map(swapSeat) : [];
    this.#seats.show(scene, targets);
    if (ownSeat(scene) === null) showLeaders(this.#leaders, scene);
    const landed = this.#piles.show(scene, events, advised === "draw");
    const gained = this.#hand.show(scene, moves, advised);
    this.#talk.prompt(scene, moves.draft);
    this.#trays.show(scene, moves, advised);
    this.#controls.show(scene, this.#mode, advised);
    this.#fit();
    // The keyboard goes back to the hand when the button it was on has gone.
    if (hadFocus && !this.contains(document.activeElement)) this.#hand.focus();
    return { landed, gained };
  }

  #fit() {
    if (!this.#scene) return;
    const parts = { arena: this.#arena, hand: this.#hand, seats: this.#seats };
    fit(this, parts, { mode: this.#mode, large: hasAid(this.#scene, "large_cards") });
  }

  /**
   * @param {Scene} scene
   * @param {TableEvent[]} events
   * @param {Pick<Stage, "landed" | "gained" | "lost">} changes
   */
  #perform(scene, events, changes) {
    perform(scene, events, {
      ...changes,
      overlay: this.#overlay,
      seat: (seat) => spotOf(this.#seats.at(seat ?? -1)?.querySelector(".avatar"), 0.6),
      hand: this.#hand.middle,
      held: this.#hand.faces,
      deck: this.#piles.deck,
      discards: this.#piles.discards,
    });
  }

  /** @param {AbortSignal} signal */
  #listen(signal) {
    const moves = this.#moves;
    const letters = {
      draw: () => moves.move("draw"),
      pass: () => moves.move("pass"),
      challenge: () => moves.move("challenge"),
      play: () => moves.confirm(),
      uno: () => moves.uno(),
      catch: () => moves.catchAnyone(),
      hint: () => this.#scene?.can.hint && this.#raise("hint"),
    };
    const back = () => (moves.draft ? moves.cancel() : this.#trays.dismiss());
    const active = () => this.#scene !== null && ownSeat(this.#scene) !== null;
    listenForKeys(this, { active, letters, back, arrow: () => this.#hand.focus() }, signal);

    const tapOutside = (/** @type {Event} */ { target }) => {
      if (!(target instanceof Element)) return;
      if (!target.closest(".tray, [data-key=react]")) this.#trays.dismiss();
      if (moves.draft && !target.closest(".tray, button, .target")) moves.cancel();
    };
    this.addEventListener("click", tapOutside, { signal, capture: true });

    // The next frame, because fitting changes sizes that an observer may be watching.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));
    observer.observe(this);
    signal.addEventListener("abort", () => observer.disconnect());
    for (const key of /** @type {const} */ (["sound", "reactions", "language"])) {
      const stop = prefs.watch(key, () => this.#draw());
      signal.addEventListener("abort", stop);
    }
  }

  /** @param {number} seat */
  #tapSeat(seat) {
    if (!this.#moves.aim(seat)) this.#raise("seat", { seat });
  }

  /** @param {string} type @param {object} [detail] */
  #raise(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
  }
}
