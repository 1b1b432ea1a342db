// Safari erases a site's storage after seven days without a visit, but keeps the cookies that a
// server has set. So the newest seats and rule sets are copied into two of those.

import { onDevice } from "./address.js";
import { api } from "./api.js";
import { recall, remember } from "./storage.js";

const MOST_BYTES = 3000;

/** @type {Promise<unknown>} */
let sending = Promise.resolve();

/**
 * Copy as much of a stored list as fits, from its start.
 * @param {"tables" | "rules"} key
 * @param {object[]} items
 */
export function backUp(key, items) {
  if (onDevice) return;
  const kept = [...items];
  while (new Blob([JSON.stringify(kept)]).size > MOST_BYTES) kept.pop();
  sending = sending.then(() => api(`/backup/${key}/copy`, { body: kept })).catch(() => null);
}

/** Bring back each list that is missing from storage. */
export const restore = () =>
  Promise.allSettled(
    ["tables", "rules"].map(async (key) => {
      if (recall(key, null)) return;
      const items = await api(`/backup/${key}/copy`);
      if (!recall(key, null)) remember(key, items); // another tab may have been quicker
    }),
  );
