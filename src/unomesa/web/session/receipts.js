// This device's part in a shuffle that can be checked: it adds randomness of its own, and keeps
// what it saw and did, to hold the server to them once the secret is out.

import { randomHex } from "./random.js";
import { recall, remember } from "./storage.js";

/** @import { Connection } from "./connection.js" */
/** @import { State, TableEvent } from "./wire.js" */

/**
 * @typedef {object} ShuffleReceipt What a device witnessed of one round, for one player.
 * @property {string} key
 * @property {string} commitment the first that was shown for this round
 * @property {boolean} [early] whether that was before the deal
 * @property {string} [added] what the device sent
 * @property {boolean} [accepted] whether the server said that it had stored it
 * @property {{hand: string[], places?: number[], place?: number, among?: number}} [dealt] `places`
 *   are where its cards lay in the deck. An older page kept the first `place`, `among` so many seats
 * @property {boolean} [flipped] whether the pile may have been turned over
 * @property {Record<string, true>} drawn each card, with the number left under it: "R7 61"
 */

const KEPT = 40;

const receipts = () => recall("receipts", /** @type {ShuffleReceipt[]} */ ([]));

/** @type {(state: State, match: number, round: number) => string} */
const keyOf = (state, match, round) => [state.code, state.you?.player, match, round].join("/");

/** @type {(state: State, receipt: ShuffleReceipt) => boolean} */
const isOwn = (state, { key }) => key.startsWith(`${state.code}/${state.you?.player}/`);

/** @type {(state: State, match: number, round: number) => ShuffleReceipt | undefined} */
export const receiptFor = (state, match, round) =>
  receipts().find(({ key }) => key === keyOf(state, match, round));

/**
 * Take part in every shuffle at this table. `ready` settles once what is owed has been added.
 * @param {Connection} connection
 */
export function takePart(connection) {
  /** @type {Promise<unknown> | null} */
  let adding = null;
  const look = () => {
    const { state } = connection;
    if (!state) return;
    witness(state);
    adding = add(connection, state) ?? adding;
  };
  connection.on("state", look);
  look();
  return { ready: async () => adding };
}

/** @type {(connection: Connection, state: State) => Promise<unknown> | null} */
function add(connection, state) {
  const commitment = state.shuffle.next;
  if (!commitment) return null;
  const key = keyOf(state, state.match, state.round + 1);
  // A match that is ended early hands its next secret, and what was added, on to the rematch.
  const earlier = receipts().find((kept) => kept.commitment === commitment && isOwn(state, kept));
  const { added } = note(key, commitment, (receipt) => {
    receipt.early = true;
    receipt.added ??= state.can.contribute ? randomHex(32) : earlier?.added;
  });
  if (!state.can.contribute || !added) return null;
  return connection.send({ type: "contribute", commitment, entropy: added }).then(
    () => note(key, commitment, (receipt) => Object.assign(receipt, { accepted: true })),
    () => null, // the deal came first, and the record will show this seat's part as missing
  );
}

/** Keep the cards that this player is given, to find them in the shuffles. @param {State} state */
function witness(state) {
  const { view, shuffle, events } = state;
  // A commitment proves nothing if its secret was already out when it was first seen.
  const tooLate = shuffle.reveal && !receiptFor(state, state.match, state.round);
  if (!view || !shuffle.current || tooLate) return;
  const deal = events.map(({ type }) => type).lastIndexOf("dealt");
  const piles = events.slice(deal + 1).filter(({ type }) => ["drew", "reshuffled"].includes(type));
  note(keyOf(state, state.match, state.round), shuffle.current, (receipt) => {
    if (view.seat === null) return;
    // After taking over a seat, a recap has its deal without its hand.
    if (events[deal]?.hands[view.seat]) receipt.dealt ??= dealtTo(view.seat, events[deal]);
    // A Flip turns the pile over, and from then on cards no longer leave it from the top.
    const unseen = view.side && state.recap && deal < 0;
    if (unseen || events.slice(deal + 1).some(({ type }) => type === "flipped"))
      receipt.flipped = true;
    if (receipt.flipped) return;
    // Counting back from the pile as it is now only works as far as the last reshuffle.
    if (state.recap || piles.some(({ type }) => type === "reshuffled")) return;
    let left = view.pile_count + piles.reduce((sum, { count }) => sum + count, 0);
    for (const { count, cards } of piles) {
      if (!cards) left -= count;
      for (const card of cards ?? []) receipt.drawn[`${card} ${--left}`] = true;
    }
  });
}

/** @type {(seat: number, deal: TableEvent) => ShuffleReceipt["dealt"]} */
function dealtTo(seat, { dealer, counts, hands }) {
  const order = [...counts.keys()].map((place) => (dealer + 1 + place) % counts.length);
  // The deal goes round, and passes over a seat once it has its cards.
  const takers = Array.from({ length: counts[seat] }, (_, lap) =>
    order.filter((other) => counts[other] > lap),
  ).flat();
  return { hand: hands[seat], places: [...takers.keys()].filter((at) => takers[at] === seat) };
}

/** @type {(key: string, commitment: string, write: (receipt: ShuffleReceipt) => void) => ShuffleReceipt} */
function note(key, commitment, write) {
  const all = receipts();
  const before = JSON.stringify(all);
  const receipt = all.find((kept) => kept.key === key) ?? { key, commitment, drawn: {} };
  if (!all.includes(receipt)) all.push(receipt);
  write(receipt);
  if (JSON.stringify(all) !== before) remember("receipts", all.slice(-KEPT));
  return receipt;
}
