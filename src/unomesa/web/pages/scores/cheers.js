// Reactions away from the felt: the buttons, and what each person has just sent.

import { t } from "../../session/i18n.js";
import { prefs } from "../../session/prefs.js";
import { REACTIONS } from "../../table/effects/reactions.js";
import { play } from "../../table/effects/sound.js";
import { phraseButtons } from "../../table/hand/phrases.js";
import { attempt, button } from "../../ui/controls.js";
import { html, useLayoutEffect, useState } from "../../ui/html.js";
import { closeSheets, openSheet } from "../../ui/navigation.js";
import { announce } from "../../ui/notices.js";

/** @import { Session } from "../../session/session.js" */
/** @import { TableEvent } from "../../session/wire.js" */

const SHOWN_MS = 3000;

/** @param {{session: Session}} props */
export function Cheers({ session }) {
  const [latest, setLatest] = useState(/** @type {TableEvent[]} */ ([]));
  const { front, state } = session;
  useLayoutEffect(
    () =>
      front.on("state", ({ events, recap }) => {
        const sent = events.filter(({ type }) => type === "reaction");
        if (recap || !sent.length || !prefs.get("reactions")) return;
        play("pop");
        for (const { text } of sent) if (text) announce(text);
        setLatest((shown) => [...shown, ...sent]);
        setTimeout(
          () => setLatest((shown) => shown.filter((one) => !sent.includes(one))),
          SHOWN_MS,
        );
      }),
    [front],
  );
  const everyone = [...state.seats, ...state.watchers];
  const rising = latest.map(({ seq, player, reaction, text }) => {
    const emoji = REACTIONS[reaction]?.emoji;
    const name = everyone.find((one) => one.player === player)?.name;
    return html`
      <p key=${seq} style=${{ "--x": ((seq * 37) % 60) / 60 }}>
        ${emoji && html`<span>${emoji}</span>`}<bdi class="chip">${emoji ? name : text}</bdi>
      </p>`;
  });
  const send = (/** @type {any} */ reaction) =>
    attempt(() => front.send({ type: "react", reaction }));
  const buttons = Object.entries(REACTIONS).map(([reaction, { emoji }]) => {
    return html`
      <button class="button quiet" aria-label=${t(`table.reaction.${reaction}`)} onClick=${() => send(reaction)}>${emoji}</button>`;
  });
  async function talk() {
    const phrases = await phraseButtons((reaction) => {
      closeSheets();
      return send(reaction);
    });
    openSheet(() => ({ title: t("scores.say"), body: phrases }));
  }
  const more = button(t("scores.say"), talk, { icon: "speech", kind: "round quiet" });
  const able = state.can.react && prefs.get("reactions");
  return html`
    <div class="cheers-rising" aria-hidden="true">${rising}</div>
    ${able && html`<div class="cheers" role="group" aria-label=${t("table.react")}>${buttons}${more}</div>`}`;
}
