// The felts and card backs that the ladder earns. They change only this device's screen.

import { cardBack, PLAIN_BACK, wornBack } from "../../art/card.js";
import { t } from "../../session/i18n.js";
import { prefs } from "../../session/prefs.js";
import { segmented } from "../../ui/controls.js";
import { html, loadStyles } from "../../ui/html.js";

const FRAME = "M12 12H88V138H12Z";
const rows = (/** @type {(y: number) => string} */ draw, /** @type {number[]} */ ...ys) =>
  FRAME + ys.map(draw).join("");
const star = (/** @type {number} */ x, /** @type {number} */ y) =>
  `M${x} ${y - 7}q1 6 7 7-6 1-7 7-1-6-7-7 6-1 7-7Z`;

/** @type {Record<string, typeof PLAIN_BACK>} */
const BACKS = {
  back_sunset: {
    fill: "#8c2f1b",
    line: "#f6a56a",
    pattern: `${FRAME}M34 12a16 16 0 0 0 32 0M24 12a26 26 0 0 0 52 0M34 138a16 16 0 0 1 32 0M24 138a26 26 0 0 1 52 0`,
  },
  back_waves: {
    fill: "#0d3f66",
    line: "#6fc3ff",
    pattern: rows((y) => `M12 ${y}q9.5-9 19 0t19 0 19 0 19 0`, 24, 34, 44, 106, 116, 126),
  },
  back_stars: {
    fill: "#14163a",
    line: "#c9d2ff",
    pattern: rows((y) => star(27, y) + star(50, y + Math.sign(75 - y) * 9) + star(73, y), 27, 123),
  },
  back_gold: {
    fill: "#17130c",
    line: "#e0b040",
    pattern: `${FRAME}M17 17H83V133H17ZM33 44 30 25l12 9 8-12 8 12 12-9-3 19ZM33 106l-3 19 12-9 8 12 8-12 12 9-3-19Z`,
  },
};

/** Put on what was chosen. The felts are in looks.css. */
export function wearLooks() {
  const { dataset, style } = document.documentElement;
  Object.assign(wornBack, BACKS[prefs.get("back")] ?? PLAIN_BACK);
  style.setProperty("--back", wornBack.fill);
  style.setProperty("--back-line", wornBack.line);
  dataset.felt = prefs.get("felt");
  return loadStyles("features/alone/looks");
}

/** A small picture of one. @param {string} look @param {"felt" | "back"} [kind] of the plain one */
export const sample = (look, kind) => html`
  <span class="sample" role="img" aria-label=${t(`alone.look.${look || "plain"}`)}>
    ${(kind ?? look).startsWith("felt") ? html`<i data-felt=${look} />` : cardBack(BACKS[look] ?? PLAIN_BACK)}
  </span>`;

/** The choice among those that have been earned. @param {import("../../session/wire.js").LadderStep[]} ladder */
export function wardrobe(ladder) {
  wearLooks();
  const earned = ladder.flatMap(({ passed, reward }) => (passed && reward) || []);
  return /** @type {const} */ (["felt", "back"]).map((kind) => {
    const [looks, title] = [
      earned.filter((look) => look.startsWith(kind)),
      t(`alone.look.${kind}`),
    ];
    const choose = (/** @type {string} */ look) => [prefs.set(kind, look), wearLooks()];
    const label = (/** @type {string} */ look) => sample(look, kind);
    return (
      looks.length > 0 &&
      html`<h3>${title}</h3>${segmented(title, ["", ...looks], label, prefs.get(kind), choose)}`
    );
  });
}
