import { restore } from "./session/backup.js";
import { loadArea } from "./session/i18n.js";
import { attempt } from "./ui/controls.js";
import { route } from "./ui/navigation.js";

Promise.all([loadArea("pages"), restore()])
  .then(() => {
    addEventListener("popstate", () => attempt(route));
    // Coming back from another site may thaw a page whose sockets are long dead.
    addEventListener("pageshow", ({ persisted }) => persisted && attempt(route));
    return route();
  })
  .catch(() => document.getElementById("not-loaded")?.removeAttribute("hidden"));
