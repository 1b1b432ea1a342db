// What "Play against bots" deals: opponents, level, box, rules and length.

import { t } from "../../session/i18n.js";
import { prefs } from "../../session/prefs.js";
import { button, segmented } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { openSheet } from "../../ui/navigation.js";
import { prepare, useLoaded } from "../loading.js";
import { botLevels, loadRuleOptions, ruleOptions } from "../rules/options.js";
import { boxPicker, presetPicker } from "../rules/picker.js";
import { describe, savedRules } from "../rules/saved.js";
import { playMyMatch } from "./dealing.js";

/** @typedef {import("../../session/prefs.js").Prefs["myMatch"]} MyMatch */

const OPPONENTS = [1, 2, 3, 4, 5, 7];
const ROUNDS = [1, 3, 5, 0];

/** @param {Partial<MyMatch>} changes */
const change = (changes) => prefs.set("myMatch", { ...prefs.get("myMatch"), ...changes });

/** @param {Pick<MyMatch, "rules">} props */
function ExpertNote({ rules }) {
  const { latest } = useLoaded(() => describe({ rules }), JSON.stringify(rules));
  return latest?.expert_as_hard && html`<p class="soft">${t("pages.lobby.expert_as_hard")}</p>`;
}

export async function openMyMatch() {
  await Promise.all([prepare("alone/alone"), loadRuleOptions()]);
  openSheet(() => {
    const { opponents, level, rules, name } = prefs.get("myMatch");
    const [preset, rounds] = [String(rules.preset), Number(rules.rounds)];
    const base = ruleOptions().presets.find((one) => one.preset === preset)?.switches;
    const choice = { preset, rules: { ...base, ...rules } };
    const choose = (/** @type {string} */ preset) =>
      change({ rules: { preset, rounds }, name: "" });
    const own = savedRules();
    const adopt = (/** @type {string} */ name) => {
      const saved = own.find((one) => one.name === name)?.rules;
      change({ rules: { preset: "family", ...saved, rounds }, name });
    };
    const length = (/** @type {number} */ count) =>
      count
        ? t("pages.length.rounds", { count })
        : t("pages.length.whole", { target: Number(choice.rules.target) });
    const [many, strong, long] = ["mine.opponents", "seat.level", "length.title"].map((key) =>
      t(`pages.${key}`),
    );
    const body = html`
      <h3>${many}</h3>
      ${segmented(many, OPPONENTS, String, opponents, (opponents) => change({ opponents }))}
      <h3>${strong}</h3>
      ${segmented(
        strong,
        botLevels(),
        (one) => t(`bot.${one}`),
        level,
        (level) => change({ level }),
      )}
      ${level === "expert" && html`<${ExpertNote} rules=${rules} />`}
      <h3>${long}</h3>
      ${segmented(long, ROUNDS, length, rounds, (rounds) => change({ rules: { ...rules, rounds } }))}
      <h3>${t("pages.rules.boxes")}</h3>
      ${boxPicker(choice, choose)}
      <h3>${t("pages.rules.title")}</h3>
      ${
        own.length > 0 &&
        segmented(
          t("pages.rules.ours"),
          own.map((one) => String(one.name)),
          String,
          name,
          adopt,
        )
      }
      ${presetPicker(choice, choose)}
      <div class="sheet-foot">${button(t("pages.next.lobby"), playMyMatch, { icon: "play", kind: "primary big" })}</div>`;
    return { title: t("pages.mine.match"), kind: "alone footed", body };
  });
}
