// What the lobby and the score sheet share: the bar above, and the next step below.

import { logo } from "../art/logo.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { spaced } from "./ask.js";
import { button, go } from "./controls.js";
import { openMenu } from "./menu.js";

/** @import { Sitting } from "./sitting.js" */

const DOUBLE_TAP_MS = 700;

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

/** The second half of a double tap must not land on whatever appears under the finger. */
function ignoreSecondTap() {
  const stop = (/** @type {MouseEvent} */ event) => event.detail > 1 && event.stopPropagation();
  addEventListener("click", stop, true);
  setTimeout(() => removeEventListener("click", stop, true), DOUBLE_TAP_MS);
}

/** The button that moves the match on, or else what it is waiting for. @param {Sitting} sitting */
export function nextStep(sitting) {
  const { status, problem, prompt } = sitting.state;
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
    h(
      "p",
      { class: [problem && "callout"], role: "status" },
      !able && (problem?.message ?? prompt),
    ),
    able && button(t(`shell.next.${status}`), step, looks),
  );
}
