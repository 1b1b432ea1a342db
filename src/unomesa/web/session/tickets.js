// The seats that this device holds, and how it gets them.

import { api, UserError } from "./api.js";
import { backUp } from "./backup.js";
import { randomHex } from "./random.js";
import { recall, remember } from "./storage.js";

/** @import { State, Ticket } from "./wire.js" */

/**
 * @typedef {object} SavedTable
 * @property {string} code
 * @property {Record<string, string>} tokens by player
 * @property {number} at when it was last played, in milliseconds
 * @property {{name: string, bot: string | null}[]} seats
 * @property {State["status"] | "paused"} status
 * @property {number} round
 */

const TABLES_KEPT = 200;

/** The latest first. */
export const myTables = () => recall("tables", /** @type {SavedTable[]} */ ([]));

/** @param {string} code */
const tableAt = (code) => myTables().find((table) => table.code === code);

/** @param {string} code */
export const tokensAt = (code) => Object.values(tableAt(code)?.tokens ?? {});

/**
 * @param {string} code
 * @param {Partial<SavedTable>} changes
 */
function amend(code, changes) {
  const blank = { code, tokens: {}, seats: [], status: "lobby", round: 0 };
  const table = { ...blank, ...tableAt(code), ...changes, at: Date.now() };
  const others = myTables().filter((other) => other.code !== code);
  const tables = Object.keys(table.tokens).length ? [table, ...others] : others;
  remember("tables", tables.slice(0, TABLES_KEPT));
  if (changes.tokens)
    backUp(
      "tables",
      tables.map((table) => ({ ...table, seats: [] })),
    );
}

/** @param {string} code */
export const forgetTable = (code) => amend(code, { tokens: {} });

/**
 * @param {string} code
 * @param {string | null} token
 */
export function forgetToken(code, token) {
  const held = Object.entries(tableAt(code)?.tokens ?? {});
  amend(code, { tokens: Object.fromEntries(held.filter(([, other]) => other !== token)) });
}

let noted = "";

/** Keep enough of a table to list it without asking the server. @param {State} state */
export function noteTable({ code, seats, paused, status, round }) {
  /** @type {Partial<SavedTable>} */
  const summary = {
    code,
    seats: seats.map(({ name, bot }) => ({ name, bot })),
    status: paused ? "paused" : status,
    round,
  };
  if (noted !== JSON.stringify(summary)) amend(code, summary);
  noted = JSON.stringify(summary);
}

/** @type {Map<string, string>} the ids of requests whose answer never came */
const unanswered = new Map();

/**
 * Trying again after a lost answer sends the same id, so nobody is seated twice.
 * @param {string} path
 * @param {object} body
 * @param {string | null} [token]
 */
async function obtain(path, body, token) {
  const request = path + JSON.stringify(body);
  const id = unanswered.get(request) ?? randomHex();
  unanswered.delete(request);
  try {
    /** @type {Ticket} */
    const ticket = await api(path, { body: { ...body, id }, token });
    const tokens = { ...tableAt(ticket.code)?.tokens, [ticket.player]: ticket.token };
    amend(ticket.code, { tokens });
    return ticket;
  } catch (error) {
    if (error instanceof UserError && error.unsure) unanswered.set(request, id);
    throw error;
  }
}

/** @param {{name: string, bots?: string[], rules?: State["rules"]}} table */
export const createTable = (table) => obtain("/tables", table);

/**
 * @param {string} code
 * @param {string} name
 * @param {string | null} [beside] the token of the player whose device this is
 */
export const joinTable = (code, name, beside) => obtain(`/tables/${code}/seats`, { name }, beside);

/**
 * @param {string} code
 * @param {string} seatCode
 */
export const claimSeat = (code, seatCode) =>
  obtain(`/tables/${code}/claim`, { seat_code: seatCode });
