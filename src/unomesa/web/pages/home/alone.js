// The first page's ways to play alone: one tap to a match, and one to all the rest.

import { icon } from "../../art/icons.js";
import { playMyMatch } from "../../features/alone/dealing.js";
import { loadRuleOptions, ruleOptions } from "../../features/rules/options.js";
import { language, t } from "../../session/i18n.js";
import { prefs } from "../../session/prefs.js";
import { button, once } from "../../ui/controls.js";
import { html, useLayoutEffect } from "../../ui/html.js";
import { redraw } from "../../ui/navigation.js";

const openMyMatch = async () => (await import("../../features/alone/my-match.js")).openMyMatch();
const openDaily = async () => (await import("../../features/alone/daily.js")).openDaily();
export const openLadder = async () => (await import("../../features/alone/ladder.js")).openLadder();
const openPuzzles = async () => (await import("../../features/alone/puzzles.js")).openPuzzles();
export const openProgress = async () =>
  (await import("../../features/alone/progress.js")).openProgress();

export function AloneWays() {
  // A deal needs them too. Without them the line only lacks the rules' name.
  useLayoutEffect(() => void loadRuleOptions().then(redraw, () => {}), [language()]);
  const { opponents, level, rules, name } = prefs.get("myMatch");
  const preset = ruleOptions()?.presets.find((one) => one.preset === rules.preset);
  const target = rules.target ?? preset?.switches.target;
  const terms = [
    t("pages.mine.bots", { count: opponents }),
    t(`bot.${level}`),
    name || preset?.label,
    rules.rounds || target === 0
      ? t("pages.length.rounds", { count: target === 0 ? 1 : Number(rules.rounds) })
      : target && t("pages.length.whole", { target: Number(target) }),
  ];
  const kind = "quiet small";
  return html`
    <div class="alone-ways">
      ${button(t("pages.home.play"), playMyMatch, { icon: "play", kind: "primary big" })}
      <button class="button quiet small my-match" aria-haspopup="dialog" onClick=${once(openMyMatch)}>
        <span><span class="sr-only">${t("pages.mine.match")}: </span>${terms.filter(Boolean).join(" · ")}</span>
        ${icon("sliders")}
      </button>
      <div class="trio">
        ${button(t("pages.mine.daily"), openDaily, { icon: "clock", kind })}
        ${button(t("pages.mine.ladder"), openLadder, { icon: "trophy", kind })}
        ${button(t("pages.mine.puzzles"), openPuzzles, { icon: "hint", kind })}
      </div>
    </div>`;
}
