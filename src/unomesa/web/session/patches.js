// After its first state, a socket is sent only what has changed.

/** @import { State } from "./wire.js" */
/** @typedef {Record<string, any>} Fields */

/**
 * The state that a patch leads to.
 * @param {State} before
 * @param {{set: Fields, view?: Fields, can?: Fields, pad?: Fields}} patch
 * @returns {State}
 */
export function patched(before, { set, view, can, pad }) {
  const after = merged(before, set);
  if (view) after.view = merged(before.view, view);
  if (can) after.can = merged(before.can, can);
  if (pad) after.pad = merged(before.pad, pad);
  if (pad?.rounds && before.pad) {
    after.pad.rounds = [...before.pad.rounds.slice(0, pad.rounds.keep), ...pad.rounds.add];
  }
  return after;
}

/** A list whose items are all alike travels as `{times, of}`. @type {(old: any, changed: Fields) => any} */
function merged(old, changed) {
  const all = { ...old, ...changed };
  for (const key of ["why_not", "followers"]) {
    if (changed[key]?.times) all[key] = Array(changed[key].times).fill(changed[key].of);
  }
  return all;
}
