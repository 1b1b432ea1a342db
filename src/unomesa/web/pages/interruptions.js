// What stands between a player and the cards: a pause, a lost connection.

import { icon } from "../art/icons.js";
import { visiting } from "../session/address.js";
import { localHost } from "../session/api.js";
import { t } from "../session/i18n.js";
import { isElsewhere } from "../session/invitations.js";
import { button, fan, homeButton } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { redraw, reopen } from "../ui/navigation.js";
import { newLink } from "./inviting/other-homes.js";
import { claimToAnswer } from "./people/requests.js";

/** @import { Session } from "../session/session.js" */

const kind = "primary big";

const comingBack = () => import("./joining/coming-back.js");

/** No card waits for the menu's code. */
export const loadMenu = () => import("./menu/menu.js");

/** @param {Session} session */
export const openMenu = async (session) => (await loadMenu()).openMenu(session);

export function waiting() {
  const trouble = localHost.trouble?.();
  return html`
    <div class="interlude waiting">
      ${fan(["R1", "W", "B7"])}<h1>${t("pages.waiting")}</h1>
      ${trouble && html`<p role="status">${trouble}</p><p class="soft fine">${t("site.introduced")}</p>`}
    </div>`;
}

/** To a visitor, a table that is no longer shared looks the same as none. @param {string} why */
const worded = (why) => (why === "gone" && visiting ? "visitor.gone" : why);

/** This page has no more to do at the table. @param {"gone" | "replaced" | "outdated" | "not_loaded"} why */
export const ending = (why) => html`
  <div class="interlude">
    ${fan(why === "gone" ? ["Y4", "G0", "R4"] : ["BR", "GR"])}
    <h1>${t(`pages.${worded(why)}.title`)}</h1>
    <p class="soft">${t(`pages.${worded(why)}.about`)}</p>
    ${why === "replaced" && button(t("pages.replaced.here"), reopen, { kind })}
    ${["outdated", "not_loaded"].includes(why) && button(t("pages.outdated.reload"), () => location.reload(), { kind })}
    ${homeButton(why === "gone" ? kind : "quiet")}
  </div>`;

/** The table is locked, or its host has closed the screens that watch. @param {Session} session */
export function shutOut(session) {
  const why = session.front.status === "locked" ? "locked" : "sent_away";
  const enter = async () => (await comingBack()).askPass(session);
  return html`
    <div class="interlude">
      <span class="emblem">${icon("lock")}</span>
      <h1>${t(`pages.${why}.title`)}</h1>
      ${session.unseated && html`<p class="callout">${t(`pages.unseated.${session.unseated}`)}</p>`}
      <p class="soft">${t(`pages.${why}.about`)}</p>
      ${why === "locked" && button(t("pages.locked.enter"), enter, { icon: "key", kind })}
      <div class="pair">
        ${button(t("pages.locked.again"), reopen, { icon: "again", kind: "quiet" })}${homeButton("quiet")}
      </div>
    </div>`;
}

/** Waiting for the host to say that one is who one says. @param {Session} session */
export function claiming(session) {
  const code = async () => (await comingBack()).openComingBack(session);
  const giveUp = () => session.leave(session.front).then(reopen);
  return html`
    <div class="interlude">
      <span class="emblem">${icon("clock")}</span>
      <h1>${session.state.prompt}</h1>
      <p class="soft">${t(session.state.from_afar || session.state.key === null ? "pages.back.waiting_afar" : "pages.back.waiting")}</p>
      <div class="pair">
        ${button(t("pages.cancel"), giveUp)}${button(t("pages.seat_code.label"), code, { icon: "key" })}
      </div>
    </div>`;
}

/** @param {Session} session */
export function pausePanel(session) {
  const resume = () => session.send({ type: "resume" });
  return html`
    <div class="interlude" key="pause">
      <span class="emblem">${icon("pause")}</span>
      <h1>${t("pages.pause.title")}</h1>
      <p class="soft">${t("pages.pause.about")}</p>
      ${session.can("resume") && button(t("pages.pause.resume"), resume, { icon: "play", kind })}
      <div class="pair">
        ${button(t("pages.menu"), () => openMenu(session), { icon: "menu", kind: "quiet" })}
        ${homeButton("quiet")}
      </div>
    </div>`;
}

/** @param {Session} session */
export function banners(session) {
  const { front } = session;
  if (front.status === "offline") {
    if (!front.state && localHost.trouble?.()) return null; // the page itself says so
    const key = front.state?.from_afar ? "pages.reconnecting_afar" : "pages.reconnecting";
    const words = localHost.trouble?.() || t(key);
    return html`<p class="banner offline" key="offline">${words}</p>`;
  }
  if (front.status !== "online" || !front.state) return null;
  if (!front.state.can.back)
    return claimToAnswer(session) ?? (newLink(session) || keepSafe(session));
  const back = () => front.send({ type: "back" });
  return html`
    <p class="banner">
      <span>${t("pages.stand_in.playing")}</span>
      ${button(t("pages.stand_in.back"), back, { kind: "primary small" })}
    </p>`;
}

const [FIRST_REMINDER, REMIND_EVERY] = [3, 25]; // matches, of a lone player's many short ones

/** The matches after which this has been offered. @type {Set<string>} */
const offered = new Set();

/** After a match at a kept table that this phone's browser may erase. @param {Session} session */
function keepSafe(session) {
  const { code, title, status, match, alone } = session.state;
  if (alone && match % REMIND_EVERY !== FIRST_REMINDER) return null;
  const ours = title && status === "finished" && !isElsewhere(code) && session.can("configure");
  if (!ours || !localHost.atRisk?.() || offered.has(`${code} ${match}`)) return null;
  const dismiss = () => offered.add(`${code} ${match}`) && redraw();
  const open = async () => [
    dismiss(),
    (await import("../features/keep-safe.js")).openKeepSafe(session),
  ];
  return html`
    <div class="banner claim">
      <span>${t("site.safe.warning")}</span>
      ${button(t("site.safe.title"), open, { kind: "primary small" })}
      ${button(t("pages.invite.later"), dismiss, { kind: "small" })}
    </div>`;
}
