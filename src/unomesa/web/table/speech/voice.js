// The announcer: the device's own voice, for a player who does not read.

import { language } from "../../session/i18n.js";
import { prefs } from "../../session/prefs.js";

export const hasVoice = "speechSynthesis" in window;

/** @param {string} text @param {boolean} [next] it waits for what is being said, or else cuts in */
export function speak(text, next = false) {
  if (!hasVoice || !prefs.get("voice") || !text) return;
  const [base] = language().split("-");
  const lang = navigator.languages.find((tag) => tag.startsWith(base)) ?? base;
  // Any other voice sends the players' names away to be spoken.
  const own = speechSynthesis.getVoices().filter((one) => one.localService);
  const voice =
    own.find((one) => one.lang === lang) ?? own.find((one) => one.lang.startsWith(base)) ?? null;
  if (!next) speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang, voice }));
}
