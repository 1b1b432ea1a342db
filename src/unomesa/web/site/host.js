// This phone's side of a table that others have joined. It passes their messages to Python unread.

import { t } from "../session/i18n.js";
import { invitationTo, noteInvitation } from "../session/invitations.js";
import { prefs } from "../session/prefs.js";
import { randomHex } from "../session/random.js";
import { keepAwake } from "../ui/awake.js";
import { ADVICE_MS, Peers } from "./peers.js";
import { prove } from "./proof.js";
import { guests, post } from "./python.js";

const FILE_BYTES = 4 * 1024 * 1024; // as a server takes
const MOST_GUESTS = 60;
const GONE_BEATS = 8; // as long as a server waits for a silent socket
const RETURN_BEATS = 8; // for the guests to find this phone again
const BLOCKED_MS = 60_000; // for how long a phone that could not get in is mentioned

/** @param {string} code @returns {import("./peers.js").Meeting} */
export function openTable(code) {
  const { secret, keys } = /** @type {any} */ (invitationTo(code));
  /**
   * A peer's name is free to take, so Python knows each connection by one that we make up. What
   * it sends for one can then never go down another. @type {Map<string, string>}
   */
  const admitted = new Map();
  /** @type {Set<string>} those who are answering */
  const live = new Set();
  const began = Date.now();
  let returning = RETURN_BEATS;

  /** @param {object} message @param {ArrayBuffer} [file] */
  const tell = (message, file) => post(JSON.stringify({ ...message, code }), file);

  /** @param {string} kind @param {string} peer @param {object} [news] @param {ArrayBuffer} [file] */
  const tellOf = (kind, peer, news, file) =>
    admitted.has(peer) && tell({ kind, peer: admitted.get(peer), ...news }, file);

  /** With every guest gone at once, it may be this phone that has lost its way. */
  function lookForGuests() {
    if (live.size) return;
    returning = RETURN_BEATS;
    peers.redial();
    waitForGuests();
  }

  function waitForGuests() {
    const cutOff = !live.size && (returning > 0 || !peers.relayAnswers);
    if (cutOff && invitationTo(code)?.hadGuests) tell({ kind: "cut_off" });
  }

  const peers = new Peers(secret, FILE_BYTES, {
    async joined(peer, connection) {
      tellOf("left", peer);
      admitted.delete(peer);
      if (admitted.size >= MOST_GUESTS) return;
      admitted.set(peer, randomHex());
      live.add(peer);
      noteInvitation(code, { hadGuests: true });
      peers.send(peer, { proof: await prove(keys, connection), name: prefs.get("name") });
    },
    heard(peer, data, note) {
      const [text, file] = data instanceof Uint8Array ? [note, data.slice().buffer] : [data];
      if (typeof text === "string") tellOf("guest", peer, { text }, file);
    },
    answered(peer, seconds) {
      if (admitted.has(peer)) live.add(peer);
      tellOf("measured", peer, { seconds });
    },
    silent(peer, beats) {
      if (live.delete(peer)) lookForGuests();
      if (beats === GONE_BEATS) tellOf("left", peer);
    },
    left(peer) {
      tellOf("left", peer);
      admitted.delete(peer);
      if (live.delete(peer)) lookForGuests();
    },
    beat() {
      returning = Math.max(returning - 1, 0);
      waitForGuests();
    },
    woke: lookForGuests,
    trouble,
  });
  guests.send = (guest, text) => {
    for (const [peer, name] of admitted) if (name === guest) peers.send(peer, text);
  };

  function trouble() {
    if (Date.now() - began > ADVICE_MS && returning < RETURN_BEATS / 2 && !peers.relayAnswers) {
      return t("site.no_relay");
    }
    return Date.now() - peers.blockedAt < BLOCKED_MS ? t("site.guest_blocked") : "";
  }

  keepAwake(true, "guests");

  function close() {
    keepAwake(false, "guests");
    peers.close();
    for (const peer of admitted.keys()) tellOf("left", peer);
  }
  return { code, trouble, close };
}
