// What each event looks and sounds like.

import { icon } from "../../art/icons.js";
import { t } from "../../session/i18n.js";
import { prefs } from "../../session/prefs.js";
import { arrive, FLIGHT_MS, spotOf, turnOver } from "./motion.js";
import { REACTIONS } from "./reactions.js";
import { play } from "./sound.js";

/** @import { TableEvent } from "../../session/wire.js" */
/** @import { Overlay, Spot } from "./motion.js" */
/** @import { Scene } from "../scene.js" */
/**
 * @typedef {object} Stage Where things are, once the new scene is drawn.
 * @property {Overlay} overlay
 * @property {(seat: number | null) => Spot | null} seat
 * @property {(seat: number, mood: import("../../art/avatar.js").Mood) => void} feel
 * @property {Spot | null} hand
 * @property {Element} deck
 * @property {Element} discards
 * @property {Map<TableEvent, Element[]>} landed The discards that each event put down.
 * @property {Element[]} gained The held cards that are new.
 * @property {Element[]} held
 * @property {Map<string, Spot | null>} lost Where each card that has left the hand was.
 * @property {Spot | null} dropped Where a card dragged from the pile was let go.
 */

const MOST_THROWN = 6;
const MOST_IN_THE_AIR = 18;
const STAGGER_MS = 80;
const SWAP_MS = 900;

/** @param {Scene} scene @param {TableEvent[]} events @param {Stage} stage */
export function perform({ view }, events, stage) {
  const { overlay } = stage;
  const [deck, discards] = [spotOf(stage.deck), spotOf(stage.discards)];
  const cardsOf = (/** @type {number} */ seat) =>
    seat === view.seat ? stage.hand : stage.seat(seat);
  let wait = 0;

  /** @param {Element[]} cards @param {Spot | null} from */
  function take(cards, from) {
    const stagger = Math.min(STAGGER_MS, 600 / cards.length);
    for (const [i, card] of cards.entries()) arrive(card, from, wait + i * stagger);
  }

  /** @param {Spot | null} from @param {number} seat @param {number} count */
  function give(from, seat, count, duration = FLIGHT_MS) {
    for (let i = 0; i < Math.min(count, MOST_THROWN); i++) {
      overlay.throw(from, cardsOf(seat), wait + i * STAGGER_MS, duration);
    }
  }

  /** @param {number[][]} routes From seat, to seat. @param {number[]} counts */
  function moveHands(routes, counts) {
    play("shuffle", wait);
    for (const [from, to] of routes)
      give(cardsOf(from), to, Math.min(counts[to], MOST_IN_THE_AIR / routes.length), SWAP_MS);
    wait += SWAP_MS / 2;
    if (routes.some(([, to]) => to === view.seat)) take(stage.held, stage.hand);
  }

  /** @param {number} seat */
  function shoutUno(seat) {
    overlay.stamp(stage.seat(seat), "shout", t("table.uno"));
    play("uno", wait);
  }

  /** @type {Record<string, (event: TableEvent) => void>} */
  const effects = {
    dealt({ counts }) {
      play("shuffle");
      take(stage.held, deck);
      for (const [seat, count] of counts.entries()) {
        if (seat !== view.seat) give(deck, seat, Math.min(count, MOST_IN_THE_AIR / counts.length));
      }
      wait += FLIGHT_MS;
    },
    turned_up: (event) => take(stage.landed.get(event) ?? [], deck),
    covered: (event) => effects.turned_up(event),
    played(event) {
      const { seat, cards, uno, jumped_in } = event;
      for (const [i, card] of (stage.landed.get(event) ?? []).entries()) {
        const from = (seat === view.seat && stage.lost.get(cards[i])) || cardsOf(seat);
        arrive(card, from, wait + i * 2 * STAGGER_MS);
      }
      wait += FLIGHT_MS / 2;
      play("card", wait);
      if (uno) shoutUno(seat);
      else if (jumped_in) overlay.stamp(stage.seat(seat), "word", t("table.jumped_in"));
    },
    drew({ seat, count, reason }) {
      if (seat === view.seat) take(stage.gained, stage.dropped ?? deck);
      else give(deck, seat, count);
      play(reason === "turn" ? "card" : "ouch", wait);
      if (reason !== "turn" && reason !== "caught")
        overlay.stamp(stage.seat(seat), "blow", `+${count}`);
    },
    skipped({ seat }) {
      overlay.stamp(stage.seat(seat), "blow", icon("skip"));
      stage.feel(seat, "sad");
      play("no", wait);
    },
    reversed() {
      overlay.stamp(discards, "sign", icon("swap"));
      play("turnabout", wait);
    },
    said_uno: ({ seat }) => shoutUno(seat),
    caught: ({ seat }) => overlay.stamp(stage.seat(seat), "blow", t("table.caught")),
    hands_swapped({ seat, other, counts }) {
      for (const each of [seat, other]) overlay.stamp(stage.seat(each), "sign", icon("swap"));
      moveHands(
        [
          [seat, other],
          [other, seat],
        ],
        counts,
      );
    },
    hands_passed({ direction, counts }) {
      const seats = view.counts.flatMap((_, seat) => (view.out.includes(seat) ? [] : seat));
      moveHands(
        seats.map((seat, i) => [seats.at((i - direction) % seats.length) ?? seat, seat]),
        counts,
      );
    },
    hands_shuffled({ counts }) {
      play("shuffle", wait);
      for (const [seat, count] of counts.entries()) {
        if (count) overlay.throw(cardsOf(seat), discards, wait);
      }
      wait += FLIGHT_MS;
      effects.dealt({ seq: 0, type: "dealt", text: null, counts });
    },
    flipped() {
      for (const card of [...stage.held, stage.deck, stage.discards]) turnOver(card);
    },
    knocked_out({ seat }) {
      for (let i = 0; i < MOST_THROWN; i++) overlay.throw(cardsOf(seat), deck, wait + 600 + i * 50);
    },
    reshuffled({ count }) {
      play("shuffle", wait);
      for (let i = 0; i < Math.min(count, MOST_THROWN); i++)
        overlay.throw(discards, deck, wait + i * 40);
      wait += FLIGHT_MS;
    },
    round_ended({ winner }) {
      overlay.stamp(stage.seat(winner), "sign", icon("crown"));
      play("win", wait);
    },
    reaction({ seat, reaction, text }) {
      if (!prefs.get("reactions")) return;
      const { emoji, mood = "happy" } = REACTIONS[reaction] ?? {};
      overlay.stamp(stage.seat(seat) ?? discards, emoji ? "emoji" : "phrase", emoji ?? text);
      stage.feel(seat, mood);
      play("pop");
    },
  };
  for (const event of events) effects[event.type]?.(event);
}
