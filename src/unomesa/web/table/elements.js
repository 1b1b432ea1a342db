// The felt keeps its own elements, since it moves and animates them. Preact only fills them.

import { render } from "../vendor/preact.js";

export { render };

/** A lasting element, from markup with one root. @param {import("../ui/html.js").Markup} markup */
export function element(markup) {
  const holder = document.createElement("div");
  render(markup, holder);
  return /** @type {HTMLElement} */ (holder.firstElementChild);
}

/** @param {string} tag @param {string} className @param {...(Node | string)} children */
export function box(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}
