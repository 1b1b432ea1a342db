// Line icons on a 24 by 24 grid. They decorate: whatever holds one carries the words.

import { h } from "../vendor/preact.js";

const ring = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0";
const speaker = "M3 9.5h4L12 5v14l-5-4.5H3Z";
const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4.5 4.5L19 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  menu: "M4 7h16M4 12h16M4 17h16",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  home: "M4 11l8-7 8 7v9h-5v-6H9v6H4z",
  people: "M6 8a3 3 0 1 0 6 0a3 3 0 1 0-6 0M3 20a6 6 0 0 1 12 0M16 5a3 3 0 0 1 0 6M18 15q3 1 3 5",
  bot: "M5 9h14v10H5zM12 9V5h2M9.5 13v1.5M14.5 13v1.5M2 13v2M22 13v2",
  crown: "M4 18L3 7l5.5 4L12 5l3.5 6L21 7l-1 11z",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 15v5M8 20h8",
  book: "M12 7q-3-3-9-2v13q6-1 9 2 3-3 9-2V5q-6-1-9 2v13",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  tv: "M3 5h18v12H3zM8 21h8",
  phone: "M7 3h10v18H7zM11 17.5h2",
  link: "M9 15l6-6M11 7l2-2a4 4 0 0 1 6 6l-2 2M13 17l-2 2a4 4 0 0 1-6-6l2-2",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  key: "M3 16a4 4 0 1 0 8 0a4 4 0 1 0-8 0M10 13l10-9M17 7l3 3",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  star: "M12 3l2.7 6 6.3.6-4.7 4.3 1.4 6.4L12 17l-5.7 3.3 1.4-6.4L3 9.6 9.3 9z",
  heart: "M12 20C-3 10 7 0 12 8c5-8 15 2 0 12",
  clock: `${ring}M12 7v5l3 2`,
  globe: `${ring}M3 12h18M12 3q-7 9 0 18q7-9 0-18`,
  eye: "M2 12q10-13 20 0q-10 13-20 0M9.5 12a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
  again: "M4 4v5h5M4.5 9a8 8 0 1 1 .5 7",
  chart: "M5 20v-7M12 20V4M19 20V9",
  shield: "M12 3l8 3q0 12-8 15Q4 18 4 6zM9 11.5l2.5 2.5L15 9",
  leave: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  first: "M6 5v14M18 5l-7 7 7 7",
  last: "M18 5v14M6 5l7 7-7 7",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  skip: `${ring}M6 18 18 6`,
  sound: `${speaker}M16 9q2.5 3 0 6M19 6q5 6 0 12`,
  muted: `${speaker}M16.5 9.5l5 5M21.5 9.5l-5 5`,
  hint: "M9 17c0-3-3.5-4-3.5-8a6.5 6.5 0 0 1 13 0c0 4-3.5 5-3.5 8ZM10 21h4",
  smile: `${ring}M8 14q4 4.5 8 0M9 9v1M15 9v1`,
  help: `${ring}M9.3 9.5c.5-3 5.4-2.8 5.4 0 0 2-2.7 2-2.7 4M12 17v.1`,
  untimed: "M12 12c-3-5-9-5-9 0s6 5 9 0 9-5 9 0-6 5-9 0",
  contrast: `${ring}M12 3v18M12 8h7M12 12h9M12 16h7`,
  large: "M10.5 3a7.5 7.5 0 1 0 .01 0M16 16l5 5M7.5 10.5h6M10.5 7.5v6",
  speech: "M4 4h16v12h-8l-5 4v-4H4ZM10.5 8.5 12.5 7v6",
  away: "M11 3.5A8.7 8.7 0 1 0 20.5 13 7 7 0 0 1 11 3.5",
  person: "M12 4a4 4 0 1 0 .01 0M4.5 20.5c1-7 14-7 15 0",
  draw: "M4 3h11v16H4ZM19 12v9M16 18l3 3 3-3M9.5 8v6M6.5 11h6",
  pass: "M5 6l6 6-6 6M13 6l6 6-6 6",
  hand: "M8 14V5.5M11.5 11V3M15 11V4M18.5 7v8c0 8-10 8-12 3l-3-5",
  pencil: "M4 20l1-5L16 4l4 4L9 19ZM13.5 6.5l4 4",
  camera: "M3 7h4l2-3h6l2 3h4v13H3ZM12 9.5a3.5 3.5 0 1 0 .01 0",
  bolt: "M13 2 5 14h6l-1 8 9-13h-6Z",
  tap: "M10 15V8M14 12l5 2-1 7H9l-4-6M5.5 9a4.7 4.7 0 1 1 9 0",
  signal: "M5 20v-4M11 20v-8M17 20v.1M17 5v10",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1",
  sort_by_number: "M3 9l2-2v10M9 9c0-3 5-3 4 1l-4 7h5M17 7h4l-2.5 4c4 0 4 7-1.5 6",
  sort_by_color: "M12 3a4 4 0 1 0 .01 0M7 12a4 4 0 1 0 .01 0M17 12a4 4 0 1 0 .01 0",
  cards: "M10 3h10v15H10ZM7 6 3 7.5 7.5 21l5-1.5",
};

/** The picture of each kind of help. @type {Record<string, Icon>} */
export const AID_ICONS = {
  auto_uno: "speech",
  no_timer: "untimed",
  large_cards: "large",
  high_contrast: "contrast",
  hints: "hint",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export const icon = (name) =>
  h(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: PATHS[name] }),
  );
