// The page's address chooses its screen.

import { fill } from "./core/dom.js";
import { loadArea } from "./core/i18n.js";
import { closeSheets } from "./core/ui.js";
import { attempt, focusHeading } from "./shell/controls.js";
import { Home } from "./shell/home.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let visits = 0;

async function screen() {
  const [, page, code] = location.pathname.split("/");
  if ((page === "t" || page === "tv") && code) {
    const { openRoom } = await import("./shell/room.js");
    return openRoom(code.replace(/%20|\W/g, ""), page === "tv");
  }
  if (page === "rules") return (await import("./shell/rules/shared.js")).openSharedRules();
  return new Home();
}

async function route() {
  const visit = ++visits;
  const next = await screen();
  if (visit !== visits) return;
  closeSheets();
  document.title = "unomesa";
  fill(main, next);
  if (visit > 1) focusHeading(main);
}

await loadArea("shell");
addEventListener("popstate", () => attempt(route));
// Coming back from another site may thaw a page whose sockets are long dead.
addEventListener("pageshow", ({ persisted }) => persisted && attempt(route));
await attempt(route);
