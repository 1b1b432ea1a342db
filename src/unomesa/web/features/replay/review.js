// The few decisions of one player that mattered most, each beside its best rival.

import { cardFace } from "../../art/card.js";
import { icon } from "../../art/icons.js";
import { t } from "../../session/i18n.js";
import { button } from "../../ui/controls.js";
import { classes, html } from "../../ui/html.js";

/** @import { Moment, ReplayStep, ReviewedMove } from "../../session/wire.js" */

/**
 * @param {Moment[]} moments @param {ReplayStep[]} steps @param {string} name whose
 * @param {(step: number) => void} see
 */
export function findings(moments, steps, name, see) {
  if (!moments.length) return html`<p>${t("features.review.none", { name })}</p>`;
  return html`
    <ol class="stack">${moments.map((moment, place) => entry(moment, steps[moment.step - 1]?.side, place + 1, see))}</ol>
    <p class="soft review-method">${t("features.review.method", { name })}</p>`;
}

/** @param {Moment} moment @param {ReplayStep["side"]} side @param {number} number @param {(step: number) => void} see */
function entry({ step, verdict, made, rival, margin, deals }, side, number, see) {
  const gap = Math.abs(made.chance - rival.chance);
  return html`
    <li class="review-moment" data-verdict=${verdict}>
      <div class="review-verdict">
        <span class="review-pin" data-verdict=${verdict} aria-hidden="true">${number}</span>
        <h4>${t(`features.review.${verdict}`)}</h4>
        ${button(t("features.review.see", { number: step }), () => see(step), { kind: "small" })}
      </div>
      ${option(made, side, true)}${option(rival, side, false)}
      <small class="soft">${t("features.review.gap", { gap, margin, deals })}</small>
    </li>`;
}

/** @param {ReviewedMove} option @param {ReplayStep["side"]} side @param {boolean} made */
function option({ move, text, chance }, side, made) {
  const [, card, named] = move.match(/^play ([^ :]+)(?::([RGBY]))?/) ?? [];
  return html`
    <div class=${classes("review-option", made && "made")}>
      ${card ? cardFace(card, named, side) : icon("cards")}
      <span>${text} ${made && html`<em>${t("features.review.made")}</em>`}</span>
      <b>${t("features.review.chance", { percent: chance })}</b>
      <span class="review-bar" style=${{ "--share": `${chance}%` }} />
    </div>`;
}
