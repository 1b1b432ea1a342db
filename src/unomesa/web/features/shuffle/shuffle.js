// The algorithm of docs/shuffles.md, written a second time so that a device need not take the
// server's word for it.

import { sha256 } from "./sha256.js";

/** @import { Reveal } from "../../session/wire.js" */

const WORDS = 2 ** 32;
const RANKS = [..."0123456789SR", "+2", "", "+4"];

/** The commitment to a secret. @param {string} secret */
export function commit(secret) {
  const bytes = Uint8Array.from(secret.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
  return Array.from(sha256(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Text that sorts as cards do. One with two faces goes by the first, then the other. @param {string} card */
const sortKey = (card) =>
  card
    .split("/")
    .map((face) => {
      const rank = face.slice(1);
      const place = RANKS.includes(rank) ? RANKS.indexOf(rank) : RANKS.length + rank.length;
      return `${"RGBYW".indexOf(face[0])}${10 + place}${rank}`;
    })
    .join();

/**
 * The order, top first, that the round's shuffle `number` gives these cards, however they lay.
 * @type {(fair: Reveal, number: number, cards: string[]) => string[]}
 */
export function shuffled(fair, number, cards) {
  const pile = [...cards].sort((one, other) => (sortKey(one) < sortKey(other) ? -1 : 1));
  const stream = words(fair, number);
  for (let last = pile.length - 1; last > 0; last--) {
    const other = below(last + 1, stream);
    [pile[last], pile[other]] = [pile[other], pile[last]];
  }
  return pile;
}

/**
 * @param {Reveal} fair
 * @param {number} number
 * @returns {Generator<number, never>}
 */
function* words(fair, number) {
  const parts = [
    "unomesa-shuffle-1",
    fair.secret,
    ...fair.contributions.map((part) => part ?? "-"),
  ];
  const message = new Uint8Array(40);
  const counters = new DataView(message.buffer, 32);
  message.set(sha256(new TextEncoder().encode(parts.join(" "))));
  counters.setUint32(0, number);
  for (let block = 0; ; block++) {
    counters.setUint32(4, block);
    const digest = new DataView(sha256(message).buffer);
    for (let offset = 0; offset < 32; offset += 4) yield digest.getUint32(offset);
  }
}

/** @type {(limit: number, stream: Generator<number, never>) => number} */
function below(limit, stream) {
  const usable = WORDS - (WORDS % limit);
  for (;;) {
    const word = stream.next().value;
    if (word < usable) return word % limit;
  }
}
