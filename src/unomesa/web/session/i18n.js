// The browser's own labels, from the catalogue that it shares with the terminal.

import { addressOf } from "./address.js";
import { prefs } from "./prefs.js";

export const LANGUAGES = { en: "English", es: "Español" };

/** @type {Map<string, Record<string, string>>} by language and area */
const areas = new Map();
/** @type {Record<string, string>} */
let sentences = {};
let current = [prefs.get("language"), ...navigator.languages, "en"]
  .map((tag) => tag.slice(0, 2).toLowerCase())
  .filter((tag) => Object.hasOwn(LANGUAGES, tag))[0];
document.documentElement.lang = current;

export const language = () => current;

/**
 * @param {string} lang
 * @param {string} area
 */
async function fetchArea(lang, area) {
  const path = `${lang}/${area}`;
  if (!areas.has(path)) {
    const reply = await fetch(addressOf(`/api/text/${path}`));
    if (!reply.ok) throw new Error(`could not load the text ${path}`);
    areas.set(path, await reply.json());
  }
  return areas.get(path);
}

/**
 * Load areas of the catalogue. They stay loaded, and follow a change of language.
 * @param {...string} names
 */
export async function loadArea(...names) {
  const lang = current;
  const loaded = await Promise.all(names.map((area) => fetchArea(lang, area)));
  if (lang === current) Object.assign(sentences, ...loaded);
  else await loadArea(...names);
}

/** @param {string} lang */
export async function setLanguage(lang) {
  const names = new Set([...areas.keys()].map((path) => path.split("/")[1]));
  const loaded = await Promise.all([...names].map((area) => fetchArea(lang, area)));
  sentences = Object.assign({}, ...loaded);
  current = document.documentElement.lang = lang;
  prefs.set("language", lang);
}

/**
 * A sentence, with its `{placeholders}` filled. A `count` chooses `key.one` or `key.other`.
 * @param {string} key
 * @param {Record<string, string | number>} [args]
 */
export function t(key, args = {}) {
  const sentence = sentences[`${key}.${args.count === 1 ? "one" : "other"}`] ?? sentences[key];
  if (sentence === undefined) {
    console.error(`the catalogue has no ${key}`);
    return key;
  }
  return sentence.replace(/\{(\w+)\}/g, (whole, name) => String(args[name] ?? whole));
}

/**
 * "Ana, Luis and Eva".
 * @param {string[]} items
 */
export const listed = (items) =>
  new Intl.ListFormat(current === "en" ? "en-GB" : current).format(items);

/** A code in groups that are easy to say aloud. @param {string} code */
export const spaced = (code) =>
  code.replace(code.length % 4 ? /(.{3})(?=..)/g : /(.{4})(?=.)/g, "$1 ");
