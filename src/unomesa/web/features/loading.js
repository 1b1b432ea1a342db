// What the features share.

import { cardBack } from "../art/card.js";
import { loadArea, t } from "../session/i18n.js";
import { fill, h, loadStyles } from "../ui/dom.js";

/** Load the words, and some style sheets. @param {...string} sheets */
export const prepare = (...sheets) =>
  Promise.all([
    loadArea("features", "cards"),
    ...["loading", ...sheets].map((name) => loadStyles(new URL(`${name}.css`, import.meta.url))),
  ]);

/** A query string, without what is undefined. @param {Record<string, number | undefined>} parts */
export const query = (parts) =>
  Object.entries(parts)
    .flatMap(([name, value]) => (value === undefined ? [] : `${name}=${value}`))
    .join("&");

/**
 * Show that `place` is waiting, then what `load` makes, or why it could not with a way to retry.
 * Of two that overlap, the later one wins.
 * @param {HTMLElement} place
 * @param {() => Promise<import("../ui/dom.js").Child>} load
 */
export async function showLoaded(place, load, words = t("features.loading")) {
  const waiting = h("p", { class: "loading", role: "status" }, cardBack(), words);
  fill(place, waiting);
  const made = await load().catch((/** @type {Error & {code?: string}} */ error) => {
    if (!error.code) throw error;
    const retry = { class: "button", on: { click: () => showLoaded(place, load, words) } };
    const passing = !["no_record", "bad_record", "too_large"].includes(error.code);
    return h(
      "div",
      { class: "trouble" },
      h("p", { role: "alert" }, error.message),
      passing && h("button", retry, t("features.retry")),
    );
  });
  if (waiting.parentNode === place) fill(place, made);
}
