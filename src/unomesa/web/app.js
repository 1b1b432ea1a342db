// Which page each address names.

import { addressOf, onDevice, pathOf } from "./session/address.js";
import { localHost } from "./session/api.js";
import { restore } from "./session/backup.js";
import { loadArea } from "./session/i18n.js";
import { remember } from "./session/storage.js";

/** @type {import("./ui/navigation.js").Router} */
async function pageAt(url, intent) {
  const [, name, code, suffix] = pathOf(url).split("/");
  const table = (name === "t" || name === "tv") && code ? code.replace(/%20|\W/g, "") : null;
  await localHost.arrive?.(table, url);
  if (table !== null) {
    const { tablePage } = await import("./pages/table.js");
    return tablePage(table, name === "tv" || suffix === "tv", url, intent);
  }
  if (!name) {
    const secret = new URLSearchParams(url.hash.slice(1)).get("owner");
    if (secret) remember("owner", secret);
    return { view: (await import("./pages/home/home.js")).Home, address: addressOf("/") };
  }
  if (name === "rules" && !code) return (await import("./pages/home/rules.js")).rulesPage(url);
  if (name === "tv" && !onDevice) return { view: (await import("./pages/home/keypad.js")).Keypad };
  return { view: (await import("./pages/home/home.js")).NotFound };
}

const hostOnDevice = async () => (await import("./site/device.js")).hostOnDevice();

// Imported here and not above, so that the words are asked for while these are still arriving.
Promise.all([
  import("./ui/navigation.js"),
  import("./ui/controls.js"),
  loadArea("pages"),
  onDevice ? hostOnDevice() : restore(),
])
  .then(([{ start }, { attempt }]) => start(pageAt, attempt))
  .catch((error) => {
    console.error(error);
    document.getElementById("not-loaded")?.removeAttribute("hidden");
  });
