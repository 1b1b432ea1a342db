// Exactly how a table plays, and where that differs from the box.

import { api } from "../../session/api.js";
import { t } from "../../session/i18n.js";
import { h } from "../../ui/dom.js";
import { sheet } from "../../ui/ui.js";
import { keeping } from "./saved.js";

/** @import { RulesPage, RuleSet } from "../../session/protocol.js" */

/**
 * @param {RulesPage} page
 * @param {string} heading the tag of its sections' headings
 */
export function rulesPage({ summary, sections }, heading) {
  /** @param {RulesPage["sections"][0]["rulings"][0]} ruling */
  const item = ({ text, box }) =>
    h(
      "li",
      { class: [box && "differs"] },
      text,
      box && h("small", { class: "soft" }, t("pages.rules.in_box", { text: box })),
    );
  return [
    h("p", { class: "callout" }, summary),
    sections.map(({ title, text, rulings }) =>
      h(
        "section",
        { class: "rulings" },
        h(heading, null, title),
        h("p", null, text),
        h("ul", null, rulings.map(item)),
      ),
    ),
  ].flat();
}

/** @param {import("../../session/session.js").Session} session */
export async function openRulesPage({ code, tv }) {
  /** @type {RuleSet} */
  const ruleSet = await api(`/tables/${code}/rules`);
  const body = [...rulesPage(ruleSet.page, "h3"), !tv && keeping(() => ruleSet)];
  sheet({ title: ruleSet.name ?? ruleSet.page.title, body, kind: "broad" });
}
