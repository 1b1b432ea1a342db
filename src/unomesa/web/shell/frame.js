// What the lobby and the score sheet share: the bar above, and the next step below.

import { logo } from "../art/logo.js";
import { h } from "../core/dom.js";
import { spaced, t } from "../core/i18n.js";
import { button, ignoreSecondTap } from "./controls.js";
import { openMenu } from "./menu.js";
import { go } from "./router.js";

/** @import { Sitting } from "./sitting.js" */

/**
 * @param {Sitting} sitting
 * @param {string} [heading] the screen has its own, if this is "p"
 */
export const topBar = (sitting, heading = "h1") =>
  h(
    "header",
    { class: "top-bar" },
    sitting.tv
      ? logo()
      : button(t("shell.go_home"), () => go("/"), { icon: "home", kind: "round quiet" }),
    h(heading, null, t("shell.table", { code: spaced(sitting.code) })),
    button(t("shell.menu"), () => openMenu(sitting), { icon: "menu", kind: "round quiet" }),
  );

/** The button that moves the match on, or else what it is waiting for. @param {Sitting} sitting */
export function nextStep(sitting) {
  const { status, problem, prompt, seats } = sitting.state;
  const alone = status === "lobby" && seats.length < 2;
  const why = problem && !alone ? problem.message : prompt;
  const finished = status === "finished";
  const able = !problem && sitting.can(finished ? "rematch" : "deal");
  const step = () => {
    ignoreSecondTap();
    return finished ? sitting.send({ type: "rematch" }) : sitting.deal();
  };
  const looks = {
    icon: /** @type {"again" | "play"} */ (finished ? "again" : "play"),
    kind: "primary big",
  };
  return h(
    "footer",
    { class: "next-step" },
    h("p", { class: [problem && !alone && "callout"], role: "status" }, !able && why),
    able && button(t(`shell.next.${status}`), step, looks),
  );
}
