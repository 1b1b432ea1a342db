// From a choice of match to its first card, at the player's own table.

import { lineUp, ownTable, sendAlone } from "../../session/alone.js";
import { refusedAs } from "../../session/api.js";
import { t } from "../../session/i18n.js";
import { prefs } from "../../session/prefs.js";
import { button } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { go, openSheet } from "../../ui/navigation.js";

/** @param {import("../../session/alone.js").LineUp} match */
export async function playAlone(match) {
  try {
    await go(`/t/${await lineUp(match)}`, { deal: true });
  } catch (error) {
    if (!refusedAs(error, "match_not_over")) throw error;
    const instead = () => sendAlone({ type: "end" }).then(() => playAlone(match));
    const body = html`
      <p class="soft">${t("pages.mine.unfinished_about")}</p>
      ${button(t("pages.mine.carry_on"), () => go(`/t/${ownTable()?.code}`), { icon: "play", kind: "primary" })}
      ${button(t("pages.mine.give_up"), instead, { icon: "flag" })}`;
    openSheet(() => ({ title: t("pages.mine.unfinished"), body }));
  }
}

/** The match that the first page's line describes. */
export function playMyMatch() {
  const { opponents, level, rules } = prefs.get("myMatch");
  return playAlone({ bots: Array(opponents).fill(level), rules });
}
