// One player's, or a spectator's, line to a table. It reconnects by itself, and keeps each
// command until the server has answered it.

import { localHost, UserError } from "./api.js";
import { openPoll, openSocket } from "./channels.js";
import { language, t } from "./i18n.js";
import { randomHex } from "./random.js";

/** @import { Command, ServerMessage, State } from "./wire.js" */
/** @template Each @typedef {Each extends unknown ? Omit<Each, "id"> : never} WithoutId */
/** @typedef {WithoutId<Command>} CommandBody A command, before it is given its id. */
/** @typedef {"connecting" | "online" | "offline" | import("./api.js").Final | "closed"} Status */

const CONNECT_MS = 8000;
const QUIET_MS = 15_000; // this long without a message, and we ping
const ANSWER_MS = 6000; // this long without an answer, and the socket is dead
const RETRY_MS = [100, 300, 700, 1500, 3000];
const PROBE_MS = 30_000; // between tries of a socket, while long polls stand in for one

let socketsHaveWorked = false;

export class Connection {
  /** @type {State | null} */
  state = null;
  /** @type {Status} */
  status = "connecting";

  /** @type {import("./api.js").Channel | null} */
  #channel = null;
  /** @type {Map<string, {command: CommandBody, answer: Promise<any>, resolve: Function, reject: Function}>} */
  #unanswered = new Map();
  #changes = new EventTarget();
  #listening = new AbortController();
  #failures = 0;
  #polling = false;
  #timer = 0;
  #stopProbing = () => {};

  /** Resolves with the first state. */
  ready = new Promise((resolve) => this.on("state", resolve));

  /**
   * @param {string} code
   * @param {string | null} token
   */
  constructor(code, token) {
    this.code = code;
    this.token = token;
    const { signal } = this.#listening;
    addEventListener("online", () => this.#wake(), { signal });
    document.addEventListener("visibilitychange", () => this.#wake(), { signal });
    this.#connect();
  }

  /**
   * Call `listener` at each new state, or change of status; the function returned stops that.
   * @param {"state" | "status"} change
   * @param {(state: State) => void} listener
   */
  on(change, listener) {
    const call = () => listener(/** @type {State} */ (this.state));
    this.#changes.addEventListener(change, call);
    return () => this.#changes.removeEventListener(change, call);
  }

  /**
   * Resolves with the command's reply, if it has one, once it is stored and `state` shows it.
   * Rejects with `UserError`. The same command again while it waits, a double tap, is sent once.
   * @param {CommandBody} command
   * @returns {Promise<any>}
   */
  send(command) {
    if (this.#listening.signal.aborted) return Promise.reject(disconnected());
    for (const waiting of this.#unanswered.values()) {
      if (JSON.stringify(waiting.command) === JSON.stringify(command)) return waiting.answer;
    }
    // Refused and not queued: later, the player would no longer expect it.
    if (this.status === "offline") {
      return Promise.reject(new UserError({ code: "offline", message: t("pages.offline") }));
    }
    const id = randomHex();
    const waiting = /** @type {any} */ ({ command });
    waiting.answer = new Promise((resolve, reject) => Object.assign(waiting, { resolve, reject }));
    this.#unanswered.set(id, waiting);
    if (this.status === "online") {
      this.#channel?.send({ ...command, id });
      this.#after(ANSWER_MS, () => this.#ping());
    }
    return waiting.answer;
  }

  /** @param {string} move in the notation; it answers the state last seen */
  move(move) {
    return this.send({ type: "move", move, seq: this.state?.seq });
  }

  /** Ask for the server's sentences in the language now chosen. */
  translate() {
    this.#channel?.send({ type: "lang", lang: language() });
  }

  /** @param {Status} why */
  close(why = "closed") {
    this.#listening.abort();
    this.#hangUp();
    for (const { reject } of this.#unanswered.values()) reject(disconnected());
    this.#unanswered.clear();
    this.#become(why);
  }

  #connect() {
    this.#hangUp();
    const open = localHost.open ?? (this.#polling ? openPoll : openSocket);
    const { code, token, state } = this;
    const channel = open(
      { code, token, after: state?.seq },
      (message) => {
        if (channel !== this.#channel) return;
        socketsHaveWorked ||= open === openSocket;
        if (open === openPoll && socketsHaveWorked && this.status !== "online") this.#probe();
        this.#receive(message);
      },
      (why) => channel === this.#channel && (why ? this.close(why) : this.#retry()),
    );
    this.#channel = channel;
    this.#after(CONNECT_MS, () => this.#retry());
  }

  /** Go back to a socket once one gets through. The probe only watches, so it displaces nobody. */
  #probe() {
    this.#stopProbing();
    const reconnect = () => {
      this.#polling = false;
      this.#become("connecting");
      this.#connect();
    };
    const probe = openSocket({ code: this.code, token: null }, reconnect, () => {});
    const timer = setTimeout(() => this.#probe(), PROBE_MS);
    this.#stopProbing = () => {
      clearTimeout(timer);
      probe.close();
    };
  }

  #hangUp() {
    this.#stopProbing();
    clearTimeout(this.#timer);
    this.#channel?.close();
    this.#channel = null;
  }

  #retry() {
    this.#hangUp();
    // Any network may start to drop sockets, so after a try that failed comes the other kind.
    if (this.status !== "online") this.#polling = !this.#polling;
    const delay = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    // The jitter keeps every phone from knocking at once after a restart.
    this.#after(delay * (0.5 + Math.random()), () => this.#connect());
    this.#become("offline");
  }

  /** A phone that slept may hold a socket that died without a word. */
  #wake() {
    if (document.hidden) return;
    if (this.status === "online") this.#ping();
    else if (!this.#channel) this.#connect();
  }

  #ping() {
    this.#channel?.send({ type: "ping" });
    this.#after(ANSWER_MS, () => this.#retry());
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#after(QUIET_MS, () => this.#ping());
    if (message.type === "state") {
      this.state = message.state;
      if (this.status !== "online") {
        this.#failures = 0;
        for (const [id, { command }] of this.#unanswered) this.#channel?.send({ ...command, id });
        this.#become("online");
      }
      this.#changes.dispatchEvent(new Event("state"));
    } else if ("id" in message && message.id) {
      const waiting = this.#unanswered.get(message.id);
      if (message.type === "ack") waiting?.resolve(message.reply);
      else if (message.type === "refused") waiting?.reject(new UserError(message));
      else return; // a newer server's
      this.#unanswered.delete(message.id);
    }
  }

  /**
   * @param {number} ms
   * @param {() => void} then
   */
  #after(ms, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, ms);
  }

  /** @param {Status} status */
  #become(status) {
    if (this.status === status) return;
    this.status = status;
    this.#changes.dispatchEvent(new Event("status"));
  }
}

const disconnected = () => new UserError({ code: "closed", message: t("pages.disconnected") });
