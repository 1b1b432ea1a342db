// Before the first round with real cards: who plays, and by what rules.

import { icon } from "../../art/icons.js";
import { goalOf, rulesTitle, setLength } from "../../features/rules/picker.js";
import { t } from "../../session/i18n.js";
import { button, caption, segmented } from "../../ui/controls.js";
import { classes, html, useState } from "../../ui/html.js";
import { betweenMatches, topBar } from "../frame.js";
import { invitation } from "../inviting/invite.js";
import { peopleAt } from "../joining/away.js";
import { openRulings } from "../menu/menu.js";
import { dealerPicker, players } from "./players.js";

/** @import { Session } from "../../session/session.js" */

const LENGTHS = [1, 5, 0]; // in rounds, since nobody has timed real cards; 0 is to the target

/** @param {Session} session */
const following = (session) => html`
  <section class="panel stack invite">
    <h2>${t("pad.follow")}</h2><p class="soft fine">${t("pad.follow_about")}</p>
    ${invitation(session)}
  </section>`;

/** @param {Session} session */
function length(session) {
  const [target, chosen] = ["target", "rounds"].map((name) => Number(session.state.rules[name]));
  const goal = (/** @type {number} */ count) => goalOf(session.state, count);
  if (!target || !session.can("configure")) {
    return html`<p class="row soft">${icon("flag")}${goal(chosen)}</p>`;
  }
  const options = [...new Set([...LENGTHS, chosen])].sort(
    (a, b) => (a || Infinity) - (b || Infinity),
  );
  const choose = (/** @type {number} */ rounds) => setLength(session, rounds);
  const title = t("pages.length.title");
  return html`
    <div class="setting wraps">
      ${icon("flag")}${caption(title)}${segmented(title, options, goal, chosen, choose)}
    </div>`;
}

/** @param {{session: Session}} props */
export function Setup({ session }) {
  const { state, tv } = session;
  const [chosen, choose] = useState(/** @type {number | null} */ (null));
  const dealer = state.seats.some(({ player }) => player === chosen) ? chosen : null;
  async function start() {
    await session.amend(() => ({ type: "deal" }));
    if (dealer !== null) await session.send({ type: "first_dealer", player: dealer });
  }
  const host = session.can("configure");
  const edit = async () => (await import("../../features/rules/editor.js")).editTableRules(session);
  const onScreens = () => session.send({ type: "configure", real_cards: false });
  const fault = state.seats.length > 1 && state.problem?.message;
  const able = session.can("deal");
  const buttons = html`
    <div class="pair">
      ${host && button(t("pages.rules.change"), edit, { icon: "sliders" })}
      ${button(t("pages.rules.read"), () => openRulings(session), { icon: "book" })}
    </div>`;
  return html`
    <div class=${classes("page pad setup", peopleAt(state).length > 5 && "crowded")}>
      ${topBar(session)}
      <div class="columns">
        <section class="panel stack">
          <h2>${t("pad.who")}</h2>${players(session)}
          ${able && dealerPicker(state.seats, dealer, choose, true)}
        </section>
        <div class="stack">
          <section class="panel stack">
            <h2><span class="soft">${t("pages.rules.title")}: </span>${state.rules_name ?? rulesTitle(state)}</h2>
            ${!tv && buttons}${length(session)}
          </section>
          ${following(session)}
          ${host && button(t("pad.on_screens"), onScreens, { icon: "phone", kind: "quiet small" })}
        </div>
      </div>
      ${betweenMatches(session)}
      <footer class="next-step">
        <p class=${classes(fault && "callout")} role="status">${able ? goalOf(session.state) : fault || state.prompt}</p>
        ${able && button(t("pad.start"), start, { icon: "play", kind: "primary big" })}
      </footer>
    </div>`;
}
