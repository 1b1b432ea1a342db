// This device at one table: a connection for each of its players, or one that only watches.

import { visiting } from "./address.js";
import { Connection } from "./connection.js";
import { Cover } from "./cover.js";
import { leagueOf } from "./league.js";
import { notePass } from "./passes.js";
import { prefs } from "./prefs.js";
import { takePart } from "./receipts.js";
import { forgetTable, forgetToken, noteTable, tokensAt } from "./tickets.js";

/** @import { CommandBody } from "./connection.js" */
/** @import { State } from "./wire.js" */

export class Session {
  /** @type {Connection[]} */
  connections = [];
  /** @type {Connection} the one whose hand may be shown */
  front;
  /** @type {"claimed" | "removed" | "declined" | "unknown" | null} how its last seat was lost */
  unseated = null;
  cover = new Cover(this);

  #onChange;
  /** @type {Map<Connection, {ready(): Promise<unknown>}>} */
  #shuffles = new Map();
  /** @type {Promise<unknown>} */
  #amending = Promise.resolve();
  /** @type {number[] | null} last month's, once they have been asked for */
  #champions = null;
  #stopTranslating = prefs.watch("language", () => {
    for (const connection of this.connections) connection.translate();
    this.changed();
  });

  /**
   * @param {string} code
   * @param {boolean} tv a shared screen, which holds no token and so can never show a hand
   * @param {() => void} onChange
   */
  constructor(code, tv, onChange) {
    this.#onChange = onChange;
    this.code = code;
    this.tv = tv;
    const tokens = tv ? [] : Object.values(tokensAt(code));
    this.front = (tokens.length ? tokens : [null]).map((token) => this.#connect(token))[0];
  }

  /** Never null for a screen, which is drawn only once a state has come. */
  get state() {
    return /** @type {State} */ (this.front.state);
  }

  /** Seat one more player at this device. @param {string} token */
  async add(token) {
    const connection = this.#connect(token);
    // A watcher's screen stays until the player's is ready.
    await connection.ready;
    this.unseated = null;
    for (const one of this.connections) if (!one.token) this.#drop(one);
    return connection;
  }

  /**
   * Someone has their own place back, so the one that they were watching from is given up.
   * @param {string} token
   */
  async reclaim(token) {
    const own = this.connections.find((one) => one.token === token) ?? (await this.add(token));
    await Promise.all(this.connections.map(({ ready }) => ready));
    const spare = this.connections.filter((one) => one !== own && one.state?.you?.seat === null);
    await Promise.all(spare.map((one) => this.leave(one)));
  }

  /** @param {Connection} connection */
  bringForward(connection) {
    this.front = connection;
    this.changed();
  }

  /** The connection of a player at this device. @param {number | null} player */
  of(player) {
    return this.connections.find(({ state }) => state?.you && state.you.player === player);
  }

  /**
   * A connection that may send this command now: the front one if it can.
   * @param {string} type
   * @param {number} [player] whom the command would name
   */
  can(type, player) {
    return [this.front, ...this.connections].find(({ state }) => {
      const allowed = state?.can[type];
      return Array.isArray(allowed) && player !== undefined ? allowed.includes(player) : allowed;
    });
  }

  /** @param {CommandBody} command */
  send(command) {
    const player = "player" in command ? command.player : null;
    return (this.can(command.type ?? "", player ?? undefined) ?? this.front).send(command);
  }

  /**
   * Send a command that replaces a whole list or rule set. Each waits for the one before and is
   * built on its result, so two quick taps on a slow network both count.
   * @param {(state: State) => CommandBody} build
   */
  amend(build) {
    const next = () => this.send(build(this.state));
    this.#amending = this.#amending.then(next, next);
    return this.#amending.finally(() => this.changed());
  }

  /** Deal, once this device has had its say in the shuffle. */
  async deal() {
    const shuffles = [...this.#shuffles.values()];
    await Promise.allSettled([this.#amending, ...shuffles.map((shuffle) => shuffle.ready())]);
    await this.send({ type: "deal" });
  }

  /** Give up a seat for good. @param {Connection} connection */
  async leave(connection) {
    // The server revokes the token, and may hang up before it answers.
    await connection.send({ type: "leave" }).catch((refusal) => {
      if (connection.status !== "revoked") throw refusal;
    });
    forgetToken(this.code, connection.token);
  }

  close() {
    this.#onChange = () => {};
    this.cover.release();
    this.#stopTranslating();
    for (const connection of this.connections) connection.close();
  }

  /** @param {string | null} token */
  #connect(token) {
    const connection = new Connection(this.code, token);
    this.connections.push(connection);
    connection.on("state", (state) => {
      notePass(this.code, state.key, state.watch_code);
      if (state.you) noteTable(state);
      if (state.title) this.#crown(connection);
      if (state.you && !this.#shuffles.has(connection)) {
        this.#shuffles.set(connection, takePart(connection));
      }
      this.changed();
      this.cover.hear(connection);
    });
    connection.on("status", () => {
      // A visitor keeps their seat, for when the table is shared again.
      if (connection.status === "gone" && token && !visiting) forgetTable(this.code);
      if (connection.status !== "revoked" || !token) return this.changed();
      forgetToken(this.code, token);
      this.#drop(connection);
      if (!this.front.token) this.#findOutWhy(connection);
    });
    return connection;
  }

  /** Mark the champions in a state, so that each face is drawn with its crown. @param {Connection} connection */
  #crown(connection) {
    const { seats = [], watchers = [] } = connection.state ?? {};
    if (!this.#champions) {
      this.#champions = [];
      leagueOf(connection).then(
        ({ champions }) => {
          this.#champions = champions;
          for (const one of this.connections) this.#crown(one);
          this.changed();
        },
        () => null, // the game can do without
      );
    }
    for (const who of [...seats, ...watchers]) {
      Object.assign(who, { crown: this.#champions?.includes(who.player) });
    }
  }

  /** A revoked token is told nothing, but the table's latest notices tell. @param {Connection} lost */
  async #findOutWhy({ state: last }) {
    const player = last?.you?.player;
    const claimant = last?.watchers.some((one) => one.player === player && one.claims !== null);
    this.unseated = claimant ? "declined" : "unknown";
    const { events } = /** @type {State} */ (await this.front.ready);
    const notice = events.filter((event) => event.notice && event.player === player).pop()?.notice;
    if (!claimant && (notice === "claimed" || notice === "removed")) this.unseated = notice;
    this.changed();
  }

  /** @param {Connection} connection */
  #drop(connection) {
    this.connections = this.connections.filter((other) => other !== connection);
    this.#shuffles.delete(connection);
    if (this.front === connection) this.front = this.connections[0] ?? this.#connect(null);
    if (!connection.token) connection.close();
    this.changed();
  }

  changed() {
    this.cover.follow();
    this.#onChange();
  }
}
