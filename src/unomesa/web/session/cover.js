// Several players on one device: a screen hides the cards while it changes hands.

/** @import { Connection } from "./connection.js" */
/** @import { Session } from "./session.js" */

const SEE_IT_LAND_MS = 900;
// With one card left, its player keeps the device for as long as the table waits for an "Uno".
const LAST_CARD_MS = 3000;

/** The seat that a connection plays, if any. @param {Connection} connection */
export const seatOf = ({ state }) => state?.seats[state.you?.seat ?? -1];

export class Cover {
  /** @type {Connection | null} whom the device is being passed to */
  next = null;
  #turn = "";
  #round = "";
  #timer = 0;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  get up() {
    return this.next !== null;
  }

  /** Go up at each deal, and whenever the turn comes to another player of this device. */
  follow() {
    const { connections, front } = this.session;
    const { state } = front;
    // One that has not heard from the server yet may turn out to have a seat.
    const seated = connections.filter((one) => !one.state || seatOf(one));
    if (state?.status !== "playing" || !state.view) return this.lift();
    if (seated[0]?.state && !seated.includes(front)) return this.session.bringForward(seated[0]);
    if (seated.length < 2) return this.lift();
    if (this.next && !seated.includes(this.next)) this.next = front;
    const { turn, hand } = state.view;
    const owner = this.session.of(state.seats[turn ?? -1]?.player);
    const round = `${state.match} ${state.round}`;
    const moment = `${round} ${turn} ${owner?.token}`;
    if (moment === this.#turn) return;
    const dealt = round !== this.#round;
    [this.#turn, this.#round] = [moment, round];
    clearTimeout(this.#timer);
    if (dealt || this.up) this.next = owner ?? this.next ?? front;
    else if (owner && owner !== front) {
      const delay = hand.length === 1 ? LAST_CARD_MS : SEE_IT_LAND_MS;
      this.#timer = setTimeout(() => this.passTo(owner), delay);
    }
  }

  /** @param {Connection} connection */
  passTo(connection) {
    this.next = connection;
    this.session.changed();
  }

  lift() {
    clearTimeout(this.#timer);
    this.next = null;
  }
}
