// Exactly how a table plays, and where that differs from the box.

import { api } from "../../session/api.js";
import { t } from "../../session/i18n.js";
import { classes, html } from "../../ui/html.js";
import { openSheet } from "../../ui/navigation.js";
import { keeping } from "./saved.js";

/** @import { RulesPage, RuleSet, Ruling } from "../../session/wire.js" */

/** @param {Ruling} ruling */
const item = ({ text, box }) => html`
  <li class=${classes(box && "differs")}>
    ${text}${box && html`<small class="soft">${t("pages.rules.in_box", { text: box })}</small>`}
  </li>`;

/** @param {RulesPage} page @param {string} heading the tag of its sections' headings */
export const rulings = ({ summary, sections }, heading) => [
  html`<p class="callout">${summary}</p>`,
  sections.map(
    ({ title, text, rulings }) => html`
      <section class="rulings">
        <${heading}>${title}<//><p>${text}</p><ul>${rulings.map(item)}</ul>
      </section>`,
  ),
];

/** @param {import("../../session/session.js").Session} session */
export async function openRulings({ code, tv }) {
  /** @type {RuleSet} */
  const ruleSet = await api(`/tables/${code}/rules`);
  openSheet(() => ({
    title: ruleSet.name ?? ruleSet.page.title,
    kind: "broad",
    body: [rulings(ruleSet.page, "h3"), !tv && keeping(async () => ruleSet)],
  }));
}
