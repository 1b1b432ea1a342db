// Bedtime has come: two ways to a winner before the match has run its length, and one to none.

import { t } from "../../session/i18n.js";
import { button, confirm } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { closeSheets, openSheet } from "../../ui/navigation.js";

/** @param {import("../../session/session.js").Session} session */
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
    const ask = {
      title: t("pages.end.ask"),
      text: t("pages.end.about"),
      verb: t("pages.end.title"),
    };
    const end = () => confirm(ask, () => session.send({ type: "end" }).then(closeSheets));
    const body = [
      way("last_round", "flag"),
      way("crown", "crown"),
      session.can("end") && button(ask.verb, end, { icon: "close", kind: "danger quiet small" }),
    ];
    return body.some(Boolean) && { title: t("pages.finish.title"), body };
  });
}
