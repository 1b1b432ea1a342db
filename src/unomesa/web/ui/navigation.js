// The page's address chooses its screen.

import { addressOf, pathOf } from "../session/address.js";
import { focusHeading } from "./controls.js";
import { fill } from "./dom.js";
import { closeSheets } from "./ui.js";

let visits = 0;

/** @returns {Promise<() => HTMLElement>} once all that the screen needs has loaded */
async function prepare() {
  const [, page, code, suffix] = pathOf(location).split("/");
  if ((page === "t" || page === "tv") && code) {
    const { prepareRoom } = await import("../pages/table.js");
    return prepareRoom(code.replace(/%20|\W/g, ""), page === "tv" || suffix === "tv");
  }
  if (page === "rules") return (await import("../pages/rules.js")).prepareRules();
  const { Home } = await import("../pages/home.js");
  return () => new Home();
}

/** Show, afresh, the screen that the address names. */
export async function route() {
  const visit = ++visits;
  const make = await prepare();
  if (visit !== visits) return;
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  closeSheets();
  document.title = "unomesa";
  fill(main, make());
  scrollTo(0, 0);
  if (visit > 1) focusHeading(main);
}

/**
 * Go to another screen.
 * @param {string} path
 * @param {object | null} [wish] what to do on arrival; it is in `history.state`
 */
export function go(path, wish = null) {
  history.pushState(wish, "", addressOf(path));
  return route();
}
