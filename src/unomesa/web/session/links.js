// Links to this server that other devices can reach. The server knows its addresses; the host may
// prefer one of them.

import { api, localHost, UserError } from "./api.js";
import { prefs } from "./prefs.js";

/** @param {string} path @returns {Promise<import("./wire.js").Qr>} */
export async function linkTo(path) {
  if (localHost.linkTo) return localHost.linkTo(path);
  const address = prefs.get("address") || undefined;
  try {
    return await api("/qr", { body: { path, address } });
  } catch (error) {
    if (!(address && error instanceof UserError && error.code === "bad_request")) throw error;
    prefs.set("address", ""); // the computer is on another network now
    return linkTo(path);
  }
}
