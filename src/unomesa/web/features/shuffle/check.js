// Holding a finished round to what this device witnessed. The server has no say in the answer.

import { commit, shuffled } from "./shuffle.js";

/** @import { ShuffleReceipt } from "../../session/receipts.js" */
/** @import { OpenedShuffles, RuleOptions } from "../../session/wire.js" */

/**
 * Each is true or false, or null where this device has nothing to go on.
 * @typedef {Partial<Record<"promise" | "part" | "shuffles" | "cards", boolean | null>>} Findings
 */

/**
 * @param {OpenedShuffles} round
 * @param {Pick<RuleOptions, "decks" | "two_decks_from">} published by the server before the deal
 * @param {ShuffleReceipt | undefined} receipt
 * @param {boolean} [seated] whether the device's player had a seat in that round
 * @returns {Findings}
 */
export function check(round, { decks, two_decks_from }, receipt, seated = true) {
  const commitment = commit(round.fair.secret);
  const kept = [round.fair, receipt ?? round.fair].every((seen) => seen.commitment === commitment);
  const promise = kept && (receipt?.early ?? null);
  const shuffles = decks.some((deck, place) => follows(round, deck, two_decks_from[place]));
  // Whatever an onlooker added is left out of the shuffle, and they have no cards.
  if (receipt?.early && !receipt.dealt && !seated) return { promise, shuffles };
  const part = receipt ? hasPart(round, receipt) : null;
  return { promise, part, shuffles, cards: receipt ? hasCards(round, receipt) : null };
}

/** @type {(round: OpenedShuffles, receipt: ShuffleReceipt) => boolean | null} */
function hasPart({ fair }, { added, accepted }) {
  if (added && fair.contributions.includes(added)) return true;
  return accepted ? false : null;
}

/** @param {OpenedShuffles} round @param {string[]} deck @param {number} twoFrom players */
function follows({ fair, shuffles, players }, deck, twoFrom) {
  // A bot has no device, so a part in its name would be the server choosing the outcome.
  if (fair.contributions.some((part, seat) => part !== null && players[seat].bot)) return false;
  // A round starts from its table's decks: a server that picked the cards could pick the outcome.
  const all = players.length < twoFrom ? deck : [...deck, ...deck];
  return (
    shuffles.length > 0 &&
    shuffles.every((cards, number) => same(cards, shuffled(fair, number, number ? cards : all)))
  );
}

/** @type {(round: OpenedShuffles, receipt: ShuffleReceipt) => boolean | null} */
function hasCards({ shuffles }, { dealt, drawn }) {
  const { hand = [], places, place = 0, among = 0 } = dealt ?? {};
  const draws = Object.keys(drawn).map((draw) => draw.split(" "));
  if (!hand.length && !draws.length) return null;
  const faces = shuffles.map((pile) => pile.map((card) => card.split("/")[0]));
  const due = hand.map((_, turn) => faces[0]?.[places?.[turn] ?? turn * among + place]);
  return (
    same(due.sort(), [...hand].sort()) &&
    draws.every(([card, left]) => faces.some((pile) => pile.at(-1 - Number(left)) === card))
  );
}

/** @type {(one: string[], other: string[]) => boolean} */
const same = (one, other) => one.join() === other.join();
