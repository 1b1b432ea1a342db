// A lid for each edition's box. It borrows nothing from their cards, which load only when dealt.

import { h } from "../vendor/preact.js";

/** Its ground, the fills of three cards, and the strokes on the front one. @type {Record<string, string[]>} */
// biome-ignore format: one box to a line
const LIDS = {
  classic: ["#b3232d", "#1f6fe0", "#ffc21f", "#1f8836", "M-6-9H6L-2 10"],
  modern: ["#144ba6", "#dc3038", "#ffc21f", "#262040", "M-7-5H7L3-9M7 5H-7L-3 9"],
  flip: ["#35205e", "#ffc21f", "#ff6cba", "#0d0a1c", "M-7 7C-10-8 2-12 7-3M8-10 7-2 0-3"],
  no_mercy: ["#17122b", "#dc3038", "#ff9626", "#8c1420", "M2-11-6 2H0L-2 11 6-2H0Z"],
};

/** @param {string} edition */
export function lid(edition) {
  const [ground, left, right, front, d] = LIDS[edition] ?? LIDS.classic;
  const card = (/** @type {string} */ fill, /** @type {number} */ turn) =>
    h("rect", {
      x: -12,
      y: -18,
      width: 24,
      height: 36,
      rx: 3,
      fill,
      transform: `rotate(${turn} 0 22)`,
    });
  const pen = { stroke: "#fffaf0", "stroke-linecap": "round", "stroke-linejoin": "round" };
  return h(
    "svg",
    { class: "lid", viewBox: "-32 -28 64 60", "aria-hidden": "true" },
    h("rect", { x: -32, y: -28, width: 64, height: 60, rx: 7, fill: ground }),
    h("path", { d: "M-32 25h64a7 7 0 0 1-7 7h-50a7 7 0 0 1-7-7", opacity: 0.35 }),
    h("g", { ...pen, "stroke-width": 1.8 }, card(left, -24), card(right, 24), card(front, 0)),
    h("path", { d, fill: "none", ...pen, "stroke-width": 2.8 }),
  );
}
