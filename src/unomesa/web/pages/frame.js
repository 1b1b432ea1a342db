// What the lobby and the score sheet share: the bar above, and the next step below.

import { logo } from "../art/logo.js";
import { spaced, t } from "../session/i18n.js";
import { button, homeButton, useComponent } from "../ui/controls.js";
import { classes, html } from "../ui/html.js";
import { openLadder } from "./home/alone.js";
import { openMenu } from "./menu/menu.js";
import { joiningNext, seatRequest } from "./people/requests.js";

/** @import { Session } from "../session/session.js" */

/** @param {Session} session @param {string} [heading] "p", where the page has its own */
export const topBar = (session, heading = "h1") => html`
  <header class="top-bar">
    ${session.tv ? logo() : homeButton("round quiet")}
    <${heading}>${session.state.alone ? t("pages.mine.table") : (session.state.title ?? t("pages.table", { code: spaced(session.code) }))}<//>
    ${button(t("pages.menu"), () => openMenu(session), { icon: "menu", kind: "round quiet" })}
  </header>`;

/** On a shared screen, the league. @param {Session} session */
export function betweenMatches(session) {
  const { title, status } = session.state;
  const shown = session.tv && title && (status === "lobby" || status === "finished");
  return shown && html`<${League} session=${session} />`;
}

/** @param {{session: Session}} props */
function League({ session }) {
  const Loaded = useComponent(async () =>
    (await import("../features/standings/on-tv.js")).loadLeagueOnTv(),
  );
  return Loaded && html`<${Loaded} session=${session} />`;
}

/** The button that moves the match on, or else what it is waiting for. @param {Session} session */
export function nextStep(session) {
  const { status, problem, prompt, seats } = session.state;
  const lonely = status === "lobby" && seats.length < 2;
  const fault = !lonely && problem?.message;
  const finished = status === "finished";
  const able = !problem && session.can(finished ? "rematch" : "deal");
  const step = () => (finished ? session.send({ type: "rematch" }) : session.deal());
  const icon = finished ? "again" : "play";
  return html`
    ${betweenMatches(session)}
    <footer class="next-step">
      ${seatRequest(session)}${joiningNext(session)}
      <p class=${classes(fault && "callout")} role="status">${!able && (fault || prompt)}</p>
      ${able && (onward(session) || button(t(`pages.next.${status}`), step, { icon, kind: "primary big" }))}
    </footer>`;
}

/** A passed step and a daily deal lead on, and not to a rematch. @param {Session} session */
function onward({ state: { status, occasion, places, you } }) {
  if (status !== "finished") return null;
  if (occasion?.day) return homeButton("primary big");
  const passed = occasion?.step && places.some(({ won, player }) => won && player === you?.player);
  return passed && button(t("pages.mine.climb"), openLadder, { icon: "up", kind: "primary big" });
}

/** @param {number} round @param {Session["state"]["rules"]} rules */
export const roundName = (round, { rounds }) =>
  t(round <= Number(rounds) ? "table.round_of" : "table.round", { round, rounds: Number(rounds) });
