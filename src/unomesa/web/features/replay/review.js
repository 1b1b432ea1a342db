// What the coach says of a round: a move, its rival and the reason, with the cards pictured.

import { cardFace } from "../../art/card.js";
import { icon } from "../../art/icons.js";
import { t } from "../../session/i18n.js";
import { button } from "../../ui/controls.js";
import { html } from "../../ui/html.js";

/** @import { Moment, ReviewedMove } from "../../session/wire.js" */

/** @param {Moment[]} moments @param {(step: number) => void} [see] shows it in a replay */
export const findings = (moments, see) =>
  html`<ol class="stack">${moments.map((moment, place) => entry(moment, place + 1, see))}</ol>`;

/** @param {Moment} moment @param {number} number @param {(step: number) => void} [see] */
function entry(
  { step, verdict, certain, text, made, rival, puzzle, top, color, side },
  number,
  see,
) {
  const costly = verdict === "costly";
  /** @param {string} key @param {ReviewedMove} option */
  function pictured(key, { move, text }) {
    const [, card, named] = move.match(/^play ([^ :]+)(?::([RGBY]))?/) ?? [];
    return html`
      <figure>
        <span role="img" aria-label=${text}>${card ? cardFace(card, named, side) : icon("draw")}</span>
        <figcaption>${t(`features.review.${key}`)}</figcaption>
      </figure>`;
  }
  const retry = async () => (await import("../alone/puzzles.js")).openMissedWin(puzzle ?? {});
  return html`
    <li class="review-moment" data-verdict=${verdict}>
      <div class="review-cards">
        <figure aria-hidden="true">
          ${cardFace(top, color, side)}<figcaption>${t("features.review.pile")}</figcaption>
        </figure>
        ${pictured("made", made)}${costly && pictured("better", rival)}
      </div>
      <p>
        ${see && html`<span class="review-pin" data-verdict=${verdict} aria-hidden="true">${number}</span>`}
        <b>${t(`features.review.${costly && certain ? "certain" : verdict}`)}</b> ${text}
      </p>
      ${puzzle && button(t("features.review.retry"), retry, { icon: "again", kind: "small" })}
      ${see && button(t("features.review.see", { number: step }), () => see(step), { kind: "small" })}
    </li>`;
}
