// A lone player's wins and streaks: in all, by level and by box, and as a chart.

import { language, t } from "../../session/i18n.js";
import { html } from "../../ui/html.js";
import { newRule } from "../rules/options.js";
import { wardrobe } from "./looks.js";
import { figures, openWithProgress } from "./sheet.js";

/** @import { Progress, Wins } from "../../session/wire.js" */

const [WIDTH, HEIGHT, EDGE] = [320, 130, 22];

export const openProgress = () => openWithProgress("pages.mine.progress", Totals);

/** @param {{progress: Progress}} props */
function Totals({ progress }) {
  const { matches, wins, streak, best_streak, ladder, solved, daily } = progress;
  const box = (/** @type {string} */ edition) => newRule({ edition }).label;
  return html`
    ${figures([
      ["alone.matches", matches],
      ["alone.wins", wins],
      ["alone.streak", streak],
      ["alone.best_streak", best_streak],
    ])}
    ${matches ? chart(progress.latest) : html`<p class="soft">${t("alone.nothing_yet")}</p>`}
    ${bars("alone.by_level", progress.by_level, (level) => t(`bot.${level}`))}
    ${bars("alone.by_box", progress.by_box, box)}
    ${figures([
      ["pages.mine.ladder", `${ladder.filter(({ passed }) => passed).length}/${ladder.length}`],
      ["pages.mine.puzzles", solved.length],
      ["alone.daily.streak", daily.streak],
    ])}
    ${wardrobe(ladder)}`;
}

/** @param {string} title its key @param {Wins[]} groups @param {(name: string) => string} label */
function bars(title, groups, label) {
  const bar = (/** @type {Wins} */ { name = "", wins, matches }) => html`
    <li key=${name} style=${{ "--share": `${(100 * wins) / matches}%` }}>
      <b>${label(name)}</b><span>${t("alone.won_of", { wins, total: matches })}</span>
    </li>`;
  return groups.length > 0 && html`<h3>${t(title)}</h3><ul class="bars">${groups.map(bar)}</ul>`;
}

/** Wins as they add up, beside what luck alone would bring. @param {Wins[]} latest */
function chart(latest) {
  const [wins, luck] = /** @type {const} */ (["wins", "expected"]).map((key) =>
    latest.reduce((sums, one) => sums.concat(sums[sums.length - 1] + one[key]), [0]),
  );
  const [won, lucky] = [wins[latest.length], luck[latest.length]];
  const top = Math.max(1, won, Math.ceil(lucky));
  const points = (/** @type {number[]} */ sums) =>
    sums.map((sum, n) => [
      EDGE + ((WIDTH - EDGE - 4) * n) / latest.length,
      6 + (HEIGHT - 12) * (1 - sum / top),
    ]);
  const luckily = lucky.toLocaleString(language(), { maximumFractionDigits: 0 });
  return html`
    <figure class="wins-chart">
      <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" aria-hidden="true">
        <path class="axis" d="M${EDGE} 6V${HEIGHT - 6}H${WIDTH}" />
        <text x=${EDGE - 5} y="12">${top}</text><text x=${EDGE - 5} y=${HEIGHT - 3}>0</text>
        <polyline class="luck" points=${points(luck).join(" ")} />
        <polyline points=${points(wins).join(" ")} />
      </svg>
      <figcaption class="soft fine">${t("alone.chart", { wins: won, total: latest.length, luck: luckily })}</figcaption>
    </figure>`;
}
