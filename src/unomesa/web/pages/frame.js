// What the lobby and the score sheet share: the bar above, and the next step below.

import { logo } from "../art/logo.js";
import { spaced, t } from "../session/i18n.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { go } from "../ui/navigation.js";
import { ignoreSecondTap } from "../ui/taps.js";
import { openMenu } from "./menu.js";

/** @import { Session } from "../session/session.js" */

/**
 * @param {Session} session
 * @param {string} [heading] the screen has its own, if this is "p"
 */
export const topBar = (session, heading = "h1") =>
  h(
    "header",
    { class: "top-bar" },
    session.tv
      ? logo()
      : button(t("pages.go_home"), () => go("/"), { icon: "home", kind: "round quiet" }),
    h(heading, null, t("pages.table", { code: spaced(session.code) })),
    button(t("pages.menu"), () => openMenu(session), { icon: "menu", kind: "round quiet" }),
  );

/** The button that moves the match on, or else what it is waiting for. @param {Session} session */
export function nextStep(session) {
  const { status, problem, prompt, seats } = session.state;
  const alone = status === "lobby" && seats.length < 2;
  const why = problem && !alone ? problem.message : prompt;
  const finished = status === "finished";
  const able = !problem && session.can(finished ? "rematch" : "deal");
  const step = () => {
    ignoreSecondTap();
    return finished ? session.send({ type: "rematch" }) : session.deal();
  };
  const looks = {
    icon: /** @type {"again" | "play"} */ (finished ? "again" : "play"),
    kind: "primary big",
  };
  return h(
    "footer",
    { class: "next-step" },
    h("p", { class: [problem && !alone && "callout"], role: "status" }, !able && why),
    able && button(t(`pages.next.${status}`), step, looks),
  );
}
