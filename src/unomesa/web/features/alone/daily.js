// The daily deal: its first try, and afterwards how it went.

import { avatar } from "../../art/avatar.js";
import { icon } from "../../art/icons.js";
import { loadProgress, ownTable } from "../../session/alone.js";
import { language, t } from "../../session/i18n.js";
import { button, caption } from "../../ui/controls.js";
import { share } from "../../ui/files.js";
import { html } from "../../ui/html.js";
import { playAlone } from "./dealing.js";
import { figures, openWithProgress } from "./sheet.js";

/** @import { Daily, DailyResult, Progress } from "../../session/wire.js" */

export async function openDaily() {
  const { day, tried } = (await loadProgress()).daily;
  const table = ownTable();
  const goingOn = table?.day === day && table.status !== "finished";
  return !tried || goingOn ? playAlone({ day }) : openWithProgress("pages.mine.daily", Afterwards);
}

/** @param {{progress: Progress}} props */
const Afterwards = ({ progress: { daily } }) => html`
  ${dailyResult(daily)}
  <p class="soft">${t("alone.daily.tomorrow")}</p>
  ${button(t("alone.daily.retry"), () => playAlone({ day: daily.day }), { icon: "again", kind: "quiet" })}`;

/** @param {DailyResult} result */
const inWords = ({ won, points }) => t(`alone.daily.${won ? "won" : "lost"}`, { count: points });

/** The first try beside the hard bot's. @param {Daily} daily */
export function dailyResult({ day, result, hard, streak, best_streak }) {
  if (!result || !hard) return html`<p class="callout">${t("alone.daily.given_up")}</p>`;
  const date = new Date(`${day}T12:00`).toLocaleDateString(language(), { dateStyle: "medium" });
  const medal = (/** @type {DailyResult} */ { won }) => (won ? "🏆" : "🃏");
  // It names no card and no move, so it spoils nothing.
  const text = [
    `unomesa · ${t("pages.mine.daily")} · ${date}`,
    `${medal(result)} ${inWords(result)}`,
    `🔥 ${t("alone.daily.days", { count: streak })}`,
  ].join("\n");
  return html`
    <section class="panel daily" aria-label=${t("pages.mine.daily")}>
      <p>${icon(result.won ? "trophy" : "cards")}${caption(t("alone.daily.you"), inWords(result))}</p>
      <p>${avatar({ name: "hard", bot: "hard" })}${caption(t("alone.daily.hard"), inWords(hard))}</p>
      ${figures([
        ["alone.daily.streak", streak],
        ["alone.best_streak", best_streak],
      ])}
      ${button(t("alone.daily.share"), () => share(text, "text"), { icon: "link", kind: "small" })}
    </section>`;
}
