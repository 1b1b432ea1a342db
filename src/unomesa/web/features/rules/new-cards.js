// An edition's new cards, shown the first time that it is dealt on a device.

import { cardBack, cardFace, colorOf, rankOf } from "../../art/card.js";
import { loadArea, t } from "../../session/i18n.js";
import { prefs } from "../../session/prefs.js";
import { cardKinds } from "../../table/hand/card-help.js";
import { button, caption } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { openSheet } from "../../ui/navigation.js";

/** @param {import("../../session/wire.js").State["rules"]} rules */
export async function openNewCards(rules) {
  const [all] = await Promise.all([cardKinds(rules), loadArea("rules")]);
  const kinds = all.filter((kind) => kind.new || (rules.seven_zero && /^R[07]$/.test(kind.card)));
  const count = Number(rules.mercy);
  const limit = caption(t("switch.mercy"), t("switch.mercy.count", { count }));
  const rows = kinds.map(({ card, side, name, text }, place) => {
    const shown = colorOf(card) === "W" ? card : "RGBY"[place % 4] + rankOf(card);
    return html`<li>${cardFace(shown, null, side)}${caption(name, text)}</li>`;
  });
  prefs.set("editionsMet", [...prefs.get("editionsMet"), String(rules.edition)]);
  openSheet((close) => {
    const body = html`
      ${kinds.some(({ side }) => side) && html`<p>${t("rules.section.cards.text.flip")}</p>`}
      <ul class="rows new-cards">${count > 0 && html`<li>${cardBack()}${limit}</li>`}${rows}</ul>
      <p class="soft">${t("pages.new_cards.hold")}</p>
      <div class="sheet-foot">${button(t("pages.new_cards.done"), close, { icon: "play", kind: "primary" })}</div>`;
    return { title: t("rules.section.cards"), kind: "footed", body };
  }, true);
}
