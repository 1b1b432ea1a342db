// The 24 faces that people choose from, on a grid of 64. `avatar.js` adds the eyes and the mouth.

export const INK = "#241c33";
export const CREAM = "#fff6e4";
const PINK = "#f78fa7";

export const disc = (/** @type {number[]} */ ...[x, y, r]) =>
  `M${x} ${y - r}a${r} ${r} 0 1 1-.01 0Z`;
export const pair = (/** @type {number[]} */ ...[x, y, r]) =>
  disc(32 - x, y, r) + disc(32 + x, y, r);
const ring = (/** @type {number[]} */ ...[count, radius, r]) =>
  Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count;
    return disc(32 + Math.sin(angle) * radius, 36 - Math.cos(angle) * radius, r);
  }).join("");

const HEAD = "M32 17c13 0 21 9 21 20S44 56 32 56 11 48 11 37s8-20 21-20Z";
const EARS = "M12 32 13 9l15 9h8l15-9 1 23Z";
const NOSE = "M29 40h6l-3 3.5Z";
const SNOUT = "M28 39h8a8 8 0 0 1 0 16h-8a8 8 0 0 1 0-16Z";

/**
 * `parts` are shapes and their fills, back to front. `eyes` says how far apart and how high they
 * are, and a `beak` takes the place of a mouth.
 * @type {{parts: string[], eyes?: number[], light?: boolean, beak?: boolean}[]}
 */
// biome-ignore format: one animal to a line
export const ANIMALS = [
  { parts: [EARS + HEAD, "#ef7a2e", "M16 22V15l6 4ZM48 22V15l-6 4ZM11 38q14-1 21 4 7-5 21-4C52 62 12 62 11 38", CREAM, disc(32, 42, 2.6), INK] },
  { parts: [pair(16, 19, 8), INK, HEAD, "#fff", pair(9, 34, 6.5) + NOSE, INK], light: true },
  { parts: [pair(16, 19, 8) + HEAD, "#a86c3e", pair(17, 18, 4) + disc(32, 45, 8.5), "#f0cf9f", NOSE, INK] },
  { parts: [pair(12, 22, 10) + HEAD, "#4fae4a", pair(12, 22, 6.5), "#fff", pair(14, 43, 3.5), "#f4a98c", pair(2.5, 39, 1), INK], eyes: [12, 22] },
  { parts: [EARS + HEAD, "#99a1b5", `M16 22V15l6 4ZM48 22V15l-6 4Z${NOSE}`, PINK, "M6 40l13 2-13 1ZM58 40l-13 2 13 1ZM8 48l11-4-10 5ZM56 48l-11-4 10 5ZM30 18h4l-2 9Z", INK] },
  { parts: [`M21 24C8-6 32-6 30 22h4C32-6 56-6 43 24Z${HEAD}`, CREAM, `M24 19C16 0 28 0 27 18ZM40 19C48 0 36 0 37 18Z${pair(14, 43, 3.5)}${NOSE}`, PINK] },
  { parts: [`M11 36V12l13 7h16l13-7v24Z${HEAD}`, "#7b55b5", pair(9.5, 34, 9), CREAM, "M28 41h8l-4 8Z", "#ffb020"], beak: true },
  { parts: [HEAD, "#33405e", pair(8, 35, 9) + disc(32, 44, 11.5), "#fff", "M26 41h12l-6 7Z", "#ff9a20"], beak: true },
  { parts: ["M12 30 10 13l17 6h10l17-6-2 17Z", "#e8708e", HEAD, "#fbb0c0", "M28 37h8a4.5 4.5 0 0 1 0 9h-8a4.5 4.5 0 0 1 0-9", "#e8708e", pair(3.5, 41.5, 1.4), INK], eyes: [10, 32] },
  { parts: [ring(11, 21, 8), "#b8601c", pair(14, 20, 5) + HEAD, "#f7bb45", disc(32, 46, 8), CREAM, NOSE, INK] },
  { parts: [HEAD, "#e6bd85", "M22 18C4 16 2 44 10 45s9-17 12-27M42 18c18-2 20 26 12 27s-9-17-12-27", "#7a4a2a", disc(32, 46, 8), CREAM, disc(32, 41, 3.2), INK] },
  { parts: [pair(19, 24, 11) + HEAD, "#a9b2bf", pair(21, 23, 6), "#f3dfe6", "M32 33c5 0 6 12 0 12s-5-12 0-12", INK], eyes: [10.5, 34] },
  { parts: [pair(22, 36, 7) + HEAD, "#74452a", pair(23, 36, 3.5) + pair(7.5, 33, 8.5) + SNOUT, "#f5cfa4", pair(2, 42, 1), INK] },
  { parts: [pair(15, 19, 7) + HEAD, "#ff9d2e", disc(32, 46, 8.5), CREAM, `M29 17h6l-3 10ZM21 20l4-2 1 8ZM43 20l-4-2-1 8ZM11 35l8 3-8 2ZM53 35l-8 3 8 2ZM13 44h8l-6 4ZM51 44h-8l6 4Z${NOSE}`, INK] },
  { parts: [pair(17, 19, 12) + HEAD, "#c9bfc4", pair(18, 18, 7.5) + disc(32, 42, 2.8), PINK] },
  { parts: ["M19 23Q10 16 16 7q1 8 10 11ZM45 23q9-7 3-16-1 8-10 11Z", "#d9a85a", `M16 25Q2 20 4 29q4 7 12 2ZM48 25q14-5 12 4-4 7-12 2Z${HEAD}`, "#fff", "M32 17c10 0 17 5 19 12-8 1-17-2-19-12M11 36q8 0 6 13-6-5-6-13", "#4a3b3b", SNOUT, "#f9b5c0", pair(4.5, 43, 1.3), INK], eyes: [8.5, 33] },
  { parts: [`M30 19q-9-10-1-9 1-6 5 0 9-2 0 9Z${HEAD}`, "#ffd735", pair(14, 42, 3.5), "#ffab5e", "M25 43l7-5 7 5-7 6Z", "#f4701e"], beak: true },
  { parts: [pair(20, 33, 13), "#7d93b8", HEAD, "#a3b8d8", "M26 39h12v13q0 5 8 3v7q-20 3-20-10Z", "#7d93b8", "M23 45q-5 8 1 10ZM41 45q5 6 2 8Z", CREAM], beak: true },
  { parts: [`M14 28V11l11 8ZM50 28V11l-11 8Z${HEAD}`, "#fff", "M32 17C14 14 6 30 10 42c2-12 14-12 22-17 6 3 12 4 18 2-3-7-10-10-18-10", "#c06be0", "M27 22 32 0l5 22Z", "#ffbf2e", SNOUT, "#ffd9e6", pair(4, 43, 1.1), "#d0688f"] },
  { parts: [EARS + HEAD, "#8c8a92", SNOUT + pair(9, 30, 7), CREAM, `M11 38q4-12 21-8 17-4 21 8-10 7-21-2-11 9-21 2${disc(32, 42, 2.6)}`, INK], light: true },
  { parts: [ring(10, 19, 9), "#fff", `M20 29Q5 26 7 35q6 5 13 0ZM44 29q15-3 13 6-6 5-13 0Z${disc(32, 39, 16)}`, "#dcb596", pair(7, 22, 6) + disc(32, 22, 7), "#fff", NOSE, INK], eyes: [7, 35] },
  { parts: [`${pair(8, 55, 7)}${pair(21, 50, 7)}M32 10c15 0 21 11 21 25S44 54 32 54 11 49 11 35s6-25 21-25Z`, "#f0605d", disc(25, 19, 3) + disc(37, 17, 2) + disc(42, 23, 2.5) + pair(14, 42, 3), "#ffb0a0"] },
  { parts: ["M18 24 13 7l13 12ZM46 24l5-17-13 12Z", CREAM, "M13 28 2 26l5 7-4 6 10 3ZM51 28l11-2-5 7 4 6-10 3ZM27 19l5-11 5 11Z", "#ff8a3d", HEAD, "#2aa9a0", SNOUT, "#9be3c8", pair(4.5, 43, 1.3), INK] },
  { parts: [pair(21, 24, 9), "#eefaff", `M25 19 20 9l2-1 5 10ZM39 19l5-10-2-1-5 10Z${pair(11, 8, 3.2)}`, INK, HEAD, "#ffc21f", "M21 20q11-6 22 0l5 5q-16-6-32 0ZM20 53q12 3 24 0-12 6-24 0", INK, pair(14, 42, 3.2), "#ff9147"] },
];
