// <uno-table>: a round in play, drawn from the server's state alone.
//
// Give it `send`, then `show` each state. It raises the events "menu", "hint", "moves", "react"
// (with `detail.reaction`) and "seat" (with `detail.seat`).

import { t } from "../session/i18n.js";
import { prefs } from "../session/prefs.js";
import { attempt } from "../ui/controls.js";
import { announce, clearAnnounced } from "../ui/notices.js";
import { ignoreSecondTap } from "../ui/taps.js";
import { signalTurn } from "./effects/attention.js";
import { perform } from "./effects/effects.js";
import { Overlay, painted, shake, spotOf } from "./effects/motion.js";
import { play } from "./effects/sound.js";
import { box } from "./elements.js";
import { Clock } from "./felt/clock.js";
import { showLeaders } from "./felt/leaders.js";
import { Piles } from "./felt/piles.js";
import { Seats } from "./felt/seats.js";
import { fit } from "./fit.js";
import { Controls } from "./hand/controls.js";
import { Drag } from "./hand/drag.js";
import { Forced } from "./hand/forced.js";
import { Hand } from "./hand/hand.js";
import { listenForHolds, listenForKeys } from "./hand/input.js";
import { Moves } from "./hand/moves.js";
import { Talk } from "./hand/talk.js";
import { Trays } from "./hand/trays.js";
import {
  cardOf,
  decision,
  hasAid,
  inCompany,
  keysOf,
  onTurn,
  ownSeat,
  seating,
  suspects,
  swapSeat,
} from "./scene.js";
import { changes, promptAloud, readCounts, readHand, readPile } from "./speech/reading.js";
import { hush, speak } from "./speech/voice.js";

/** @import { State, TableEvent } from "../session/wire.js" */
/** @import { Stage } from "./effects/effects.js" */
/** @import { Spot } from "./effects/motion.js" */
/** @import { Mode, Scene } from "./scene.js" */

const OFF_TURN = ["caught", "said_uno", "drew", "reaction", "notice"];
const DEALING = ["dealt", "turned_up", "covered", "notice"];

/** @type {Promise<typeof import("./effects/moments.js") | null> | undefined} */
let moments;
/** The game works without the animations, so a failure to load them is not reported. */
const loadMoments = () =>
  (moments ??= import("./effects/moments.js")
    .then((loaded) => loaded.ready.then(() => loaded))
    .catch(() => null));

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
  /** @type {Map<string, Element>} One's own cards, which set off before the server answers. */
  #sent = new Map();
  /** @type {Spot | null} Where the card of the move on its way was let go, if it was dragged. */
  #dropped = null;
  /** What the sizes were last worked out for: most moves change none. */
  #fitted = "";
  #covered = false;
  /** A slow phone cannot draw a whole move in one frame, so the seats follow the cards. */
  #seatsFollow = false;
  /** The announcer may still be reading out cards that their holder asked for. */
  #saidInFull = false;

  #moves = new Moves({
    send: (move) => {
      ignoreSecondTap();
      this.#talk.note(null);
      this.#trays.dismiss();
      return this.send(move);
    },
    changed: () => this.#draw(),
    refuse: (sentence, key) => {
      this.note(sentence, t("table.aloud.refused"));
      shake(this.#hand.button(key ?? ""));
      play("no");
    },
  });
  #hand = new Hand((key) => this.#moves.pick(key));
  #seats = new Seats((seat) => this.#tapSeat(seat));
  #piles = new Piles(() => this.#moves.move("draw"));
  #talk = new Talk(() => this.#raise("moves"));
  #forced = new Forced((move) => this.#moves.move(move));
  #clock = new Clock();
  #overlay = new Overlay();
  #drag = new Drag(this.#overlay, ({ dataset: { held } }, at) => {
    if (this.#moves.sending) return false;
    this.#dropped = at;
    if (held) return this.#moves.throw(held);
    this.#moves.move("draw");
    return Boolean(this.#scene?.legal_moves.includes("draw"));
  });

  #leaders = box("ol", "leaders");
  #trays = new Trays(() => this.#draw());
  #felt = box("div", "felt");
  #arena = box("div", "arena", this.#felt, this.#seats.element, this.#piles.element);
  #controls = new Controls(this.#moves, {
    menu: () => this.#raise("menu"),
    hint: () => this.#raise("hint"),
    react: () => {
      this.#moves.cancel();
      attempt(() => this.#trays.offerReactions((reaction) => this.#raise("react", { reaction })));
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
      this.#talk.latest,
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
    this.#forced.stop();
    signalTurn(false);
  }

  /** Draw a state, and act out its events. @param {State} state */
  show(state) {
    if (!state.view) return;
    const [before, scene] = [this.#scene, /** @type {Scene} */ (state)];
    const events = scene.recap || scene.seq === before?.seq ? [] : scene.events;
    const moved = !before || decision(before) !== decision(scene);
    const lost = this.#hand.leaving(scene);
    for (const [card, sent] of this.#sent) lost.set(card, spotOf(sent));

    this.#scene = scene;
    this.#covered = false;
    if (moved) this.coach(null);
    if (moved && onTurn(scene)) this.#talk.note(null);
    this.#moves.see(scene);
    this.#forced.see(scene);
    const challenge = events.find(({ type, hand }) => type === "challenged" && hand);
    if (challenge) this.#trays.reveal(scene, challenge);
    this.#talk.hear(scene, events);
    this.#seatsFollow =
      events.length > 0 && Boolean(before) && seating(before ?? scene) === seating(scene);
    const { landed, gained } = this.#drawScene(scene, events);
    this.#clock.show(scene, this.#seats.at(scene.view.turn ?? -1));
    signalTurn(onTurn(scene));
    if (events.length) this.#perform(scene, events, { landed, gained, lost });
    if (scene.seq !== before?.seq || moved) announce(changes(before, scene, events));
    const turned = onTurn(scene) && moved && events.some(({ type }) => !OFF_TURN.includes(type));
    const prompt = this.#talk.announcePrompt(scene, turned);
    this.#stage(scene, events, prompt);
    const { drawn, hand } = scene.view;
    if (drawn && moved) this.#hand.button(keysOf(hand)[hand.lastIndexOf(drawn)])?.focus();
  }

  /** Until the next `show`, nothing is left or said of the hand: the device is changing hands. */
  cover() {
    if (this.#covered || !this.#scene) return;
    this.coach(null);
    this.#covered = true;
    this.#drag.cancel();
    this.#trays.dismiss();
    this.#talk.note(null);
    this.#talk.feed.replaceChildren();
    clearAnnounced();
    if (this.#saidInFull) hush();
    this.#saidInFull = false;
  }

  /**
   * Stage a big moment, and let the announcer tell it and call the turn.
   * @param {Scene} scene @param {TableEvent[]} events @param {string} prompt
   */
  async #stage(scene, events, prompt) {
    const feel = this.#seats.feel.bind(this.#seats);
    if (this.#seatsFollow) {
      await painted();
      this.#seatsFollow = false;
      this.#drawSeats();
    }
    const loaded = events.some(({ type }) => !DEALING.includes(type)) && (await loadMoments());
    if (events.some(({ moment }) => moment)) await painted();
    const big = loaded ? loaded.stageMoment(scene, events, { arena: this.#arena, feel }) : "";
    speak(big);
    const mine = onTurn(scene) || this.#mode === "tv";
    const afterMoment = Boolean(big || this.#arena.querySelector(".moment"));
    if (mine && prompt) speak(promptAloud(scene), afterMoment);
  }

  /**
   * Show advice, and light up the move, until the next move; null takes it away.
   * @param {{text: string, move?: string | null} | null} advice
   */
  coach(advice) {
    if (this.#covered) return;
    if (advice && advice.text !== this.#advice.text) this.#say(advice.text, t("table.aloud.hint"));
    this.#advice = advice ?? {};
    this.#talk.advise(advice?.text);
    if (advice) this.#draw();
  }

  /**
   * Show a sentence for as long as it takes to read.
   * @param {string} text @param {string} overheard What the announcer says instead, in company.
   */
  note(text, overheard) {
    if (this.#covered) return;
    this.#talk.note(text);
    this.#say(text, overheard);
  }

  /** @param {string} text @param {string} overheard */
  #say(text, overheard) {
    speak(this.#scene && inCompany(this.#scene) ? overheard : text);
  }

  /** What the holder has asked to be told is said in full. @param {string} text */
  #answer(text) {
    this.note(text, text);
    this.#saidInFull = true;
  }

  #draw() {
    if (this.#scene) this.#drawScene(this.#scene, []);
  }

  /** @param {Scene} scene @param {TableEvent[]} events */
  #drawScene(scene, events) {
    const moves = this.#moves;
    const advised = this.#advice.move ?? undefined;
    const hadFocus = this.contains(document.activeElement);
    if (this.dataset.mode !== this.#mode) this.dataset.mode = this.#mode;
    if (scene.view.side && scene.view.side !== this.dataset.side)
      this.dataset.side = scene.view.side;
    this.classList.toggle("watching", ownSeat(scene) === null);
    this.classList.toggle("your-turn", onTurn(scene));
    this.classList.toggle("catching", suspects(scene).length > 0);
    if (moves.sending) this.setAttribute("aria-busy", "true");
    else this.removeAttribute("aria-busy");

    if (!this.#seatsFollow) this.#drawSeats();
    const landed = this.#piles.show(scene, events, advised === "draw");
    const gained = this.#hand.show(scene, moves, advised);
    this.#talk.prompt(scene, moves.draft);
    this.#trays.show(scene, moves, advised);
    this.#controls.show(scene, this.#mode, advised);
    const { hand, side } = scene.view;
    const large = hasAid(scene, "large_cards");
    const fitted = JSON.stringify([
      this.#mode,
      large,
      seating(scene),
      hand,
      prefs.get("byNumber"),
      side,
      scene.rules,
    ]);
    if (fitted !== this.#fitted) this.#fit();
    this.#fitted = fitted;
    this.#showSent();
    this.#drag.check();
    // The keyboard goes back to the hand when the button it was on has gone.
    if (hadFocus && !this.contains(document.activeElement)) this.#hand.focus();
    return { landed, gained };
  }

  #drawSeats() {
    const [scene, { draft }] = [this.#scene, this.#moves];
    if (!scene) return;
    this.#seats.show(scene, draft?.kind === "swap" ? draft.options.map(swapSeat) : []);
    if (ownSeat(scene) === null) showLeaders(this.#leaders, scene);
  }

  #showSent() {
    if (!this.#moves.sending) this.#dropped = null;
    const keys = this.#moves.sending ?? [];
    if (keys.length && this.#sent.size) return;
    for (const sent of this.#sent.values()) sent.remove();
    this.#sent.clear();
    for (const key of keys) {
      const face = this.#hand.button(key)?.firstElementChild;
      const from = this.#dropped ?? spotOf(face);
      const to = spotOf(this.#piles.discards);
      const card = cardOf(key);
      if (!face || !from || !to || this.#sent.has(card)) continue;
      this.#sent.set(card, this.#overlay.lay(face, from, to));
    }
  }

  /** @param {string} card */
  async #explain(card) {
    const { cardHelp } = await import("./hand/card-help.js");
    const scene = this.#scene;
    const help = scene && (await cardHelp(scene, card));
    if (help && scene.view.seat === this.#scene?.view.seat) this.#answer(help);
  }

  #fit() {
    if (!this.#scene) return;
    const parts = {
      arena: this.#arena,
      felt: this.#felt,
      piles: this.#piles.element,
      hand: this.#hand,
      seats: this.#seats,
    };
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
      dropped: this.#dropped,
      seat: (seat) => spotOf(this.#seats.at(seat ?? -1)?.querySelector(".avatar"), 0.6),
      feel: (seat, mood) => this.#seats.feel(seat, mood),
      hand: this.#hand.middle,
      held: this.#hand.faces,
      deck: this.#piles.deck,
      discards: this.#piles.discards,
    });
  }

  /** @param {AbortSignal} signal */
  #listen(signal) {
    const moves = this.#moves;
    /** @param {(scene: Scene) => string} words */
    const read = (words) => () => this.#scene && this.#answer(words(this.#scene));
    const explain = (/** @type {string} */ card) => attempt(() => this.#explain(card));
    const letters = {
      hand: read(readHand),
      pile: read(readPile),
      counts: read(readCounts),
      moves: () => this.#raise("moves"),
      card: () =>
        explain(document.activeElement?.getAttribute("data-card") ?? this.#scene?.view.top ?? ""),
      draw: () => moves.move("draw"),
      pass: () => moves.move("pass"),
      challenge: () => moves.move("challenge"),
      play: () => moves.confirm(),
      uno: () => moves.uno(),
      catch: () => moves.catchAnyone(),
      hint: () => this.#scene?.can.hint && this.#raise("hint"),
    };
    const back = () => (moves.draft || moves.lifted ? moves.cancel() : this.#trays.dismiss());
    const active = () => !this.#covered && (this.#scene?.view.seat ?? null) !== null;
    this.#drag.listen(this, signal);
    listenForHolds(this, explain, signal);
    listenForKeys(this, { active, letters, back, arrow: () => this.#hand.focus() }, signal);

    const tapOutside = (/** @type {Event} */ { target }) => {
      if (!(target instanceof Element)) return;
      this.#arena.querySelector(".moment:not([data-kind=verdict])")?.remove();
      if (!target.closest(".tray, [data-key=react]")) this.#trays.dismiss();
      if ((moves.draft || moves.lifted) && !target.closest(".tray, button, .target"))
        moves.cancel();
    };
    this.addEventListener("click", tapOutside, { signal, capture: true });

    // The next frame, because fitting changes sizes that an observer may be watching.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));
    observer.observe(this);
    signal.addEventListener("abort", () => observer.disconnect());
    for (const key of /** @type {const} */ (["sound", "reactions", "language", "byNumber"])) {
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
