// The end of a match: the first three on their steps, and what else people did.

import { avatar } from "../../art/avatar.js";
import { icon } from "../../art/icons.js";
import { listed, loadArea, t } from "../../session/i18n.js";
import { results } from "../../session/league.js";
import { classes, html, loadStyles } from "../../ui/html.js";

/** @import { State } from "../../session/wire.js" */
/** @typedef {Pick<State, "places" | "awards">} Finish */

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
const stepsOf = ({ places }) =>
  Array.from({ length: STEPS }, (_, step) =>
    places.filter(({ place }) => place === step + 1),
  ).filter((people) => people.length);

/** @param {Finish} finish */
export function podium(finish) {
  const steps = stepsOf(finish).map((people, step) => {
    const faces = people
      .slice(0, STEPS)
      .map((who) => avatar({ ...who, crown: !step, mood: step ? "calm" : "happy" }));
    return html`
      <li class=${classes(people.length > 1 && "shared")} data-step=${step + 1}>
        <div class="faces">${faces}</div>
        <b>${people.map(({ name }) => html`<bdi>${name}</bdi> `)}</b>
        <p><strong>${step + 1}</strong><small>${t("pages.points", { count: people[0].score })}</small></p>
      </li>`;
  });
  return html`<ol class="podium" aria-label=${t("scores.podium")}>${steps}</ol>`;
}

/** Each award in words. @param {Finish} finish */
const awardsOf = ({ awards, places }) =>
  awards
    .filter(({ award }) => award in AWARD_ICONS)
    .map((one) => ({
      ...one,
      earners: places.filter(({ player }) => one.players.includes(player)),
    }))
    .map(({ award, earners, count }) => ({
      picture: AWARD_ICONS[award],
      who: earners[0],
      title: t(`scores.award.${award}`),
      names: listed(earners.map(({ name }) => name)),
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

/** Save or share a picture of it. @param {import("../../session/session.js").Session} session */
export async function savePicture({ state, front }) {
  const { sharePicture } = await import("../../features/picture.js");
  /** @type {import("../../session/wire.js").Standings} */
  const { matches } = await results(front, "standings");
  const day = matches.find(({ number }) => number === state.match)?.day;
  await sharePicture(state.title, day, stepsOf(state), awardsOf(state));
}
