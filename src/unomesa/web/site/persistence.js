// A browser may erase a site's storage, and Safari does after a week. This says whether it might.

const { storage } = /** @type {any} */ (navigator);

let promised = false;
/** @type {{prompt(): unknown} | null} */
let offer = null;

addEventListener("beforeinstallprompt", (event) => {
  offer = /** @type {any} */ (event);
});

/** Browsers grant it without asking to a site that is installed, or much used. */
export async function askForLastingStorage() {
  promised = Boolean(await storage?.persist?.().catch(() => false));
}

/** Null if the browser has promised. Otherwise, its own way to install the game, if it has one. */
export const atRisk = () => (promised ? null : { install: offer?.prompt.bind(offer) });
