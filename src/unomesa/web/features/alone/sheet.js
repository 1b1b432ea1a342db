// A sheet about what the lone player has done.

import { loadProgress } from "../../session/alone.js";
import { loadArea, t } from "../../session/i18n.js";
import { html } from "../../ui/html.js";
import { openSheet } from "../../ui/navigation.js";
import { prepare, useLoaded } from "../loading.js";
import { loadRuleOptions } from "../rules/options.js";

/** @import { Progress } from "../../session/wire.js" */
/** @import { Markup } from "../../ui/html.js" */

export const prepareAlone = () => Promise.all([prepare("alone/alone"), loadArea("alone")]);

/** @param {string} title its key @param {(props: {progress: Progress}) => Markup} Body */
export async function openWithProgress(title, Body) {
  await Promise.all([prepareAlone(), loadRuleOptions()]);
  openSheet(() => {
    const { value, instead } = useLoaded(loadProgress);
    const body = value ? html`<${Body} progress=${value} />` : instead;
    return { title: t(title), kind: "alone", body };
  });
}

/** Large numbers, each over its name. @param {[string, string | number][]} named by their keys */
export const figures = (named) => html`
  <dl class="figures">
    ${named.map(([key, value]) => html`<div><dt>${t(key)}</dt><dd>${value}</dd></div>`)}
  </dl>`;
