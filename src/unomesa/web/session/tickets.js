// The seats that this device holds, and how it gets them.

import { visiting } from "./address.js";
import { api, refusedAs, UserError } from "./api.js";
import { backUp } from "./backup.js";
import { randomHex } from "./random.js";
import { recall, remember } from "./storage.js";

/** @import { State, Ticket } from "./wire.js" */

/**
 * @typedef {object} SavedTable
 * @property {string} code
 * @property {Record<string, string>} tokens by player
 * @property {number} at when it was last played, in milliseconds
 * @property {string | null} [title]
 * @property {boolean} [alone] it is this device's own
 * @property {string} [day] of the daily deal that is on it
 * @property {{name: string, bot: string | null, face?: number, color?: number}[]} seats
 * @property {State["status"] | "paused"} status
 * @property {number} round
 */

const TABLES_KEPT = 200;

/** The latest first. */
export const myTables = () => recall("tables", /** @type {SavedTable[]} */ ([]));

/** @param {string} code */
const tableAt = (code) => myTables().find((table) => table.code === code);

/** This device's tokens at a table, by player. @param {string} code */
export const tokensAt = (code) => tableAt(code)?.tokens ?? {};

/**
 * @param {string} code
 * @param {Partial<SavedTable>} changes
 */
function amend(code, changes) {
  const blank = { code, tokens: {}, seats: [], status: "lobby", round: 0 };
  const table = { ...blank, ...tableAt(code), ...changes, at: Date.now() };
  const others = myTables().filter((other) => other.code !== code);
  const tables = Object.keys(table.tokens).length ? [table, ...others] : others;
  remember(
    "tables",
    tables.filter(({ title }, place) => title || place < TABLES_KEPT),
  );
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

/** Enough of a table to list it before the server has been asked. @param {State} state */
const summaryOf = ({ code, title, seats, paused, status, round, alone, occasion }) => ({
  code,
  title,
  alone,
  day: occasion?.day,
  seats: seats.map(({ name, bot, face, color }) => ({ name, bot, face, color })),
  status: paused ? /** @type {const} */ ("paused") : status,
  round,
});

let noted = "";

/** @param {State} state */
export function noteTable(state) {
  const summary = summaryOf(state);
  if (noted !== JSON.stringify(summary)) amend(state.code, summary);
  noted = JSON.stringify(summary);
}

/** Bring a listed table up to date. A token would count as being there. @param {string} code */
export async function refreshTable(code) {
  try {
    const summary = summaryOf(await api(`/tables/${code}`));
    remember(
      "tables",
      myTables().map((one) => (one.code === code ? { ...one, ...summary } : one)),
    );
  } catch (error) {
    if (refusedAs(error, "no_such_table") && !visiting) forgetTable(code);
  }
}

/**
 * Until it is answered, the same request from any tab has the same id, so nobody is seated twice.
 * @param {string} path
 * @param {object} body
 * @param {string | null} [token]
 */
async function obtain(path, body, token) {
  const request = path + JSON.stringify(body);
  const [unanswered, earlierId] = recall("asking", ["", ""]);
  const id = unanswered === request ? earlierId : randomHex();
  remember("asking", [request, id]);
  try {
    /** @type {Ticket} */
    const ticket = await api(path, { body: { ...body, id }, token });
    amend(ticket.code, { tokens: { ...tokensAt(ticket.code), [ticket.player]: ticket.token } });
    remember("asking", []);
    return ticket;
  } catch (error) {
    if (!(error instanceof UserError && error.unsure)) remember("asking", []);
    throw error;
  }
}

/** @param {{name: string, bots?: string[], rules?: State["rules"], alone?: boolean}} table */
export async function createTable(table) {
  const ticket = await obtain("/tables", table);
  if (table.alone) amend(ticket.code, { alone: true, title: table.name });
  return ticket;
}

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

/** Say that one is this absent player. @param {string} code @param {number} player */
export const claimPlayer = (code, player) => obtain(`/tables/${code}/claim`, { player });

/** Empty, except on a device of whoever started the server. */
export const ownerSecret = () => recall("owner", "");

/**
 * The owner's seat code for anyone.
 * @type {(code: string, player?: number) => Promise<{seat_code: string, path: string}>}
 */
export const recoverSeat = (code, player) =>
  api(`/owner/tables/${code}/recover`, { body: { player }, token: ownerSecret() });
