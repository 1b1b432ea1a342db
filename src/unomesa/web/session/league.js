// A table's results, with their days in this device's time zone.

import { api } from "./api.js";
import { language } from "./i18n.js";

/** @typedef {{code: string, token: string | null}} Visitor */

/** @param {Visitor} visitor @param {string} route @param {Record<string, string>} [query] @param {Parameters<typeof api>[1]} [options] */
export function results({ code, token }, route, query, options) {
  const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const parts = new URLSearchParams({ ...query, time_zone });
  return api(`/tables/${code}/${route}?${parts}`, { token, ...options });
}

/**
 * @param {Visitor} visitor
 * @param {{period?: string, before?: string}} [part]
 * @returns {Promise<import("./wire.js").League>}
 */
export const leagueOf = (visitor, part) => results(visitor, "league", part);

/** @param {string} day such as "2024-01-31" @param {"medium" | "long"} [dateStyle] */
export const dayName = (day, dateStyle = "medium") =>
  new Date(day).toLocaleDateString(language(), { dateStyle, timeZone: "UTC" });
