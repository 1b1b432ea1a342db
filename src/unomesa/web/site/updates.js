// `offline.js` serves the oldest copy of the site that it holds. This says when to let that go.

import { addressOf } from "../session/address.js";
import { t } from "../session/i18n.js";
import { myTables } from "../session/tickets.js";
import { toast } from "../ui/notices.js";

const ABANDONED_MS = 7 * 24 * 3600 * 1000;
const ROOT = addressOf("/");

/** Only a secure address, https or localhost, has these. */
const { serviceWorker, locks } = /** @type {any} */ (navigator);

/**
 * Have the whole site copied, if it is not, and say when it is. It comes after Python has arrived,
 * so that nothing is downloaded twice.
 */
export async function keepOffline() {
  if (!serviceWorker) return;
  const had = await caches.match(ROOT);
  const note = Object.assign(document.createElement("aside"), { className: "offline-copy" });
  const bar = Object.assign(document.createElement("progress"), { ariaLabel: t("site.copying") });
  note.ariaLabel = bar.ariaLabel;
  note.append(bar);
  if (!had) document.documentElement.append(note);
  await serviceWorker.register(addressOf("/offline.js")).catch(console.warn);
  if (had) return;
  const { port1, port2 } = new MessageChannel();
  (await serviceWorker.ready).active.postMessage("copy", [port2]);
  const { data: copied } = await new Promise((resolve) => (port1.onmessage = resolve));
  note.remove();
  if (copied) toast(t("site.offline_ready"));
  else addEventListener("online", keepOffline, { once: true });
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
