// The announcer: the device's own voice, for a player who does not read.

import { language, t } from "../../session/i18n.js";
import { prefs } from "../../session/prefs.js";
import { toast } from "../../ui/notices.js";

export const canSpeak = "speechSynthesis" in window;

const LISTING_MS = 2000; // Chrome lists its voices some time after it is first asked
// A Mac lists these among its ordinary voices, and first.
const NOVELTY =
  /^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Eddy|Flo|Fred|Good News|Grand[mp]a|Jester|Junior|Kathy|Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;

let waiting = "";
let explained = false;

/** A voice on the device itself: any other would send the players' names away to be spoken. */
export function localVoice() {
  const [base] = language().split("-");
  const region = navigator.languages.find((tag) => tag.startsWith(base));
  const local = speechSynthesis
    .getVoices()
    .filter(({ localService, lang }) => localService && lang.split(/[-_]/)[0] === base);
  const defaults = local.filter((voice) => voice.default);
  if (defaults.length === 1) return defaults[0]; // Safari calls them all the default
  const plain = local.filter(({ name }) => !NOVELTY.test(name));
  return plain.find(({ lang }) => lang.replace("_", "-") === region) ?? plain[0] ?? local[0];
}

/** @param {string} text @param {boolean} [next] it waits for what is being said, or else cuts in */
export function speak(text, next = false) {
  if (!canSpeak || !prefs.get("voice") || !text) return;
  if (!next) hush();
  const voice = localVoice();
  if (voice) {
    const utterance = new SpeechSynthesisUtterance(text);
    speechSynthesis.speak(Object.assign(utterance, { lang: voice.lang, voice }));
  } else {
    waiting = text;
    setTimeout(explainSilence, LISTING_MS);
  }
}

/** Stop whatever is being said. */
export function hush() {
  waiting = "";
  if (canSpeak && prefs.get("voice")) speechSynthesis.cancel();
}

function explainSilence() {
  waiting = "";
  if (explained || localVoice()) return;
  explained = true;
  toast(t("pages.settings.no_voice"));
}

/** iOS drops speech until the page has spoken inside a tap, on each load. */
function unlock() {
  if (!prefs.get("voice") || !localVoice()) return;
  removeEventListener("click", unlock, true);
  speak(" ", true);
}

if (canSpeak) {
  addEventListener("click", unlock, true);
  speechSynthesis.onvoiceschanged = () => speak(waiting);
}
