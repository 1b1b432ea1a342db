// The end of a match: the first three on their steps, and what else people did.

import { avatar } from "../../art/avatar.js";
import { icon } from "../../art/icons.js";
import { listed, loadArea, t } from "../../session/i18n.js";
import { classes, html, loadStyles } from "../../ui/html.js";

/** @import { State } from "../../session/wire.js" */
/** @typedef {Pick<State, "seats" | "ranking" | "winners" | "awards">} Finish */

const STEPS = 3;
const CONFETTI = 36;
const AWARD_ICONS = /** @type {const} */ ({
  swallowed: "cards",
  stack: "plus",
  catches: "hand",
  comeback: "chart",
});

/** Await this before drawing anything from here. */
export const loadPodium = () =>
  Promise.all([loadArea("scores"), loadStyles("pages/scores/podium")]);

/** Who stands on each step, from the top. Partners and equals share one. @param {Finish} finish */
function stepsOf({ seats, ranking, winners }) {
  const others = ranking.filter((seat) => !winners.includes(seat)).map((seat) => seats[seat]);
  const scores = [...new Set(others.map(({ score }) => score))];
  const below = scores.map((score) => others.filter((one) => one.score === score));
  return [winners.map((seat) => seats[seat]), ...below].slice(0, STEPS);
}

/** @param {Finish} finish */
export function podium(finish) {
  const steps = stepsOf(finish).map((people, step) => {
    const faces = people
      .slice(0, STEPS)
      .map((who) => avatar({ ...who, crown: !step, mood: step ? "calm" : "happy" }));
    return html`
      <li class=${classes(people.length > 1 && "shared")} data-step=${step + 1}>
        <div class="faces">${faces}</div>
        <b>${listed(people.map(({ name }) => name))}</b>
        <p><strong>${step + 1}</strong><small>${t("pages.points", { count: people[0].score })}</small></p>
      </li>`;
  });
  return html`<ol class="podium" aria-label=${t("scores.podium")}>${steps}</ol>`;
}

/** Each award in words. @param {Finish} finish */
const awardsOf = ({ awards, seats }) =>
  awards
    .filter(({ award }) => award in AWARD_ICONS)
    .map(({ award, seats: earners, count }) => ({
      picture: AWARD_ICONS[award],
      who: seats[earners[0]],
      title: t(`scores.award.${award}`),
      names: listed(earners.map((seat) => seats[seat].name)),
      feat: t(`scores.award.${award}.feat`, { count }),
    }));

/** @param {Finish} finish */
export function awards(finish) {
  const given = awardsOf(finish).map(
    ({ picture, who, title, names, feat }, place) => html`
      <li style=${{ "--place": place }}>
        ${avatar({ ...who, mood: picture === "cards" ? "wow" : "sly" })}
        <span class="emblem">${icon(picture)}</span>
        <p><b>${title}</b><span>${names}</span><small class="soft">${feat}</small></p>
      </li>`,
  );
  return (
    given.length > 0 && html`<ul class="awards" aria-label=${t("scores.awards")}>${given}</ul>`
  );
}

export function confetti() {
  const pieces = Array.from({ length: CONFETTI }, (_, piece) => {
    const style = { "--x": ((piece * 37) % 100) / 100, "--late": ((piece * 53) % 31) / 31 };
    return html`<i data-color=${"RGBY"[piece % 4]} style=${style} />`;
  });
  return html`<div class="confetti" aria-hidden="true">${pieces}</div>`;
}

/** Save or share a picture of it. @param {Finish & {title?: string | null}} finish */
export async function savePicture(finish) {
  const { sharePicture } = await import("../../features/picture.js");
  await sharePicture(finish.title, stepsOf(finish), awardsOf(finish));
}
