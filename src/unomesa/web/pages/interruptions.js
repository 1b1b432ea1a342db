// What stands between a player and the cards: a pause, a lost connection.

import { icon } from "../art/icons.js";
import { t } from "../session/i18n.js";
import { button, fan, homeButton } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { reopen } from "../ui/navigation.js";
import { openMenu } from "./menu.js";

/** @import { Session } from "../session/session.js" */

const kind = "primary big";

export const waiting = () =>
  html`<div class="interlude waiting">${fan(["R1", "W", "B7"])}<h1>${t("pages.waiting")}</h1></div>`;

/** This page has no more to do at the table. @param {"gone" | "replaced" | "outdated"} why */
export const ending = (why) => html`
  <div class="interlude">
    ${fan(why === "gone" ? ["Y4", "G0", "R4"] : ["BR", "GR"])}
    <h1>${t(`pages.${why}.title`)}</h1>
    <p class="soft">${t(`pages.${why}.about`)}</p>
    ${why === "replaced" && button(t("pages.replaced.here"), reopen, { kind })}
    ${why === "outdated" && button(t("pages.outdated.reload"), () => location.reload(), { kind })}
    ${homeButton(why === "gone" ? kind : "quiet")}
  </div>`;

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
export function banners({ front }) {
  if (front.status === "offline") {
    return html`<p class="banner offline" key="offline">${t("pages.reconnecting")}</p>`;
  }
  if (front.status !== "online" || !front.state?.can.back) return null;
  const back = () => front.send({ type: "back" });
  return html`
    <p class="banner">
      <span>${t("pages.stand_in.playing")}</span>
      ${button(t("pages.stand_in.back"), back, { kind: "primary small" })}
    </p>`;
}
