// The presets, switches, bots and decks that the server offers, with its sentences for them.

import { api } from "../../session/api.js";
import { language, t } from "../../session/i18n.js";
import { recall, remember } from "../../session/storage.js";
import { confirm, segmented } from "../../ui/controls.js";
import { html } from "../../ui/html.js";

/** @import { RuleOptions, RuleSet } from "../../session/wire.js" */
/** @typedef {Pick<RuleSet, "preset" | "rules"> & {code?: string}} Choice every switch, the nearest
 *   preset, and the table if there is one */

/** @type {RuleOptions} */
let loaded;
let loadedIn = "";

export async function loadRuleOptions() {
  const lang = language();
  if (lang === loadedIn) return;
  const options = await api(`/rules?lang=${lang}`);
  // The shuffle check relies on having seen the decks before the deal.
  const { decks, two_decks_from } = loaded ?? options;
  [loaded, loadedIn] = [{ ...options, decks, two_decks_from }, lang];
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

/**
 * The same rules, told from the preset that they started as, even once another is nearer.
 * @param {Choice} choice
 */
function fromItsStart({ code = "", preset, rules }) {
  const [where, start] = recall("start", /** @type {string[]} */ ([]));
  if (changedSwitches({ preset, rules }).length)
    return { rules, preset: where === code ? start : preset };
  if (where !== code || start !== preset) remember("start", [code, preset]);
  return { rules, preset };
}

/** The rules to come did not start from those on show. */
export const forgetStart = () => remember("start", []);

/** "Family", or "Family with 2 changes". @param {Choice} chosen */
export function rulesTitle(chosen) {
  const choice = fromItsStart(chosen);
  const [preset, count] = [presetNamed(choice.preset).label, changedSwitches(choice).length];
  return count ? t("pages.rules.changed", { preset, count }) : preset;
}

/**
 * The preset in a sentence and the changes to it; with `choose`, the other presets too.
 * @param {Choice} chosen
 * @param {((preset: string) => unknown) | false} [choose]
 */
export function presetPicker(chosen, choose) {
  const choice = fromItsStart(chosen);
  const changes = changedSwitches(choice).map(({ switch: name, label, values }) => {
    const value = choice.rules[name];
    const words = values?.find((option) => option.value === value)?.label ?? value;
    return html`<li class="chip">${value === true ? label : `${label}: ${words}`}</li>`;
  });
  const names = loaded.presets.map(({ preset }) => preset);
  const label = (/** @type {string} */ name) => presetNamed(name).label;
  /** @param {string} preset */
  function startFrom(preset) {
    if (!choose) return;
    if (!changes.length) return preset === choice.preset || choose(preset);
    const title = t("pages.rules.restart_title", { preset: label(preset) });
    const text = t("pages.rules.restart_about", { count: changes.length });
    confirm({ title, text, verb: t("pages.rules.restart") }, () => choose(preset));
  }
  const ofSheet = ["family", "strict"].includes(choice.preset);
  return html`
    ${choose && segmented(t("pages.rules.presets"), names, label, choice.preset, startFrom)}
    <p>${presetNamed(choice.preset).text}</p>
    ${changes.length > 0 && html`<ul class="changes">${changes}</ul>`}
    ${ofSheet && html`<p class="soft fine">${t("pages.rules.two_readings")}</p>`}`;
}
