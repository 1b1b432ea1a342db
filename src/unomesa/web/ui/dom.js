// Building elements. Text is always text: nothing here parses HTML.

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | (Leaf | (Leaf | Leaf[])[])[]} Child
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
  if (on) listen(element, on);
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

/** @type {WeakMap<EventTarget, Attributes["on"]>} so that `patch` can swap them */
const listeners = new WeakMap();

/** @param {Event} event */
function dispatch(event) {
  listeners.get(/** @type {EventTarget} */ (event.currentTarget))?.[event.type]?.(event);
}

/**
 * @param {Element} element
 * @param {Attributes["on"]} on
 */
function listen(element, on) {
  listeners.set(element, on);
  for (const type in on) element.addEventListener(type, dispatch);
}

/** @param {Child[]} children */
function nodes(children) {
  return children
    .flat(3)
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

/**
 * Make an element's children look like these, keeping the elements that are already there: a tap,
 * the focus or a word being typed survives. The new ones may be only a pattern, so a listener
 * must reach its element through the event. Elements are told apart by their `data-key`, and
 * the inside of one with `data-keep` is left alone.
 * @param {Element} parent
 * @param {...Child} children
 */
export function patch(parent, ...children) {
  const focused = document.activeElement;
  const wanted = nodes(children).map((node) => (node instanceof Node ? node : new Text(node)));
  const spare = [...parent.childNodes];
  const kept = wanted.map((node) => {
    const place = spare.findIndex((old) => identity(old) === identity(node));
    return place < 0 ? node : update(spare.splice(place, 1)[0], node);
  });
  for (const old of spare) old.remove();
  kept.forEach((node, place) => {
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes.item(place));
  });
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus();
}

/** @param {Node} node */
const identity = (node) =>
  node instanceof Element ? `${node.nodeName} ${node.getAttribute("data-key")}` : node.nodeName;

/**
 * @param {Node} old
 * @param {Node} pattern
 */
function update(old, pattern) {
  if (!(old instanceof Element && pattern instanceof Element)) {
    if (old.nodeValue !== pattern.nodeValue) old.nodeValue = pattern.nodeValue;
    return old;
  }
  if (pattern.hasAttribute("data-keep")) return old;
  if (old instanceof HTMLInputElement && pattern instanceof HTMLInputElement) {
    old.checked = pattern.checked;
    if (old.defaultValue !== pattern.defaultValue) old.value = pattern.value;
  }
  for (const { name } of [...old.attributes]) {
    if (!pattern.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of pattern.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style") /** @type {HTMLElement} */ (old).style.cssText = value;
    else old.setAttribute(name, value);
  }
  listen(old, listeners.get(pattern));
  patch(old, ...pattern.childNodes);
  return old;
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
