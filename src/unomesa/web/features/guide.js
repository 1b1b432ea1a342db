// The guided round. The server plays it; this shows each state on the ordinary table.

import { cardFace } from "../art/card.js";
import { icon } from "../art/icons.js";
import { api } from "../session/api.js";
import { t } from "../session/i18n.js";
import { loadTable } from "../table/index.js";
import { button } from "../ui/controls.js";
import { html, useLayoutEffect, useRef, useState } from "../ui/html.js";
import { openSheet } from "../ui/navigation.js";
import { prepare, useLoaded } from "./loading.js";

/** @import { Hint, State } from "../session/wire.js" */
/** @import { UnoTable } from "../table/table.js" */
/** @typedef {{states: (State & {lesson?: Hint})[]}} GuidedRound */

const TUTOR_MS = 1400;

/** @param {string[]} moves @returns {Promise<GuidedRound>} */
const after = (moves) => api("/guide", { body: { moves } });

/** @param {() => unknown} playForReal */
export async function openGuide(playForReal) {
  await Promise.all([prepare("guide"), loadTable()]);
  openSheet(() => {
    const [verdict, setVerdict] = useState("");
    const body = verdict
      ? ending(verdict, playForReal, () => setVerdict(""))
      : html`<${Practice} finish=${setVerdict} />`;
    return { title: t("features.guide.title"), kind: "guide", body };
  });
}

/** @param {{finish: (verdict: string) => void}} props */
function Practice({ finish }) {
  const table = useRef(/** @type {UnoTable | null} */ (null));
  const moves = useRef(/** @type {string[]} */ ([])).current;
  const { value: opening, instead } = useLoaded(() => after([]));

  /** @param {GuidedRound} round */
  async function act({ states }) {
    for (const state of states) {
      table.current?.show(state);
      if (state.lesson?.move) return table.current?.coach(state.lesson);
      await new Promise((resolve) => setTimeout(resolve, TUTOR_MS));
      if (state.lesson && table.current) finish(state.lesson.text);
    }
  }
  /** @param {string} move */
  async function send(move) {
    const round = await after([...moves, move]);
    moves.push(move);
    act(round);
  }
  useLayoutEffect(() => void (opening && act(opening)), [opening]);
  return opening ? html`<uno-table ref=${table} send=${send} />` : instead;
}

const focus = (/** @type {HTMLElement | null} */ element) => element?.focus();

/** @param {string} verdict @param {() => unknown} playForReal @param {() => void} again */
function ending(verdict, playForReal, again) {
  const pictures = {
    reverse: cardFace("GR"),
    draw4: cardFace("W+4"),
    catch: icon("eye"),
    score: icon("trophy"),
  };
  const leftToLearn = Object.entries(pictures).map(
    ([topic, picture]) => html`<li>${picture}${t(`features.guide.more.${topic}`)}</li>`,
  );
  return html`
    <div class="guide-end stack">
      <h3 tabindex="-1" ref=${focus}>${verdict}</h3>
      <p class="soft">${t("features.guide.more")}</p>
      <ul>${leftToLearn}</ul>
      ${button(t("features.guide.play"), playForReal, { kind: "big primary" })}
      ${button(t("features.guide.again"), again, { kind: "quiet" })}
    </div>`;
}
