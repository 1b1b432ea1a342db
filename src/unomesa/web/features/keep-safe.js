// For a table on a phone whose browser may erase it: the file, and installing the game.

import { localHost } from "../session/api.js";
import { t } from "../session/i18n.js";
import { button } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { openSheet } from "../ui/navigation.js";
import { saveTable } from "./kept.js";
import { prepare } from "./loading.js";

/** @param {import("../session/session.js").Session} session */
export async function openKeepSafe(session) {
  await prepare();
  openSheet(() => {
    const install = localHost.atRisk?.()?.install;
    // An iPhone's installed app has storage of its own, so the table must be carried across.
    const steps = "standalone" in navigator ? ["save", "share", "open"] : install ? [] : ["menu"];
    const body = html`
      <p class="soft">${t("site.safe.about")}</p>
      ${button(t("kept.save"), () => saveTable(session), { icon: "download", kind: "primary" })}
      ${install && button(t("site.safe.install"), install, { icon: "phone" })}
      ${steps.length > 0 && html`<ol>${steps.map((step) => html`<li>${t(`site.safe.${step}`)}</li>`)}</ol>`}`;
    return { title: t("site.safe.title"), body };
  });
}
