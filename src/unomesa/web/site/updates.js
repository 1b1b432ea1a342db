// `offline.js` serves the oldest copy of the site that it holds. This says when to let that go.

import { addressOf } from "../session/address.js";
import { myTables } from "../session/tickets.js";

const ABANDONED_MS = 7 * 24 * 3600 * 1000;
const ROOT = addressOf("/");

/** Only a secure address, https or localhost, has these. */
const { serviceWorker, locks, storage } = /** @type {any} */ (navigator);

/** Once Python has arrived, so that nothing is downloaded twice. */
export function keepOffline() {
  serviceWorker?.register(addressOf("/offline.js")).catch(console.warn);
  storage?.persist?.();
}

/** Move to a newer copy, unless a match is going on or another tab is open. */
export async function takeUpdate() {
  if (!serviceWorker || !locks) return;
  const inMatch = myTables().some(
    ({ status, at }) => !["lobby", "finished"].includes(status) && Date.now() - at < ABANDONED_MS,
  );
  const alone = (/** @type {unknown} */ lock) => lock && dropOlder();
  if (!inMatch && (await locks.request(ROOT, { ifAvailable: true }, alone))) {
    location.reload();
    await new Promise(() => {});
  }
  locks.request(ROOT, { mode: "shared" }, () => new Promise(() => {})); // held until the tab closes
}

async function dropOlder() {
  const names = (await caches.keys()).filter((name) => name.startsWith(`${ROOT} `));
  // A copy is filled all at once, so one that has its first page is whole.
  const pages = await Promise.all(names.map((cacheName) => caches.match(ROOT, { cacheName })));
  const older = names.slice(0, Math.max(pages.map(Boolean).lastIndexOf(true), 0));
  await Promise.all(older.map((name) => caches.delete(name)));
  return older.length > 0;
}
