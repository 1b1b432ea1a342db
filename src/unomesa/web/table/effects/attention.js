// Calling a player whose turn it is: a chime, a buzz, and the title of a hidden tab.

import { t } from "../../session/i18n.js";
import { prefs } from "../../session/prefs.js";
import { play } from "./sound.js";

let called = false;
let flag = "";

function retitle() {
  const title = document.title.replace(flag, "");
  flag = called && document.hidden ? `● ${t("table.your_turn")} · ` : "";
  if (document.title !== flag + title) document.title = flag + title;
}
document.addEventListener("visibilitychange", retitle);

/** @param {number[]} pattern */
export function buzz(pattern) {
  // Chromium logs an error for a buzz on a page that was never touched.
  const touched = Reflect.get(navigator, "userActivation")?.hasBeenActive ?? true;
  if (prefs.get("vibration") && touched) navigator.vibrate?.(pattern);
}

/** @param {boolean} onTurn */
export function signalTurn(onTurn) {
  if (onTurn && !called) {
    play("turn", 350);
    buzz(document.hidden ? [120, 80, 120] : [30]);
  }
  called = onTurn;
  retitle();
}
