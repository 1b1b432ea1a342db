// What can be set for this device, and by the host for the whole table.

import { icon } from "../../art/icons.js";
import { t } from "../../session/i18n.js";
import { isReachable } from "../../session/invitations.js";
import { prefs } from "../../session/prefs.js";
import { canSpeak, localVoice, speak } from "../../table/speech/voice.js";
import { button, caption, segmented, toggle } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { openSheet } from "../../ui/navigation.js";

/** @import { Icon } from "../../art/icons.js" */
/** @import { Session } from "../../session/session.js" */

const TURN_SECONDS = [0, 15, 30, 60];
const SPEEDS = ["relaxed", "normal", "quick"];

function keys() {
  const names = [
    "draw",
    "pass",
    "challenge",
    "uno",
    "catch",
    "hint",
    "hand",
    "pile",
    "counts",
    "moves",
    "card",
  ];
  const rows = names.map((name) => {
    const reads = ["hand", "pile", "counts", "moves", "card"].includes(name);
    const words = t(reads ? `pages.keys.${name}` : `table.${name}`);
    return html`<li class="chip"><kbd>${t(`table.key.${name}`)}</kbd>${words}</li>`;
  });
  return html`<div class="stack"><h3>${t("pages.keys")}</h3><ul class="changes">${rows}</ul></div>`;
}

/** @param {Session} session */
export function openSettings(session) {
  /**
   * @param {"sound" | "vibration" | "reactions" | "voice" | "autoMoves" | "twoTaps"} key
   * @param {Icon} picture
   * @param {string} words
   */
  const preference = (key, picture, words) =>
    toggle(
      { key, icon: picture, name: t(words), about: t(`${words}_about`), on: prefs.get(key) },
      (on) => {
        prefs.set(key, on);
        if (key === "voice") speak(t("pages.settings.voice_on"));
      },
    );
  const table = () =>
    html`<div><h3>${t("pages.settings.table")}</h3>${tableSettings(session, "menu")}${isReachable(session) && guests(session)}</div>`;
  const body = () => html`
    <div>
      <h3>${t("pages.settings.device")}</h3>
      ${preference("sound", "sound", "pages.settings.sound")}
      ${"vibrate" in navigator && preference("vibration", "phone", "pages.settings.vibration")}
      ${preference("reactions", "smile", "pages.settings.reactions")}
      ${canSpeak && preference("voice", "speech", "pages.settings.voice")}
      ${canSpeak && prefs.get("voice") && !localVoice() && html`<p class="callout">${t("pages.settings.no_voice")}</p>`}
      ${!session.tv && preference("autoMoves", "pass", "pages.settings.auto_moves")}
      ${!session.tv && preference("twoTaps", "tap", "pages.settings.two_taps")}
      ${!session.tv && isReachable(session) && handOnly(session)}
    </div>
    ${session.state && session.can("configure") && table()}
    ${!session.tv && matchMedia("(any-pointer: fine)").matches && keys()}`;
  openSheet(() => ({ title: t("pages.settings"), body: body() }));
}

/** It holds for one table, since the next may have no shared screen. @param {Session} session */
export function handOnly({ code }) {
  const [name, about] = [t("pages.tv.hand_only"), t("pages.tv.hand_only_about")];
  return toggle(
    { key: "hand-only", icon: "cards", name, about, on: prefs.get("handOnlyAt") === code },
    (on) => prefs.set("handOnlyAt", on ? code : ""),
  );
}

/** Who may come in. @param {Session} session */
function guests(session) {
  if (session.state.alone) return null;
  const [name, about] = [t("pages.lock.title"), t("pages.lock.about")];
  const row = { key: "lock", name, about, on: session.state.locked };
  const sendAway = () => session.send({ type: "send_away" });
  return html`
    ${toggle({ ...row, icon: "lock" }, (locked) => session.amend(() => ({ type: "configure", locked })))}
    ${button(t("pages.lock.send_away"), sendAway, { icon: "tv", kind: "small" })}`;
}

/**
 * What the host may change at any time.
 * @param {Session} session
 * @param {string} [where] tells this copy from the lobby's
 */
export function tableSettings(session, where = "lobby") {
  const { turn_seconds: seconds, hints, timer_opt_out, speed, seats } = session.state;
  const configure = (/** @type {object} */ change) =>
    session.amend(() => ({ type: "configure", ...change }));
  const options = [...new Set([...TURN_SECONDS, seconds])];
  const label = (/** @type {number} */ count) => (count ? `${count} s` : t("pages.timer.off"));
  const timer = t("pages.timer.title");
  const [name, about] = [t("pages.hints.title"), t("pages.hints.about")];
  const row = { key: `${where}-hints`, name, about, on: hints };
  const optOut = toggle(
    {
      key: `${where}-opt-out`,
      icon: "untimed",
      name: t("pages.timer.opt_out"),
      about: t("pages.timer.opt_out_about"),
      on: timer_opt_out,
    },
    (on) => configure({ timer_opt_out: on }),
  );
  const pace = t("pages.speed.title");
  const speeds = html`
    <div class="setting wraps">
      ${icon("bolt")}${caption(pace)}
      ${segmented(
        pace,
        SPEEDS,
        (one) => t(`pages.speed.${one}`),
        speed,
        (speed) => configure({ speed }),
      )}
    </div>`;
  return html`
    <div>
      ${seats.some(({ bot }) => bot) && speeds}
      <div class="setting wraps">
        ${icon("clock")}${caption(timer, t("pages.timer.about"))}
        ${segmented(timer, options, label, seconds, (turn_seconds) => configure({ turn_seconds }))}
      </div>
      ${seconds > 0 && optOut}
      ${toggle({ ...row, icon: "hint" }, (hints) => configure({ hints }))}
    </div>`;
}
