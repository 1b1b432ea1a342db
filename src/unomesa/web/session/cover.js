// Several players on one device: a cover hides the cards, except from whoever has just lifted it.

/** @import { Connection } from "./connection.js" */
/** @import { TableEvent } from "./wire.js" */
/**
 * @typedef {object} Device What the cover needs of a session.
 * @property {Connection[]} connections
 * @property {Connection} front
 * @property {(player: number | null) => Connection | undefined} of
 * @property {(connection: Connection) => void} bringForward
 * @property {() => void} changed
 */

const SEE_IT_LAND_MS = 900;
const LAST_CARD_MS = 1500; // time for a late "Uno", and then for the others to catch
const READ_A_HAND_MS = 5000; // one's own out of turn, or the one that a challenge shows

/** The seat that a connection plays, if any. @param {Connection} connection */
export const seatOf = ({ state }) => state?.seats[state.you?.seat ?? -1];

export class Cover {
  /** It stays true when one of two players goes, until the other has lifted the cover. */
  #shared = false;
  /** @type {Connection | null} who lifted it */
  #holder = null;
  /** @type {Connection | null} who was handed the device out of turn */
  #asked = null;
  /** @type {WeakMap<Connection, TableEvent[]>} */
  #missed = new WeakMap();
  #round = "";
  #moment = "";
  /** @type {number[]} the first to run out puts the cover up */
  #timers = [];

  /** @param {Device} session */
  constructor(session) {
    this.session = session;
  }

  get up() {
    return this.#shared && this.#holder !== this.session.front;
  }

  /** This device's seats. One that has not heard from the server yet may turn out to be one. */
  get seated() {
    return this.session.connections.filter((one) => (one.state ? seatOf(one) : one.token));
  }

  /** The player of this device who owes a move. */
  get onTurn() {
    const { state } = this.session.front;
    return this.session.of(state?.seats[state.view?.turn ?? -1]?.player ?? null);
  }

  /** Whom the device should be passed to, if anyone. */
  get next() {
    const { seated } = this;
    const asked = seated.find((one) => one === this.#asked);
    return asked ?? this.onTurn ?? (seated.length === 1 ? seated[0] : null);
  }

  /** Go up at a deal or a pause, and soon after any move unless its holder is on turn. */
  follow() {
    const { front } = this.session;
    const { state } = front;
    const { seated } = this;
    if (!state) return;
    if (state.status !== "playing" || !state.view || !seated.length) {
      this.#shared = false;
      return this.release();
    }
    if (seated[0].state && !seated.includes(front)) return this.session.bringForward(seated[0]);
    this.#shared ||= seated.length > 1;
    const { turn, counts, top, hand } = state.view;
    const round = `${state.match} ${state.round}`;
    const moment = `${turn} ${counts} ${top}`;
    if (round !== this.#round || state.paused) this.release();
    const moved = moment !== this.#moment;
    [this.#round, this.#moment] = [round, moment];
    if (!this.#shared || !moved) return;
    this.#asked = null;
    if (this.onTurn === front) this.#stopTimers();
    else if (!this.up) {
      const shown = state.events.some(({ type, hand }) => type === "challenged" && hand);
      const delay = shown ? READ_A_HAND_MS : hand.length === 1 ? LAST_CARD_MS : SEE_IT_LAND_MS;
      this.#raiseAfter(delay);
    }
  }

  /** Keep the events that a player misses while their hand is not on show. @param {Connection} connection */
  hear(connection) {
    const { events, recap, you } = /** @type {import("./wire.js").State} */ (connection.state);
    const onShow = connection === this.session.front && !this.up;
    const all = [...((!recap && this.#missed.get(connection)) || []), ...events];
    // A recap may include what they have seen, so it counts only from their last play or pass.
    const known = all.filter(
      ({ type, seat }) =>
        type === "dealt" || (recap && seat === you?.seat && ["played", "passed"].includes(type)),
    );
    const since = known.pop()?.seq ?? 0;
    this.#missed.set(connection, onShow ? [] : all.filter(({ seq }) => seq > since));
  }

  /** What happened since this player last looked. It is told once. @param {Connection} connection */
  takeMissed(connection) {
    const missed = this.#missed.get(connection) ?? [];
    this.#missed.delete(connection);
    return missed;
  }

  /** @param {Connection | null} connection */
  passTo(connection) {
    this.release();
    this.#asked = connection;
    this.session.changed();
  }

  /** Show this player their cards. @param {Connection} connection */
  lift(connection) {
    this.release();
    this.#holder = connection;
    this.#shared = this.seated.length > 1;
    if (this.#shared && this.onTurn !== connection) this.#raiseAfter(READ_A_HAND_MS);
    this.session.bringForward(connection);
  }

  /** Nobody holds the device. */
  release() {
    this.#stopTimers();
    this.#holder = this.#asked = null;
  }

  /** @param {number} ms */
  #raiseAfter(ms) {
    this.#timers.push(setTimeout(() => this.passTo(null), ms));
  }

  #stopTimers() {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
  }
}
