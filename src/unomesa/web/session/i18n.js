// The browser's own labels, from the catalogue that it shares with the terminal.

import { addressOf, listIn } from "./address.js";
import { prefs } from "./prefs.js";

/** Each of the server's languages by its tag, in its own name. */
export const LANGUAGES = Object.fromEntries(
  listIn("languages").map((tag, _, all) => {
    if (tag === "es-419") return [tag, "Español (Latam)"]; // its full name is too long for a phone
    const [base] = tag.split("-");
    const names = new Intl.DisplayNames(tag, { type: "language" });
    const name = names.of(all.includes(base) ? tag : base) ?? tag;
    return [tag, name[0].toLocaleUpperCase(tag) + name.slice(1)];
  }),
);

/** That very language, or else the one that it is a region of, or another region. @param {string} tag */
function nearest(tag) {
  const [wanted, base] = [tag.toLowerCase(), tag.toLowerCase().split("-")[0]];
  const kin = Object.keys(LANGUAGES).filter((ours) => ours.split("-")[0] === base);
  const american = /^es-(?!es\b)/.test(wanted) && kin.find((ours) => ours === "es-419");
  return kin.find((ours) => ours.toLowerCase() === wanted) ?? (american || kin.sort()[0]);
}

/** @type {Map<string, Record<string, string>>} by language and area */
const areas = new Map();
/** @type {Record<string, string>} */
let sentences = {};
let current = [prefs.get("language"), ...navigator.languages].map(nearest).find(Boolean) ?? "en";
let plurals = new Intl.PluralRules(current);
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
  plurals = new Intl.PluralRules(lang);
  prefs.set("language", lang);
}

/**
 * A sentence, with its `{placeholders}` filled. A `count` chooses a form, such as `key.few`.
 * @param {string} key
 * @param {Record<string, string | number>} [args]
 */
export function t(key, args = {}) {
  const form = "count" in args ? plurals.select(Number(args.count)) : "other";
  const sentence = sentences[`${key}.${form}`] ?? sentences[`${key}.other`] ?? sentences[key];
  if (sentence === undefined) {
    console.error(`the catalogue has no ${key}`);
    return key;
  }
  return sentence.replace(/\{(\w+)\}/g, (whole, name) => isolated(String(args[name] ?? whole)));
}

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Text that cannot reorder its neighbours, as two Hebrew names would. @param {string} text */
const isolated = (text) => (RIGHT_TO_LEFT.test(text) ? `\u2066${text}\u2069` : text);

/** "Ana, Luis, Eva". @param {{name: string}[]} people */
export const namesOf = (people) => people.map(({ name }) => isolated(name)).join(", ");

/** @param {number} team */
export const teamLetter = (team) => "ABCDEFGHIJ"[team];

/**
 * "Ana, Luis and Eva".
 * @param {string[]} items
 */
export const listed = (items) =>
  new Intl.ListFormat(current === "en" ? "en-GB" : current).format(items.map(isolated));

/** A code in groups that are easy to say aloud. @param {string} code */
export const spaced = (code) =>
  code.replace(code.length % 4 ? /(.{3})(?=..)/g : /(.{4})(?=.)/g, "$1 ");
