/** The cards. Each colour has a shape of its own, and the figures are drawn, so no font matters. */

import { h } from "../vendor/preact.js";

/** @typedef {"light" | "dark" | null | undefined} Side */

export const COLORS = ["R", "G", "B", "Y"];

const SUN = Array.from({ length: 10 }, (_, ray) => {
  const at = (/** @type {number} */ turn, /** @type {number} */ radius) =>
    [Math.sin, Math.cos].map((f) => (f((turn * Math.PI) / 5) * radius).toFixed(1)).join(" ");
  return `${ray ? "L" : "M"}${at(ray, 46)}L${at(ray + 0.5, 32)}`;
}).join("");

/**
 * A heart, a leaf, a drop and a sun, each about 80 wide around the origin.
 * @type {Record<string, string>}
 */
const SHAPES = {
  R: "M0 44C-14 33-41 16-41-12c0-25 31-33 41-13 10-20 41-12 41 13C41 16 14 33 0 44Z",
  G: "M37-39V-1C37 23 22 39-2 39H-37V1C-37-23-22-39 2-39Z",
  B: "M0-52C10-36 36-19 36 7A36 35 0 0 1-36 7C-36-19-10-36 0-52Z",
  Y: `${SUN}Z`,
};

/**
 * Strokes, 44 high around the origin.
 * @type {Record<string, string>}
 */
const FIGURES = {
  0: "M-14-8a14 14 0 0 1 28 0V8a14 14 0 0 1-28 0Z",
  1: "M-9-13 4-22V22",
  2: "M-13-12C-10-27 13-25 13-10 13-1 2 6-13 22H14",
  3: "M-12-22H12L-2-5C19-6 19 22-1 22-6 22-11 20-13 16",
  4: "M8 22V-22L-16 10H16",
  5: "M11-22H-9L-11-2C0-9 14-4 14 8 14 24-7 26-13 16",
  6: "M5-22-11 1A13.5 13.5 0 1 0 11 16 13.5 13.5 0 0 0-11 1",
  7: "M-13-22H14L-4 22",
  8: "M0-3a10 9.5 0 1 1 .1 0A13.5 12.5 0 1 1 0-3",
  9: "M-5 22 11-1A13.5 13.5 0 1 0-11-16 13.5 13.5 0 0 0 11-1",
  S: "M-14 14A20 20 0 1 1 14-14 20 20 0 1 1-14 14L14-14",
  R: "M-17-11H18M9-21 19-11 9-1M17 11H-18M-9 1-19 11-9 21",
  "+2": "M-28 0h18M-19-9V9M2-10C4-22 24-21 24-8 24-1 14 5 2 18H25",
  "+4": "M-29 0h18M-20-9V9M20 18V-18L1 8H27",
};

/** @type {Record<string, string>} */
const DARK_SHAPES = {};

/** @param {Record<"figures" | "darkShapes", Record<string, string>>} art Another edition's. */
export function addArt({ figures, darkShapes }) {
  Object.assign(FIGURES, figures);
  Object.assign(DARK_SHAPES, darkShapes);
}

/** @param {Side} [side] */
const shapesOf = (side) => (side === "dark" ? DARK_SHAPES : SHAPES);

/** @param {Side} side */
export const otherSide = (side) => (side === "dark" ? "light" : "dark");

/** "R", "G", "B" or "Y"; "W" for any Wild. */
export const colorOf = (/** @type {string} */ card) => card[0];

/** A digit, or a symbol such as "S" or "+2"; "" for a plain Wild. */
export const rankOf = (/** @type {string} */ card) => card.slice(1);

const placed = (/** @type {number[]} */ ...[x, y, scale]) => `translate(${x} ${y})scale(${scale})`;

/** @param {string} color @param {string} transform @param {string} fill @param {Side} side */
function shape(color, transform, fill, side) {
  return h("path", { d: shapesOf(side)[color], transform, fill, "data-color": color });
}

/** @param {string} d @param {string} transform @param {string} stroke @param {number} width */
function strokes(d, transform, stroke, width) {
  const round = { "stroke-linecap": "round", "stroke-linejoin": "round" };
  return h("path", { d, transform, stroke, "stroke-width": width, fill: "none", ...round });
}

/** The four shapes in a diamond. @param {string} transform @param {string} fill @param {Side} [side] */
function rosette(transform, fill, side) {
  const spots = [0, -21, 21, 0, 0, 21, -21, 0];
  const shapes = COLORS.map((c, i) =>
    shape(c, placed(spots[2 * i], spots[2 * i + 1], 0.31), fill, side),
  );
  return h("g", { transform }, ...shapes);
}

/** @param {object} attributes @param {string} fill @param {import("preact").ComponentChild[]} art */
function blank(attributes, fill, ...art) {
  return h(
    "svg",
    { class: "card", viewBox: "0 0 100 150", "aria-hidden": "true", ...attributes },
    h("rect", { x: 4, y: 4, width: 92, height: 142, rx: 7.5, fill }),
    h("path", {
      d: "M96 52v86.5a7.5 7.5 0 0 1-7.5 7.5H11.5A7.5 7.5 0 0 1 4 138.5V118Z",
      opacity: 0.1,
    }),
    ...art,
  );
}

/** @param {string} color @param {string} rank @param {Side} side */
function coloredArt(color, rank, side) {
  const wide = rank[0] === "+";
  const [ink, figure] = ["var(--on-suit)", "var(--figure, var(--suit-deep))"];
  return [
    shape(color, placed(52, 86, 0.92), "var(--paper)", side),
    strokes(
      FIGURES[rank],
      placed(52, 86, wide ? 0.78 : 0.82),
      figure,
      /[\dSR]/.test(rank) ? 9.5 : 7.5,
    ),
    strokes(FIGURES[rank], placed(wide ? 23 : 19, 21, 0.42), ink, 10),
    shape(color, placed(18, 43, 0.15), ink, side),
    shape(color, placed(84, 133, 0.15), ink, side),
  ];
}

/** @param {string} rank @param {Side} side */
function wildArt(rank, side) {
  const disc = h("circle", { cx: 50, cy: 84, r: 41, fill: "#17122b" });
  const suit = "var(--suit)";
  if (!rank) {
    const corner = h("circle", { cx: 21, cy: 22, r: 15, fill: "#17122b" });
    const rosettes = [placed(50, 84, 1.08), placed(21, 22, 0.4)].map((at) =>
      rosette(at, suit, side),
    );
    return [disc, corner, ...rosettes];
  }
  const [scale, width] = rank[0] === "+" ? [0.92, 9] : [0.82, 6.5];
  return [
    disc,
    ...COLORS.map((c, i) => shape(c, placed(26 + 16 * i, i % 3 ? 110 : 103, 0.18), suit, side)),
    strokes(FIGURES[rank], placed(50, 73, scale), "#fff", width),
    strokes(FIGURES[rank], placed(23, 21, 0.42), "var(--on-suit)", width + 1),
  ];
}

/**
 * A card's face, as wide as the CSS variable `--card`. It is a picture: label what holds it.
 * @param {string} card In the notation: "R7", "G+2", "W+4".
 * @param {string | null} [named] The colour that a played Wild took.
 * @param {Side} [side] Of a card that has two.
 */
export function cardFace(card, named, side) {
  const [color, rank] = [colorOf(card), rankOf(card)];
  const wild = color === "W";
  const attributes = {
    "data-color": (wild && named) || color,
    "data-face": card,
    "data-side": side,
  };
  return blank(
    attributes,
    "var(--suit)",
    ...(wild ? wildArt(rank, side) : coloredArt(color, rank, side)),
  );
}

export const PLAIN_BACK = {
  fill: "#3a2470",
  line: "#8d74d6",
  pattern: "M12 12H88V138H12ZM50 22 88 75 50 128 12 75Z",
};
/** The one that this device has chosen. */
export const wornBack = { ...PLAIN_BACK };

export function cardBack({ fill, line, pattern } = wornBack) {
  const middle = rosette(placed(50, 75, 0.74), "var(--accent)");
  return blank({}, fill, strokes(pattern, "", line, 1.5), middle);
}

/** A colour's shape, in the colour of the text around it. @param {string} color @param {Side} [side] */
export function suit(color, side) {
  const attributes = { class: "suit", viewBox: "-49 -52 98 100", "aria-hidden": "true" };
  return h("svg", attributes, h("path", { d: shapesOf(side)[color] }));
}
