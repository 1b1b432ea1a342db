// The presets, switches, bots and decks that the server offers, with its sentences for them.

import { api } from "../../session/api.js";
import { language } from "../../session/i18n.js";

/** @import { RuleOptions } from "../../session/wire.js" */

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

/** `random` is a yardstick for those who write bots, and no fun to play against. */
export const botLevels = () => loaded.bots.filter((level) => level !== "random");

/**
 * The name and the sentence of the last thing that some rules set: a switch, or else their preset.
 * @param {Record<string, unknown>} rules @returns {{label: string, text: string}}
 */
export function newRule(rules) {
  const [[name, value]] = Object.entries(rules).slice(-1);
  const all = loaded.sections.flatMap(({ switches }) => switches);
  const { label = "", values } = all.find((one) => one.switch === name) ?? {};
  const chosen = values?.find((one) => one.value === value);
  if (!chosen) return loaded.presets.find(({ preset }) => preset === value) ?? loaded.presets[0];
  const own = name === "edition" ? chosen.label : `${label}: ${chosen.label}`;
  return { label: value === true ? label : own, text: chosen.text };
}
