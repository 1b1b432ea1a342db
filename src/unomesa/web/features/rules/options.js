// The presets, switches, bots and decks that the server offers, with its sentences for them.

import { api } from "../../session/api.js";
import { language, t } from "../../session/i18n.js";
import { segmented } from "../../ui/controls.js";
import { html } from "../../ui/html.js";

/** @import { RuleOptions, RuleSet } from "../../session/wire.js" */
/** @typedef {Pick<RuleSet, "preset" | "rules">} Choice every switch, and the nearest preset */

/** @type {RuleOptions} */
let loaded;
let loadedIn = "";

export async function loadRuleOptions() {
  const lang = language();
  if (lang === loadedIn) return;
  const options = await api(`/rules?lang=${lang}`);
  // The shuffle check relies on having seen the decks before the deal.
  [loaded, loadedIn] = [{ ...options, decks: loaded?.decks ?? options.decks }, lang];
}

/** Await `loadRuleOptions` first. */
export const ruleOptions = () => loaded;

/** @param {string} name */
const presetNamed = (name) =>
  loaded.presets.find(({ preset }) => preset === name) ?? loaded.presets[0];

/** The switches that differ from the preset. @param {Choice} choice */
const changedSwitches = ({ preset, rules }) =>
  loaded.sections
    .flatMap(({ switches }) => switches)
    .filter(({ switch: name }) => rules[name] !== presetNamed(preset).switches[name]);

/** "Family", or "Family with 2 changes". @param {Choice} choice */
export function rulesTitle(choice) {
  const [preset, count] = [presetNamed(choice.preset).label, changedSwitches(choice).length];
  return count ? t("pages.rules.changed", { preset, count }) : preset;
}

/**
 * The preset in a sentence and the changes to it; with `choose`, the other presets too.
 * @param {Choice} choice
 * @param {((preset: string) => unknown) | false} [choose]
 */
export function presetPicker(choice, choose) {
  const changes = changedSwitches(choice).map(({ switch: name, label, values }) => {
    const value = choice.rules[name];
    const words = values?.find((option) => option.value === value)?.label ?? value;
    return html`<li class="chip">${value === true ? label : `${label}: ${words}`}</li>`;
  });
  const names = loaded.presets.map(({ preset }) => preset);
  const label = (/** @type {string} */ name) => presetNamed(name).label;
  const ofSheet = ["family", "strict"].includes(choice.preset);
  return html`
    ${choose && segmented(t("pages.rules.presets"), names, label, choice.preset, choose)}
    <p>${presetNamed(choice.preset).text}</p>
    ${changes.length > 0 && html`<ul class="changes">${changes}</ul>`}
    ${ofSheet && html`<p class="soft fine">${t("pages.rules.two_readings")}</p>`}`;
}
