// The few decisions of one player that mattered most, each beside its best rival.

import { cardFace } from "../../art/card.js";
import { icon } from "../../art/icons.js";
import { t } from "../../session/i18n.js";
import { h } from "../../ui/dom.js";
import { showLoaded } from "../loading.js";

/** @import { ReplayPlayer } from "./board.js" */
/**
 * @typedef {{move: string, text: string, chance: number}} Option `chance` is in percent
 * @typedef {object} Moment
 * @property {number} step
 * @property {"good" | "costly" | "close"} verdict
 * @property {Option} made
 * @property {Option} rival
 * @property {number} margin
 * @property {number} deals
 */

/**
 * @param {object} parts
 * @param {ReplayPlayer[]} parts.players
 * @param {number} parts.seat whose decisions come first
 * @param {(seat: number) => Promise<{moments: Moment[]}>} parts.ask
 * @param {(moments: Moment[]) => void} parts.found
 * @param {(step: number) => void} parts.see
 */
export function reviewPanel({ players, seat, ask, found, see }) {
  const findings = h("div", { class: "stack" });
  const whose = h(
    "select",
    { "aria-label": t("features.review.whose"), on: { change: show } },
    players.map(
      ({ name, out }, value) => !out && h("option", { value, selected: value === seat }, name),
    ),
  );

  function show() {
    const chosen = whose.value;
    const { name } = players[Number(chosen)];
    const load = async () => {
      const { moments } = await ask(Number(chosen));
      if (whose.value === chosen) found(moments);
      if (!moments.length) return h("p", null, t("features.review.none", { name }));
      return [
        h(
          "ol",
          { class: "stack" },
          moments.map((moment, place) => entry(moment, place + 1, see)),
        ),
        h("p", { class: "soft review-method" }, t("features.review.method", { name })),
      ];
    };
    found([]);
    showLoaded(findings, load, t("features.review.working"));
  }
  show();
  return h(
    "section",
    { class: "review stack" },
    h("div", { class: "review-head" }, h("h3", null, t("features.review.title")), whose),
    findings,
  );
}

/** @param {Moment} moment @param {number} number @param {(step: number) => void} see */
function entry({ step, verdict, made, rival, margin, deals }, number, see) {
  const gap = Math.abs(made.chance - rival.chance);
  return h(
    "li",
    { class: "review-moment", "data-verdict": verdict },
    h(
      "div",
      { class: "review-verdict" },
      h("span", { class: "review-pin", "data-verdict": verdict, "aria-hidden": true }, number),
      h("h4", null, t(`features.review.${verdict}`)),
      h(
        "button",
        { class: "button small", on: { click: () => see(step) } },
        t("features.review.see", { number: step }),
      ),
    ),
    option(made, true),
    option(rival, false),
    h("small", { class: "soft" }, t("features.review.gap", { gap, margin, deals })),
  );
}

/** @param {Option} option @param {boolean} made */
function option({ move, text, chance }, made) {
  const [, card, named] = move.match(/^play ([^ :]+)(?::([RGBY]))?/) ?? [];
  return h(
    "div",
    { class: ["review-option", made && "made"] },
    card ? cardFace(card, named) : icon("cards"),
    h("span", null, text, made && [" ", h("em", null, t("features.review.made"))]),
    h("b", null, t("features.review.chance", { percent: chance })),
    h("span", { class: "review-bar", vars: { "--share": `${chance}%` } }),
  );
}
