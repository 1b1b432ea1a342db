// A lone player's own table: this device has one, and makes it when it is first needed.

import { api, refusedAs } from "./api.js";
import { t } from "./i18n.js";
import { prefs } from "./prefs.js";
import { randomHex } from "./random.js";
import { createTable, forgetTable, myTables } from "./tickets.js";

/** @import { Progress, State } from "./wire.js" */
/** @typedef {{bots?: string[], rules?: State["rules"], step?: string, day?: string}} LineUp */
/** @typedef {{code: string, token: string}} Own */

/** The one that was played at last, if a file has brought back another. */
export const ownTable = () => myTables().find(({ alone }) => alone);

/** By this device's clock and time zone, as "2027-01-31". */
function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @param {LineUp} [first] @returns {Promise<Own>} */
const openOwnTable = (first) =>
  createTable({ name: prefs.get("name") || t("pages.home.default_name"), alone: true, ...first });

/**
 * Ask something of the table. One that has gone, or moved to another device, gives way to a new one.
 * @template Value
 * @param {(own: Own) => Promise<Value>} ask
 * @returns {Promise<Value>}
 */
async function atOwnTable(ask) {
  const table = ownTable();
  if (!table) return ask(await openOwnTable());
  try {
    return await ask({ code: table.code, token: Object.values(table.tokens)[0] });
  } catch (error) {
    if (!refusedAs(error, "no_such_table") && !refusedAs(error, "bad_token")) throw error;
    forgetTable(table.code);
    return atOwnTable(ask);
  }
}

/** @param {{type: string} & Record<string, unknown>} command @returns {Promise<State>} */
export const sendAlone = (command) =>
  atOwnTable(({ code, token }) =>
    api(`/tables/${code}/commands`, { body: { ...command, id: randomHex() }, token }),
  );

/** Set the table for a match, and give its code. A first match costs one request. @param {LineUp} match */
export const lineUp = async (match) =>
  (
    await (match.bots && !ownTable()
      ? openOwnTable(match)
      : sendAlone({ type: "line_up", ...match }))
  ).code;

/** @returns {Promise<Progress>} */
export const loadProgress = (day = today()) =>
  atOwnTable(({ code, token }) => api(`/tables/${code}/progress?day=${day}`, { token }));
