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
