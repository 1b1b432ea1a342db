// A browser that translates the page takes Preact's text nodes out and puts its own in, so Preact
// would go on changing nodes that nobody sees. When an element's words change, Preact's nodes are
// put back, and the browser translates them afresh.

import { options } from "../vendor/preact.js";

/**
 * Preact's own fields, by the short names that its builds keep stable.
 * @typedef {{type: unknown, props: unknown, __: VNode | null, __k: (VNode | null)[] | null,
 *   __e: ChildNode, __c: {__P: Node}}} VNode its parent, children, DOM node and component
 */

/** @type {WeakMap<Node, string>} each element's words when it was last drawn */
const drawn = new WeakMap();

/** The elements and texts directly inside, through any components. @type {(parent: VNode) => VNode[]} */
const contents = (parent) =>
  (parent.__k ?? []).flatMap((child) =>
    typeof child?.type === "function" ? contents(child) : (child ?? []),
  );

/** @param {VNode} vnode */
function keepWordsTrue(vnode) {
  const element = typeof vnode.type === "string" ? vnode.__e : !vnode.__ && vnode.__c?.__P;
  if (!(element instanceof HTMLElement)) return;
  const children = contents(vnode);
  const words = children.map(({ type, props }) => (type ? "" : `${props}\n`)).join("");
  const before = drawn.get(element) ?? words;
  drawn.set(element, words);
  if (words === before) return;

  const own = children.map(({ __e }) => __e);
  for (const node of [...element.childNodes]) {
    if (["#text", "FONT"].includes(node.nodeName) && !own.includes(node)) node.remove();
  }
  children.forEach(({ type, props, __e: node }, place) => {
    if (!type && node.nodeValue !== `${props}`) node.nodeValue = `${props}`;
    if (node.parentNode === element) return;
    if (place) own[place - 1].after(node);
    else element.prepend(node);
  });
}

const { diffed } = options;
options.diffed = (vnode) => {
  diffed?.(vnode);
  keepWordsTrue(/** @type {any} */ (vnode));
};
