// Before the first round with real cards: who plays, and by what rules.

import { rulesTitle } from "../../features/rules/picker.js";
import { onDevice } from "../../session/address.js";
import { t } from "../../session/i18n.js";
import { button } from "../../ui/controls.js";
import { classes, html } from "../../ui/html.js";
import { topBar } from "../frame.js";
import { invitation } from "../inviting/invite.js";
import { openRulings } from "../menu/menu.js";
import { players } from "./players.js";

/** @import { Session } from "../../session/session.js" */

/** @param {Session} session */
const following = (session) => html`
  <section class="panel stack invite">
    <h2>${t("pad.follow")}</h2><p class="soft fine">${t("pad.follow_about")}</p>
    ${invitation(session)}
  </section>`;

/** @param {Session} session */
export function setup(session) {
  const { state, tv } = session;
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
    <div class="page pad">
      ${topBar(session)}
      <div class="columns">
        <section class="panel stack"><h2>${t("pad.who")}</h2>${players(session)}</section>
        <div class="stack">
          <section class="panel stack">
            <h2><span class="soft">${t("pages.rules.title")}: </span>${state.rules_name ?? rulesTitle(state)}</h2>
            ${!tv && buttons}
          </section>
          ${!onDevice && following(session)}
          ${host && button(t("pad.on_screens"), onScreens, { icon: "phone", kind: "quiet small" })}
        </div>
      </div>
      <footer class="next-step">
        <p class=${classes(fault && "callout")} role="status">${!able && (fault || state.prompt)}</p>
        ${able && button(t("pad.start"), () => session.send({ type: "deal" }), { icon: "play", kind: "primary big" })}
      </footer>
    </div>`;
}
