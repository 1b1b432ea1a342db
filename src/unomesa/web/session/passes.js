// What lets a device with no seat look at a table: the key that shows that its link was given and
// not guessed, and the watch code of a table that is locked.

import { recall, remember } from "./storage.js";

/** @typedef {{key?: string | null, watch?: string}} Pass */

const KEPT = 200;

const passes = () => recall("passes", /** @type {[string, Pass][]} */ ([]));

/** @param {string} code @returns {Pass} */
export const passFor = (code) => new Map(passes()).get(code) ?? {};

/** @param {string} code @param {string | null} [key] @param {string | null} [watch] */
export function notePass(code, key, watch) {
  const before = passFor(code);
  const pass = { key: key || before.key, watch: watch || before.watch };
  if (pass.key === before.key && pass.watch === before.watch) return;
  const others = passes().filter(([other]) => other !== code);
  remember("passes", [[code, pass], ...others].slice(0, KEPT));
}

/** A path, with these in its query. @param {string} path @param {Pass} pass */
export function withPass(path, pass) {
  const [, route, query, hash] = path.match(/^([^?#]*)\??([^#]*)(.*)$/) ?? [];
  const all = new URLSearchParams(query);
  for (const [name, value] of Object.entries(pass)) if (value) all.set(name, value);
  return `${route}${`${all}` && `?${all}`}${hash}`;
}
