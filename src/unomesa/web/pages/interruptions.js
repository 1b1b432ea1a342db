// What stands between a player and the cards: a pause, a lost connection, a table that is gone.

import { icon } from "../art/icons.js";
import { t } from "../session/i18n.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { go, route } from "../ui/navigation.js";
import { fan } from "../ui/screen.js";
import { ignoreSecondTap } from "../ui/taps.js";
import { openMenu } from "./menu.js";

/** @import { Session } from "../session/session.js" */

export const waiting = () =>
  h(
    "div",
    { class: "interlude waiting" },
    fan(["R1", "W", "B7"]),
    h("h1", null, t("pages.waiting")),
  );

/** This page has no more to do at the table. @param {"gone" | "replaced"} why */
export function ending(why) {
  return h(
    "div",
    { class: "interlude" },
    fan(why === "gone" ? ["Y4", "G0", "R4"] : ["BR", "GR"]),
    h("h1", null, t(`pages.${why}.title`)),
    h("p", { class: "soft" }, t(`pages.${why}.about`)),
    why === "replaced" && button(t("pages.replaced.here"), route, { kind: "primary big" }),
    button(t("pages.go_home"), () => go("/"), {
      icon: "home",
      kind: why === "gone" ? "primary big" : "quiet",
    }),
  );
}

/** @param {Session} session */
export function pausePanel(session) {
  const resume = () => {
    ignoreSecondTap();
    return session.send({ type: "resume" });
  };
  return h(
    "div",
    { class: "interlude veil", "data-key": "pause" },
    h("span", { class: "emblem" }, icon("pause")),
    h("h1", null, t("pages.pause.title")),
    h("p", { class: "soft" }, t("pages.pause.about")),
    session.can("resume") &&
      button(t("pages.pause.resume"), resume, { icon: "play", kind: "primary big" }),
    h(
      "div",
      { class: "pair" },
      button(t("pages.menu"), () => openMenu(session), { icon: "menu", kind: "quiet" }),
      button(t("pages.go_home"), () => go("/"), { icon: "home", kind: "quiet" }),
    ),
  );
}

/** @param {Session} session */
export function banners(session) {
  const { state, status } = session.front;
  if (status === "offline") {
    return h("p", { class: "banner offline", "data-key": "offline" }, t("pages.reconnecting"));
  }
  if (status !== "online" || !state?.can.back) return null;
  const back = () => session.front.send({ type: "back" });
  return h(
    "p",
    { class: "banner" },
    h("span", null, t("pages.stand_in.playing")),
    button(t("pages.stand_in.back"), back, { kind: "primary small" }),
  );
}
