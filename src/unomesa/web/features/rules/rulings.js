// Exactly how a table plays, and where that differs from the box.

import { api } from "../../session/api.js";
import { language, t } from "../../session/i18n.js";
import { button } from "../../ui/controls.js";
import { classes, html } from "../../ui/html.js";
import { openSheet } from "../../ui/navigation.js";
import { keeping } from "./saved.js";

/** @import { Session } from "../../session/session.js" */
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

/** @type {{key: string, ruleSet: RuleSet} | undefined} */
let latest;

/** The rules in force, which are asked for again only if they have changed. @param {Session} session */
export async function ruleSetAt({ code, state, front: { token } }) {
  const key = JSON.stringify([code, language(), state.rules, state.rules_name]);
  if (latest?.key !== key) latest = { key, ruleSet: await api(`/tables/${code}/rules`, { token }) };
  return latest.ruleSet;
}

/** @param {Session} session */
export async function openArgument(session) {
  const [{ settle }, ruleSet] = await Promise.all([import("./argument.js"), ruleSetAt(session)]);
  const { seats, rules } = session.state;
  // Teams need an even table, so an odd one is answered as a table of four.
  const whole = seats.length > 1 && !(rules.teams && seats.some(({ team }) => team === null));
  await settle(ruleSet, whole ? seats.length : undefined);
}

/** @param {RuleSet} ruleSet @param {string | null} [table] its name */
export function printButton({ name, page }, table) {
  const title = [table, name ?? page.title].filter(Boolean).join(" · ");
  const print = async () => (await import("./print.js")).printRules(title, rulings(page, "h2"));
  return button(t("pages.rules.print"), print, { icon: "print" });
}

/** @param {Session} session */
export async function openRulings(session) {
  const ruleSet = await ruleSetAt(session);
  const tools = () => html`
    <div class="pair">
      ${button(t("pages.rules.settle"), () => openArgument(session), { icon: "help" })}
      ${printButton(ruleSet, session.state?.title)}
    </div>`;
  const { tv } = session;
  openSheet(() => ({
    title: ruleSet.name ?? ruleSet.page.title,
    kind: "broad",
    body: [!tv && tools(), rulings(ruleSet.page, "h3"), !tv && keeping(async () => ruleSet)],
  }));
}
