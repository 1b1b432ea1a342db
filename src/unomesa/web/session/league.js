// A kept table's league, in this device's time zone.

import { api } from "./api.js";

/**
 * @param {{code: string, token: string | null}} connection
 * @param {{period?: string, before?: string}} [part]
 * @returns {Promise<import("./wire.js").League>}
 */
export function leagueOf({ code, token }, part) {
  const query = new URLSearchParams({ ...part, utc_offset: `${-new Date().getTimezoneOffset()}` });
  return api(`/tables/${code}/league?${query}`, { token });
}
