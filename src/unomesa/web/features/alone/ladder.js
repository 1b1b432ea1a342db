// The ladder: the next opponent, and then every step.

import { avatar } from "../../art/avatar.js";
import { icon } from "../../art/icons.js";
import { t } from "../../session/i18n.js";
import { button, caption, once } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { newRule } from "../rules/options.js";
import { playAlone } from "./dealing.js";
import { sample, wardrobe } from "./looks.js";
import { openProgress } from "./progress.js";
import { openWithProgress } from "./sheet.js";

/** @import { LadderStep, Progress } from "../../session/wire.js" */

export const openLadder = () => openWithProgress("pages.mine.ladder", Ladder);

/** @param {{progress: Progress}} props */
function Ladder({ progress: { ladder } }) {
  const next = ladder.find(({ passed }) => !passed);
  const row = (/** @type {LadderStep} */ step) => {
    const open = step.passed || step === next;
    const mark = step.passed ? "check" : open ? "play" : "lock";
    const state = t(`alone.ladder.${step.passed ? "passed" : open ? "next" : "locked"}`);
    return html`
      <li key=${step.id}>
        <button class="button quiet entry" disabled=${!open}
          onClick=${once(() => playAlone({ step: step.id }))}>
          ${avatar(step)}${caption(step.name, newRule(step.brings).label)}
          ${step.reward && sample(step.reward)}${icon(mark)}<span class="sr-only">${state}</span>
        </button>
      </li>`;
  };
  return html`
    ${next ? opponent(next, ladder) : html`<p class="callout">${t("alone.ladder.top")}</p>`}
    ${wardrobe(ladder)}
    <h3>${t("alone.ladder.all")}</h3>
    <ol class="rows ladder">${ladder.map(row)}</ol>
    ${button(t("pages.mine.progress"), openProgress, { icon: "chart", kind: "quiet small" })}`;
}

/** @param {LadderStep} step @param {LadderStep[]} ladder */
function opponent(step, ladder) {
  const terms = [
    t("alone.ladder.place", { number: ladder.indexOf(step) + 1, total: ladder.length }),
    t("pages.mine.bots", { count: step.opponents }),
    t("pages.length.rounds", { count: step.rounds }),
  ];
  const rule = newRule(step.brings);
  const play = () => playAlone({ step: step.id });
  return html`
    <section class="panel opponent">
      ${avatar(step)}
      <div>${caption(step.name, t(`alone.who.${step.id}`))}</div>
      <p>
        <b>${rule.label}.</b> ${rule.text}
        ${step.head_start > 0 && ` ${t("alone.ladder.head_start", { count: step.head_start })}`}
      </p>
      <p class="soft fine">${terms.join(" · ")}</p>
      ${button(t("alone.ladder.play", { name: step.name }), play, { icon: "play", kind: "primary" })}
    </section>`;
}
