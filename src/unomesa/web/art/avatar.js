/** Faces: people are animals and bots are robots, and both show what they feel. */

import { h } from "../vendor/preact.js";
import { ANIMALS, CREAM, disc, INK, pair } from "./animals.js";

export const FACES = ANIMALS.length;
// biome-ignore format: a palette
export const TINTS = [
  "#ff9d8f", "#7cc4ff", "#ffdd70", "#9fe08a", "#c9a8ff",
  "#ffb0dc", "#72e0d2", "#ffb866", "#d5dde6", "#8f9cf5",
];

/**
 * @typedef {keyof typeof MOODS} Mood
 * @typedef {object} Portrait
 * @property {string} name
 * @property {unknown} [bot]
 * @property {number} [face] Without one, the name chooses, as it does on the server.
 * @property {number} [color]
 * @property {Mood} [mood]
 * @property {boolean} [crown]
 */

/** Strokes for an eye, from its middle, or none for an open one; and then the mouth's. */
const MOODS = {
  calm: ["", "M28 47q4 3.5 8 0"],
  happy: ["m-3.5 1.5q3.5-6 7 0", "M26 46h12q-1 7-6 7t-6-7Z"],
  sad: ["m-3.5-1q3.5 4 7 0", "M27 51q5-6 10 0"],
  wow: ["", disc(32, 49, 3)],
  sly: ["m-3.5-1h7m-3 0v2h1.5v-2", "M27 48q7 3 11-3"],
  out: ["m-3-3 6 6m0-6-6 6", "M26 49q2-3 4 0t4 0 4 0"],
};

const ROBOT_HEADS = [
  "M21 19h22q9 0 9 9v19q0 9-9 9H21q-9 0-9-9V28q0-9 9-9",
  "M11 56V38a21 21 0 0 1 42 0v18Z",
  "M21 19h22l11 14-8 23H18L10 33Z",
  disc(32, 37, 21),
];
const ROBOT_TRIMS = [
  `M31 11h2v9h-2ZM7 31h50v11H7Z${disc(32, 10, 3.5)}`,
  `M23 22 17 11l2-1 6 11ZM41 22l6-11-2-1-6 11Z${pair(14, 10, 3)}`,
  "M31 10h2v10h-2ZM18 7l28 6V7l-28 6Z",
  `${pair(21, 35, 7)}M10 34a22 24 0 0 1 44 0h-3a19 21 0 0 0-38 0Z`,
  "M36 3 25 13h6l-2 8 11-12h-6Z",
  "M14 28V11l11 9h14l11-9v17ZM5 36h54v4H5Z",
];

/** @param {number} face @param {string} metal @returns {(typeof ANIMALS)[0]} */
function robot(face, metal) {
  const screen = "M23 26h18q7 0 7 7v2q0 7-7 7H23q-7 0-7-7v-2q0-7 7-7";
  const head = ROBOT_HEADS[(face + Math.floor(face / 12)) % ROBOT_HEADS.length];
  return { parts: [ROBOT_TRIMS[face % 6], CREAM, head, metal, screen, INK], light: true };
}

/** @param {(typeof ANIMALS)[0]} figure @param {Mood} mood */
function expression({ eyes: [apart, y] = [8.5, 34], light, beak }, mood) {
  const [eye, mouth] = MOODS[mood];
  const [ink, glint] = light ? ["#fff", INK] : [INK, "#fff"];
  const pen = { "stroke-width": 2, "stroke-linecap": "round", "stroke-linejoin": "round" };
  const size = mood === "wow" ? 4.2 : 3;
  const tear = `M${35 + apart} ${y + 3}q5 7 0 8-5-1 0-8`;
  const eyes = `M${32 - apart} ${y}${eye}M${32 + apart} ${y}${eye}`;
  const glints = disc(31.3 - apart, y - 0.8, size / 2.8) + disc(31.3 + apart, y - 0.8, size / 2.8);
  return [
    eye
      ? h("path", { d: eyes, fill: "none", stroke: ink, ...pen })
      : [h("path", { d: pair(apart, y, size), fill: ink }), h("path", { d: glints, fill: glint })],
    !beak &&
      h("path", { d: mouth, fill: mouth.endsWith("Z") ? "#a3283c" : "none", stroke: INK, ...pen }),
    mood === "sad" && h("path", { d: tear, fill: "#38b6ff", stroke: "#fff", "stroke-width": 0.7 }),
  ];
}

/** A round portrait, as wide as the CSS variable `--avatar`. @param {Portrait} who */
export function avatar({ name, bot, face, color, mood = "calm", crown }) {
  const number =
    (face ?? [...name].reduce((sum, one) => sum + (one.codePointAt(0) ?? 0), 0)) % FACES;
  const tint = TINTS[(color ?? 0) % TINTS.length];
  const figure = bot ? robot(number, tint) : ANIMALS[number];
  const { parts } = figure;
  const gold = { fill: "#ffc21f", stroke: "#8f5700", "stroke-linejoin": "round" };
  return h(
    "svg",
    { class: "avatar", viewBox: "0 0 64 64", "aria-hidden": "true", "data-mood": mood },
    h("circle", { cx: 32, cy: 32, r: 33, fill: bot ? "#3b3a63" : tint }),
    parts.map((d, i) => i % 2 === 0 && h("path", { d, fill: parts[i + 1] })),
    expression(figure, mood),
    crown && h("path", { class: "crown", d: "M21 22 18 7l8 6 6-10 6 10 8-6-3 15Z", ...gold }),
  );
}
