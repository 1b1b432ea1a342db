// What this device remembers. A browser that refuses storage remembers until the tab closes.

const PREFIX = "unomesa.";

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @template Value
 * @param {string} key
 * @param {Value} otherwise
 * @returns {Value}
 */
export function recall(key, otherwise) {
  try {
    const value = unsaved.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
    const sameKind =
      typeof value === typeof otherwise && Array.isArray(value) === Array.isArray(otherwise);
    return value !== null && (otherwise === null || sameKind) ? value : otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}
