// What stands between a player and the cards: a pause, a lost connection, a table that is gone.

import { icon } from "../art/icons.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { button, ignoreSecondTap } from "./controls.js";
import { openMenu } from "./menu.js";
import { go, route } from "./router.js";
import { fan } from "./screen.js";

/** @import { Sitting } from "./sitting.js" */

export const waiting = () =>
  h(
    "div",
    { class: "interlude waiting" },
    fan(["R1", "W", "B7"]),
    h("h1", null, t("shell.waiting")),
  );

/** This page has no more to do at the table. @param {"gone" | "replaced"} why */
export function ending(why) {
  return h(
    "div",
    { class: "interlude" },
    fan(why === "gone" ? ["Y4", "G0", "R4"] : ["BR", "GR"]),
    h("h1", null, t(`shell.${why}.title`)),
    h("p", { class: "soft" }, t(`shell.${why}.about`)),
    why === "replaced" && button(t("shell.replaced.here"), route, { kind: "primary big" }),
    button(t("shell.go_home"), () => go("/"), {
      icon: "home",
      kind: why === "gone" ? "primary big" : "quiet",
    }),
  );
}

/** @param {Sitting} sitting */
export function pausePanel(sitting) {
  const resume = () => {
    ignoreSecondTap();
    return sitting.send({ type: "resume" });
  };
  return h(
    "div",
    { class: "interlude veil", "data-key": "pause" },
    h("span", { class: "emblem" }, icon("pause")),
    h("h1", null, t("shell.pause.title")),
    h("p", { class: "soft" }, t("shell.pause.about")),
    sitting.can("resume") &&
      button(t("shell.pause.resume"), resume, { icon: "play", kind: "primary big" }),
    h(
      "div",
      { class: "pair" },
      button(t("shell.menu"), () => openMenu(sitting), { icon: "menu", kind: "quiet" }),
      button(t("shell.go_home"), () => go("/"), { icon: "home", kind: "quiet" }),
    ),
  );
}

/** @param {Sitting} sitting */
export function banners(sitting) {
  const { state, status } = sitting.front;
  if (status === "offline") {
    return h("p", { class: "banner offline", "data-key": "offline" }, t("shell.reconnecting"));
  }
  if (status !== "online" || !state?.can.back) return null;
  const back = () => sitting.front.send({ type: "back" });
  return h(
    "p",
    { class: "banner" },
    h("span", null, t("shell.stand_in.playing")),
    button(t("shell.stand_in.back"), back, { kind: "primary small" }),
  );
}
