import { loadArea } from "./core/i18n.js";
import { attempt } from "./shell/controls.js";
import { route } from "./shell/router.js";

loadArea("shell").then(() => {
  addEventListener("popstate", () => attempt(route));
  // Coming back from another site may thaw a page whose sockets are long dead.
  addEventListener("pageshow", ({ persisted }) => persisted && attempt(route));
  attempt(route);
});
