// Things to say with one tap, for those who play from different homes.

import { loadArea, t } from "../../session/i18n.js";
import { html } from "../../ui/html.js";

// biome-ignore format: a list
const PHRASES = [
  "hello", "ready", "wait", "away", "here", "your_turn",
  "sorry", "revenge", "good_game", "one_more", "yes", "last_one",
];

/** @param {(phrase: string) => unknown} say */
export async function phraseButtons(say) {
  await loadArea("server");
  const buttons = PHRASES.map(
    (phrase) => html`
      <button class="button small" onClick=${() => say(phrase)}>${t(`server.phrase.${phrase}`)}</button>`,
  );
  return html`<div class="phrases">${buttons}</div>`;
}
