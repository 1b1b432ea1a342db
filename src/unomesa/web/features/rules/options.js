// The presets and switches that the server offers, with its sentences for them.

import { api } from "../../session/api.js";
import { language, t } from "../../session/i18n.js";
import { segmented } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";

/** @import { Guide, Rules } from "../../session/protocol.js" */
/** @typedef {{preset: string, rules: Rules}} Choice every switch, and the preset nearest to them */

/** @type {Guide} */
let loaded;
let loadedIn = "";

export async function loadGuide() {
  const lang = language();
  if (lang !== loadedIn) [loaded, loadedIn] = [await api(`/rules?lang=${lang}`), lang];
}

/** Await `loadGuide` first. */
export const guide = () => loaded;

/** @param {Choice} choice */
const presetOf = (choice) =>
  loaded.presets.find(({ preset }) => preset === choice.preset) ?? loaded.presets[0];

/** The switches that differ from the preset. @param {Choice} choice */
export const changedSwitches = (choice) =>
  loaded.sections
    .flatMap(({ switches }) => switches)
    .filter(({ switch: name }) => choice.rules[name] !== presetOf(choice).switches[name]);

/** "Family", or "Family with 2 changes". @param {Choice} choice */
export function rulesTitle(choice) {
  const [preset, count] = [presetOf(choice).label, changedSwitches(choice).length];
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
    return h("li", { class: "chip" }, value === true ? label : `${label}: ${words}`);
  });
  /** @type {[string, string][]} */
  const options = loaded.presets.map(({ preset, label }) => [preset, label]);
  const ofSheet = ["family", "strict"].includes(choice.preset);
  return [
    choose && segmented(t("pages.rules.presets"), options, choice.preset, choose),
    h("p", null, presetOf(choice).text),
    changes.length > 0 && h("ul", { class: "changes" }, changes),
    ofSheet && h("p", { class: "soft fine" }, t("pages.rules.two_readings")),
  ];
}
