// Bedtime has come: two ways to a winner before the match has run its length.

import { t } from "../session/i18n.js";
import { button } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { openSheet } from "../ui/navigation.js";

/** @param {import("../session/session.js").Session} session */
export function openFinishEarly(session) {
  openSheet((close) => {
    /** @param {"last_round" | "crown"} type @param {"flag" | "crown"} icon */
    const way = (type, icon) =>
      session.can(type) &&
      html`
        <div class="stack" key=${type}>
          ${button(t(`pages.finish.${type}`), () => session.send({ type }).then(close), { icon })}
          <p class="soft fine">${t(`pages.finish.${type}_about`)}</p>
        </div>`;
    const body = [way("last_round", "flag"), way("crown", "crown")];
    return body.some(Boolean) && { title: t("pages.finish.title"), body };
  });
}
