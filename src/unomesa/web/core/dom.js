// Building elements. Text is always text: nothing here parses HTML.

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | Leaf[] | Leaf[][]} Child
 * @typedef {{
 *   class?: string | (string | false | null | undefined)[],
 *   on?: Record<string, (event: any) => unknown>,
 *   vars?: Record<string, string | number>,
 *   [attribute: string]: unknown,
 * }} Attributes `vars` are CSS properties, which the security policy forbids as an attribute.
 */

/**
 * An HTML element. An attribute that is false or missing is left out, except `aria-*="false"`.
 * @template {string} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {...Child} children
 * @returns {Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement}
 */
export function h(tag, attributes, ...children) {
  return /** @type {any} */ (build(document.createElement(tag), attributes, children));
}

/**
 * An SVG element.
 * @param {string} tag
 * @param {Attributes | null} [attributes]
 * @param {...Child} children
 */
export function s(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement | SVGElement} Built
 * @param {Built} element
 * @param {Attributes | null | undefined} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  const { on, vars, ...plain } = attributes ?? {};
  for (const [type, listener] of Object.entries(on ?? {})) element.addEventListener(type, listener);
  for (const [name, value] of Object.entries(vars ?? {})) {
    element.style.setProperty(name, String(value));
  }
  for (const [name, value] of Object.entries(plain)) {
    if (Array.isArray(value)) element.setAttribute(name, value.filter(Boolean).join(" "));
    else if (value === null || value === undefined) continue;
    else if (typeof value !== "boolean" || name.startsWith("aria-")) {
      element.setAttribute(name, String(value));
    } else if (value) element.setAttribute(name, "");
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  return children
    .flat(2)
    .filter((child) => child !== false && child !== null && child !== undefined)
    .map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * Replace an element's children. The focus follows its `data-key` into the new ones, so that a
 * change at the table never sends a keyboard back to the top of the page.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = parent.contains(focused) && focused?.getAttribute("data-key");
  parent.replaceChildren(...nodes(children));
  const heir = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/** @type {Map<string, Promise<void>>} */
const styles = new Map();

/**
 * Add a style sheet, once: `await loadStyles(new URL("x.css", import.meta.url))`.
 * @param {URL} url
 */
export function loadStyles({ href }) {
  const loading =
    styles.get(href) ??
    new Promise((resolve, reject) => {
      const on = {
        load: () => resolve(undefined),
        error: () => {
          styles.delete(href);
          reject(new Error(`could not load ${href}`));
        },
      };
      document.head.append(h("link", { rel: "stylesheet", href, on }));
    });
  styles.set(href, loading);
  return loading;
}
