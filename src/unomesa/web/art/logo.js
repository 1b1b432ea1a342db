import { h } from "../vendor/preact.js";

const UNO = "M6 8v13a11 11 0 0 0 22 0V8M41 32V19a11 11 0 0 1 22 0v13M87 8a12 12 0 1 0 .1 0";
const MESA =
  "M111 32V17a9 9 0 0 1 18 0v15-15a9 9 0 0 1 18 0v15M160 20h23a12 12 0 1 0-4 9" +
  "M211 10c-6-4-17-2-16 4s17 5 17 12-12 8-18 4M247 8v24-12a12 12 0 1 0 0 .1";

/** The word "unomesa", as wide as the CSS variable `--logo`. */
export function logo() {
  const pen = { fill: "none", "stroke-width": 7.5, "stroke-linecap": "round" };
  return h(
    "svg",
    { class: "logo", viewBox: "0 0 254 40", role: "img", "aria-label": "unomesa", ...pen },
    h("path", { d: UNO, stroke: "var(--accent)" }),
    h("path", { d: MESA, stroke: "var(--text)", "stroke-linejoin": "round" }),
  );
}
