// What a card does at this table, in the server's words.

import { colorOf, rankOf } from "../../art/card.js";
import { api } from "../../session/api.js";
import { language } from "../../session/i18n.js";
import { cardName } from "../scene.js";

/** @import { CardKind, State } from "../../session/wire.js" */

/** @type {Map<string, CardKind[]>} */
const known = new Map();

/** Every kind of card in these rules' deck. @param {State["rules"]} rules */
export async function cardKinds(rules) {
  const key = JSON.stringify([language(), rules]);
  if (!known.has(key)) known.set(key, (await api("/rules", { body: { rules } })).cards);
  return known.get(key) ?? [];
}

/** @param {import("../scene.js").Scene} scene @param {string} card */
export async function cardHelp({ rules, view }, card) {
  const sample = colorOf(card) === "W" ? card : `R${rankOf(card)}`;
  const kind = (await cardKinds(rules)).find((one) => one.card === sample);
  const name = cardName(card, view.side);
  return `${name[0].toUpperCase()}${name.slice(1)}. ${kind?.text ?? ""}`;
}
