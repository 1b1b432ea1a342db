// A browser may erase a site's storage, and Safari does after a week. This says whether it might.

import { redraw } from "../ui/navigation.js";

const { storage } = /** @type {any} */ (navigator);

let promised = false;
let asked = false;
/** @type {{prompt(): unknown} | null} */
let offer = null;

addEventListener("beforeinstallprompt", (event) => {
  offer = /** @type {any} */ (event);
});

/**
 * Firefox puts the question to the player, so it waits until there is something to lose.
 * @param {import("../session/wire.js").State} state of a table on this phone
 */
export async function askForLastingStorage({ status, title, alone }) {
  if (asked || !(status === "finished" || (title && !alone))) return;
  asked = true;
  promised = Boolean(await storage?.persist?.().catch(() => false));
  if (promised) redraw();
}

/** Null if the browser has promised. Otherwise, its own way to install the game, if it has one. */
export const atRisk = () => (promised ? null : { install: offer?.prompt.bind(offer) });
