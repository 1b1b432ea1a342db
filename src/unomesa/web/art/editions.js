// The art of the other editions' cards. A classic table never loads it.

import { addArt } from "./card.js";

/** A closed outline through `count` points, from the top. @param {(step: number) => number} radius */
const around = (/** @type {number} */ count, radius, join = "L") =>
  Array.from({ length: count + 1 }, (_, step) => {
    const angle = (2 * Math.PI * step) / count;
    const point = [Math.sin(angle), -Math.cos(angle)].map((one) => (one * radius(step)).toFixed(1));
    return `${step ? join : "M"}${point.join(" ")}`;
  }).join("");

const PLUS = "M-28 0h18M-19-9V9";

addArt({
  /** A flower, a diamond, a star and a hexagon. */
  darkShapes: {
    R: around(6, () => 29, "A15 15 0 1 1 "),
    G: "M0-53 45 0 0 53-45 0Z",
    B: around(10, (step) => (step % 2 ? 31 : 49)),
    Y: around(6, () => 46),
  },
  figures: {
    "+1": `${PLUS}M4-11 16-18V18`,
    "+5": `${PLUS}M22-18H6L4-2C13-7 25-4 25 6 25 20 8 21 2 13`,
    "+6": `${PLUS}M18-18 4 1A11.5 11.5 0 1 0 23 13 11.5 11.5 0 0 0 4 1`,
    "+10": "M-35 0h14M-28-7V7M-12-12-3-18V18M11-7a11 11 0 0 1 22 0V7a11 11 0 0 1-22 0Z",
    // Round the table and back to oneself.
    E: "M19 7A20 20 0 1 1 15-13M19-25V-10H4M0 0h.1",
    // A card, turning over.
    F: "M-9-4H9V24H-9ZM-22-6C-18-27 14-28 21-11M25-23 22-9 9-12",
    // Cards going down onto the pile.
    D: "M0-25V2M-12-9 0 3 12-9M-20 6V22H20V6",
    X: "M-27-20h16v24h-16ZM11-4h16v24H11ZM0-16H24M18-23l7 7-7 7M0 16H-24M-18 9l-7 7 7 7",
    M: "M-26-14h9C-3-14 0 14 14 14h11M-26 14h9C-3 14 0-14 14-14h11M18-22l8 8-8 8M18 6l8 8-8 8",
    C: `${PLUS}M3-10C4-23 24-22 24-10 24-2 13-2 13 6M13 19h.1`,
    L: "M0-24a24 24 0 1 0 .1 0M0-24V24M-21-12 21 12M21-12-21 12",
    "R+4": "M-24-2h14M-17-9V5M15 11V-15L1 4H21M-22-26H22l-6-6M22 21H-22l6 6",
  },
});
