/** Faces: people are animals and bots are robots, each chosen by name so that it never changes. */

import { h } from "../vendor/preact.js";

const INK = "#241c33";
const CREAM = "#fff6e4";
const GROUNDS = ["#ffb4a2", "#a8d8ff", "#ffe08a", "#b9e8a8", "#d9bfff", "#ffc2e0", "#96e6dc"];
const METALS = ["#8fd3ff", "#ffb870", "#c6a8ff", "#8de8b4", "#ff9db4", "#ffe070", "#d5dde6"];

const disc = (/** @type {number[]} */ ...[x, y, r]) => `M${x} ${y - r}a${r} ${r} 0 1 0 .01 0Z`;
const pair = (/** @type {number[]} */ ...[x, y, r]) => disc(32 - x, y, r) + disc(32 + x, y, r);
const HEAD = "M32 17c13 0 21 9 21 20S44 55 32 55 11 48 11 37s8-20 21-20";
const EYES = pair(8.5, 35, 2.6);
const NOSE = "M28.5 41h7L32 45Z";

/** Each is a list of shapes and their fills, back to front. */
const ANIMALS = [
  [
    `${HEAD}M12 32V9l17 10 6 0L52 9v23Z`,
    "#ef7a2e",
    "M11 38q14-2 21 7 7-9 21-7C52 60 12 60 11 38",
    CREAM,
    EYES + disc(32, 45, 3),
    INK,
  ],
  [pair(16, 19, 8), INK, HEAD, "#fff", pair(9, 35, 6) + NOSE, INK, pair(8.5, 34.5, 2), "#fff"],
  [pair(16, 19, 8), "#9a6238", HEAD, "#9a6238", disc(32, 44, 8), "#f0cf9f", EYES + NOSE, INK],
  [
    pair(12, 21, 9),
    "#4fae4a",
    HEAD,
    "#4fae4a",
    pair(12, 21, 5.5),
    "#fff",
    `${pair(12, 21, 2.8)}M20 39q12 5 24 0-12 16-24 0`,
    INK,
  ],
  [
    "M12 32 14 10l14 9h8l14-9 2 22Z",
    "#7d8497",
    HEAD,
    "#7d8497",
    pair(4, 45, 5),
    CREAM,
    EYES + NOSE,
    INK,
  ],
  [
    "M21 24C10-3 32-3 30 22h4C32-3 54-3 43 24Z",
    CREAM,
    HEAD,
    CREAM,
    pair(13, 43, 3.5) + NOSE,
    "#f78fa7",
    EYES,
    INK,
  ],
  [
    "M11 36V13l13 6h16l13-6v23Z",
    "#7b55b5",
    HEAD,
    "#7b55b5",
    pair(9.5, 34, 8.5),
    CREAM,
    pair(9, 34, 3.5),
    INK,
    "M28 41h8l-4 8Z",
    "#ffb020",
  ],
  [
    HEAD,
    "#33405e",
    pair(8, 36, 9),
    "#fff",
    disc(32, 44, 11),
    "#fff",
    EYES,
    INK,
    "M26 41h12l-6 7Z",
    "#ff9a20",
  ],
  [
    "M12 30 11 13l16 6h10l16-6-1 17Z",
    "#e8708e",
    HEAD,
    "#f9a0b4",
    "M28 39h8a5.5 5.5 0 0 1 0 11h-8a5.5 5.5 0 0 1 0-11",
    "#e8708e",
    pair(10, 34, 2.6) + pair(3.5, 44.5, 1.6),
    INK,
  ],
  [disc(32, 35, 26), "#b8601c", HEAD, "#f7bb45", pair(4, 45, 5), CREAM, EYES + NOSE, INK],
  [
    HEAD,
    "#e6bd85",
    "M22 18C4 16 2 44 11 45s9-17 11-27M42 18c18-2 20 26 11 27s-9-17-11-27",
    "#7a4a2a",
    disc(32, 49, 3.5),
    "#f0708c",
    EYES + disc(32, 43, 3.8),
    INK,
  ],
];

const ROBOT_EYES = [
  pair(7, 34, 3.4),
  "M21 31h7v6h-7ZM36 31h7v6h-7Z",
  "M20 37q5-11 10 0ZM34 37q5-11 10 0Z",
];

/** @param {number} pick @param {number} tint */
function robot(pick, tint) {
  const metal = METALS[tint % METALS.length];
  const head = "M21 19h22q9 0 9 9v16q0 9-9 9H21q-9 0-9-9V28q0-9 9-9";
  const screen = "M23 26h18q6 0 6 6v4q0 6-6 6H23q-6 0-6-6v-4q0-6 6-6M26 46h12v2.5H26Z";
  const trim = `M31 11h2v9h-2ZM7 31h50v11H7Z${disc(32, 10, 3.5)}`;
  return [trim, CREAM, head, metal, screen, INK, ROBOT_EYES[pick % ROBOT_EYES.length], metal];
}

/**
 * A round portrait, as wide as the CSS variable `--avatar`.
 * @param {{name: string, bot?: unknown, player?: number}} who
 */
export function avatar({ name, bot, player }) {
  const pick = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 7);
  const tint = player ?? pick; // so that two foxes at one table differ
  const layers = bot ? robot(pick, tint) : ANIMALS[pick % ANIMALS.length];
  const ground = bot ? "#3b3a63" : GROUNDS[tint % GROUNDS.length];
  return h(
    "svg",
    { class: "avatar", viewBox: "0 0 64 64", "aria-hidden": "true" },
    h("rect", { width: 64, height: 64, fill: ground }),
    ...layers.flatMap((d, i) => (i % 2 ? [] : h("path", { d, fill: layers[i + 1] }))),
  );
}
