// A match's scores, round by round. Each line has a mark of its own as well as a colour.

import { t } from "../../session/i18n.js";
import { html } from "../../ui/html.js";

/** @import { PastMatch } from "../../session/wire.js" */

const INKS = ["#ffc94a", "#6fc3ff", "#ff8f8f", "#8be6a8", "#d2a8ff", "#ffffff", "#ffa45e"];
const MARKS = [
  "M0-4.5a4.5 4.5 0 1 0 .01 0Z",
  "M-4-4h8v8h-8Z",
  "M0-5.5 5.5 4h-11Z",
  "M0-6 5 0 0 6-5 0Z",
  "M0 5.5 5.5-4h-11Z",
  "M-2-5h4v3h3v4H2v3h-4V2h-3v-4h3Z",
];
const MOST_LABELS = 10;
const MOST_MARKS = 15;
const SPREAD_PX = 7;

/** @param {number} seat */
const ink = (seat) => INKS[seat % INKS.length];

/** @param {number} seat */
const mark = (seat) => html`<path d=${MARKS[seat % MARKS.length]} fill=${ink(seat)} />`;

/** Round numbers from 0 up to `most` or just past it. @param {number} most */
function ticks(most) {
  const rough = Math.max(most, 20) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  return Array.from({ length: Math.ceil((5 * rough) / step) + 1 }, (_, place) => place * step);
}

/** Everyone who finished a round of a match, since seats change hands. @param {PastMatch} match */
export const playersOf = ({ rounds }) =>
  [
    ...new Map(
      rounds.flatMap(({ players, names }) => players.map((player, seat) => [player, names[seat]])),
    ),
  ].map(([player, name]) => ({ player, name }));

/**
 * Places are percentages, so that the chart stretches and its text and marks do not.
 * @param {PastMatch} match
 */
export function scoreChart(match) {
  const { number, rounds } = match;
  const levels = ticks(Math.max(...rounds.flatMap(({ scores }) => scores)));
  const x = (/** @type {number} */ round) => `${(100 * round) / rounds.length}%`;
  const y = (/** @type {number} */ score) => `${100 - (100 * score) / levels[levels.length - 1]}%`;
  const every = Math.ceil(rounds.length / MOST_LABELS);
  const grid = levels.map(
    (level) => html`
      <line class="chart-rule" x2="100%" y1=${y(level)} y2=${y(level)} />
      <text x="-8" y=${y(level)} dy="4" text-anchor="end">${level}</text>`,
  );
  const labels = rounds.map(
    (_, place) =>
      (place + 1) % every === 0 &&
      html`<text x=${x(place + 1)} y="100%" dy="20" text-anchor="middle">${place + 1}</text>`,
  );
  /** @param {number} player @param {number} look */
  const line = (player, look) =>
    rounds.map(({ scores, players }, place) => {
      const seat = players.indexOf(player);
      if (seat < 0) return null;
      // A latecomer's line starts at their first score.
      const last = rounds[place - 1];
      const before = last ? last.scores[last.players.indexOf(player)] : 0;
      const [x1, y1] = [x(before === undefined ? place + 1 : place), y(before ?? scores[seat])];
      const [x2, y2] = [x(place + 1), y(scores[seat])];
      const marked = rounds.length <= MOST_MARKS || place === rounds.length - 1;
      return html`
        <line class="chart-line" ...${{ x1, y1, x2, y2 }} stroke=${ink(look)} />
        ${marked && html`<svg x=${x2} y=${y2}>${mark(look)}</svg>`}`;
    });
  // A few pixels apart, so that equal scores do not hide one another.
  const lines = playersOf(match).map(({ player }, look, all) => {
    const aside = SPREAD_PX * (look / (all.length - 1) - 0.5);
    return html`<g transform="translate(${aside} ${aside})">${line(player, look)}</g>`;
  });
  const label = t("features.standings.chart", { number });
  return html`<div class="chart"><svg role="img" aria-label=${label}>${grid}${labels}${lines}</svg></div>`;
}

/** @param {PastMatch} match */
export function legend(match) {
  const keys = playersOf(match).map(
    ({ name }, look) =>
      html`<li><svg viewBox="-7 -7 14 14">${mark(look)}</svg><bdi>${name}</bdi></li>`,
  );
  return html`<ul class="chart-legend" aria-hidden="true">${keys}</ul>`;
}
