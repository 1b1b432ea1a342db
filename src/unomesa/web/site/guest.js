// A guest's side of a table that is on another phone. Nothing is sent until that phone has proved
// that it is the one that made the link.

import { t } from "../session/i18n.js";
import { invitationTo, noteInvitation } from "../session/invitations.js";
import { redraw } from "../ui/navigation.js";
import { Lines } from "./lines.js";
import { ADVICE_MS, Peers } from "./peers.js";
import { proves } from "./proof.js";

const REPLY_BYTES = 64 * 1024 * 1024;
const AWAY_BEATS = 2;
const REJOIN_MS = [15_000, 30_000, 60_000]; // the host also calls by itself when it is back
const NAME_LETTERS = 48;

/** @param {string} code @returns {import("./peers.js").Meeting} */
export function joinTable(code) {
  const secret = invitationTo(code)?.secret ?? "";
  const lines = new Lines(() => ({ code: "unreachable", message: trouble() }));
  let host = "";
  /** Since when there has been no host, or 0. */
  let lostAt = Date.now();
  let [rejoinedAt, rejoins] = [lostAt, 0];

  function found() {
    [lostAt, rejoins] = [0, 0];
    lines.attach((text, file) => peers.send(host, file ?? text, file && text));
    redraw();
  }

  function lost() {
    if (lostAt) return;
    lostAt = rejoinedAt = Date.now();
    lines.detach();
    redraw();
  }

  /** @type {Peers} */
  const peers = new Peers(secret, REPLY_BYTES, {
    async heard(peer, /** @type {any} */ data) {
      if (typeof data === "string") return peer === host && lines.hear(JSON.parse(data));
      const connection = peers.connectionTo(peer);
      const proven = await proves(secret, data?.proof, connection);
      if (!proven || connection !== peers.connectionTo(peer)) return;
      if (host) lost(); // the table has been opened in another tab
      host = peer;
      noteInvitation(code, { host: String(data.name).slice(0, NAME_LETTERS) });
      found();
    },
    // A name is free to take, so a new connection under the host's has to prove itself again.
    joined: (peer) => peer === host && forgetHost(),
    left: (peer) => peer === host && forgetHost(),
    answered: (peer) => peer === host && lostAt && found(),
    silent: (peer, beats) => peer === host && beats >= AWAY_BEATS && lost(),
    beat() {
      const wait = REJOIN_MS[Math.min(rejoins, REJOIN_MS.length - 1)];
      if (!lostAt || Date.now() - rejoinedAt <= wait) return;
      [rejoinedAt, rejoins, host] = [Date.now(), rejoins + 1, ""];
      peers.rejoin();
    },
    woke: () => lostAt && peers.redial(),
    trouble,
  });

  function forgetHost() {
    host = "";
    lost();
  }

  function trouble() {
    if (!lostAt) return "";
    const name = invitationTo(code)?.host;
    const waiting = name ? t("site.waiting_for", { name }) : t("site.looking");
    if (Date.now() - lostAt < ADVICE_MS) return waiting;
    if (!peers.relayAnswers) return t("site.no_relay");
    return peers.blockedAt > lostAt ? t("site.blocked") : `${waiting} ${t("site.must_be_open")}`;
  }

  return { code, lines, trouble, close: () => peers.close() };
}
