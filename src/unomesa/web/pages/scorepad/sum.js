// A total as it is typed, which may be a sum such as 20+7 or 3×20+5.

/** @type {Record<string, string>} No key that parts two numbers may let them run together. */
const SIGNS = { "+": "+", " ": "+", ",": "+", ";": "+", ".": "+", "-": "−", "*": "×", x: "×" };

/** @param {string} key */
export const isSumKey = (key) => /^\d$/.test(key) || key === "Backspace" || key in SIGNS;

/** @param {string} typed */
export function sumOf(typed) {
  const terms = (typed.match(/−?\d[\d×]*/g) ?? []).map((term) =>
    (term.match(/\d+/g) ?? []).reduce((all, one) => all * Number(one), term[0] === "−" ? -1 : 1),
  );
  return terms.reduce((sum, term) => sum + term, 0);
}

/**
 * A first digit replaces the old total. A sign, or Backspace, carries on from it.
 * @param {string | null} typed so far; null before the first key
 * @param {string} key
 * @param {number} total
 */
export function withKey(typed, key, total) {
  const text = typed ?? (/\d/.test(key) || !total ? "" : `${total}`);
  if (key === "Backspace") return text.slice(0, -1);
  if (key in SIGNS) return text && text.replace(/\D$/, "") + SIGNS[key];
  return text.replace(/(^|\D)0$/, "$1") + key;
}
