// A screen whose code is fetched only when the table comes near it.

import { redraw } from "../ui/navigation.js";
import { ending, waiting } from "./interruptions.js";

/** @typedef {(session: import("../session/session.js").Session) => import("../ui/html.js").Markup} Screen */

/** @param {() => Promise<Screen>} fetchScreen */
export function onDemand(fetchScreen) {
  /** @type {Screen | undefined} */
  let screen;
  let asked = false;
  async function load() {
    if (asked) return;
    asked = true;
    // A browser may remember that a module failed, so only a reload is sure to mend it.
    screen = await fetchScreen().catch(() => () => ending("not_loaded"));
    redraw();
  }
  return {
    load,
    get ready() {
      return Boolean(screen);
    },
    /** @type {Screen} */
    draw(session) {
      load();
      return screen ? screen(session) : waiting();
    },
  };
}
