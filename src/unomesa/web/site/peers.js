// The phones that have one link, connected directly. Trystero introduces them through relays, which
// see only encrypted addresses. `uno site --relay` and `--ice` write their choices into the page.

import { listIn } from "../session/address.js";
import { redraw } from "../ui/navigation.js";
import { getRelaySockets, joinRoom } from "../vendor/trystero.js";

/** @import { Lines } from "./lines.js" */
/** @typedef {{code: string, lines?: Lines, trouble(): string, close(): void}} Meeting */

export const ADVICE_MS = 10_000; // this long without a connection, and we say why

const BEAT_MS = 2500;
const RELAYS = 8; // of Trystero's public ones, since any may be down

/** `turn:USER:PASSWORD@HOST` as WebRTC takes it. @param {string} url */
function iceServer(url) {
  const [, scheme, name, password, host] = url.match(/^(turns?):([^:]+):(.+)@(.+)$/) ?? [];
  if (!scheme) return { urls: url };
  const [username, credential] = [name, password].map(decodeURIComponent);
  return { urls: `${scheme}:${host}`, username, credential };
}

/** What the site was built with. Where that is nothing, Trystero has its own. */
export function choices() {
  const [urls, ice] = [listIn("relays"), listIn("ice")];
  const iceServers = ice.filter((url) => url !== "none").map(iceServer);
  return {
    relayConfig: {
      warnOnRelayFailure: false,
      ...(urls.length ? { urls } : { redundancy: RELAYS }),
    },
    rtcConfig: ice.length ? { iceServers } : {},
  };
}

/**
 * @typedef {object} Listener
 * @property {(peer: string, connection: RTCPeerConnection) => unknown} [joined]
 * @property {(peer: string) => unknown} left
 * @property {(peer: string, data: unknown, note: unknown) => unknown} heard
 * @property {(peer: string, seconds: number) => unknown} answered a ping, after so long
 * @property {(peer: string, beats: number) => unknown} silent for so many pings
 * @property {() => unknown} beat after each round of pings
 * @property {() => unknown} woke the phone has woken, or found a network
 * @property {() => string} trouble the page is drawn again when this changes
 */

export class Peers {
  /** When a phone was last introduced that could not then be reached, or 0. */
  blockedAt = 0;

  /** @type {ReturnType<typeof joinRoom>} */
  #room;
  /** @type {(data: any, options: {target: string, metadata?: string}) => Promise<void>} */
  #send = async () => {};
  /** @type {Map<string, number>} by peer: counted and not timed, since this phone may sleep too */
  #unanswered = new Map();
  #timer = setInterval(() => this.#beat(), BEAT_MS);
  #closing = new AbortController();
  #trouble = "";

  /** @param {string} secret @param {number} maxReceiveBytes @param {Listener} listener */
  constructor(secret, maxReceiveBytes, listener) {
    this.secret = secret;
    this.maxReceiveBytes = maxReceiveBytes;
    this.listener = listener;
    this.#room = this.#join();
    const { signal } = this.#closing;
    addEventListener("online", listener.woke, { signal });
    document.addEventListener("visibilitychange", () => document.hidden || listener.woke(), {
      signal,
    });
  }

  get relayAnswers() {
    return sockets().some(({ readyState }) => readyState === WebSocket.OPEN);
  }

  /** @param {string} peer */
  connectionTo(peer) {
    return this.#room.getPeers()[peer];
  }

  /** What is lost is noticed by the pings. @param {string} target @param {unknown} data @param {string} [metadata] */
  send(target, data, metadata) {
    if (this.connectionTo(target)) this.#send(data, { target, metadata }).catch(() => null);
  }

  /** Ask to be introduced afresh. */
  async rejoin() {
    this.#unanswered.clear();
    await this.#room.leave();
    if (!this.#closing.signal.aborted) this.#room = this.#join();
  }

  /** After sleep or a new network, a socket can look open and be dead. Each is opened again. */
  redial() {
    for (const socket of sockets().filter(({ readyState }) => readyState === WebSocket.OPEN)) {
      const { onclose } = socket;
      socket.onclose = null; // a dead one would take a minute to say so
      socket.close();
      onclose?.call(socket, new CloseEvent("close"));
    }
  }

  close() {
    this.#closing.abort();
    clearInterval(this.#timer);
    this.#room.leave();
  }

  #join() {
    const { secret, maxReceiveBytes, listener } = this;
    const config = { appId: "unomesa", password: secret, maxReceiveBytes, ...choices() };
    const room = joinRoom({ ...config, rtcPolyfill: this.#watchedConnection() }, secret);
    const action = room.makeAction("table");
    this.#send = action.send;
    action.onMessage = (data, { peerId, metadata }) => void listener.heard(peerId, data, metadata);
    room.onPeerJoin = (peer) => {
      this.#unanswered.set(peer, 0);
      listener.joined?.(peer, room.getPeers()[peer]);
    };
    room.onPeerLeave = (peer) => {
      this.#unanswered.delete(peer);
      listener.left(peer);
    };
    return room;
  }

  /** Trystero tells of a connection that fails only after half a minute. */
  #watchedConnection() {
    const peers = this;
    return class extends RTCPeerConnection {
      /** @param {any} description */
      setRemoteDescription(description) {
        let connected = this.connectionState === "connected";
        this.addEventListener("connectionstatechange", () => {
          connected ||= this.connectionState === "connected";
        });
        setTimeout(() => {
          if (!connected) peers.blockedAt = Date.now();
        }, ADVICE_MS - BEAT_MS);
        return super.setRemoteDescription(description);
      }
    };
  }

  #beat() {
    for (const [peer, beats] of this.#unanswered) {
      if (beats) this.listener.silent(peer, beats);
      this.#unanswered.set(peer, beats + 1);
      this.#room.ping(peer).then(
        (ms) => {
          this.#unanswered.set(peer, 0);
          this.listener.answered(peer, ms / 1000);
        },
        () => null,
      );
    }
    this.listener.beat();
    if (this.#trouble !== this.listener.trouble()) redraw();
    this.#trouble = this.listener.trouble();
  }
}

/** @returns {WebSocket[]} */
const sockets = () => Object.values(getRelaySockets());
