// The guided round, and what is left to learn after it.

import { cardFace } from "../art/card.js";
import { icon } from "../art/icons.js";
import { t } from "../session/i18n.js";
import { loadTable } from "../table/index.js";
import { button } from "../ui/controls.js";
import { html, useState } from "../ui/html.js";
import { openSheet } from "../ui/navigation.js";
import { prepare } from "./loading.js";
import { Practice } from "./practice.js";

/** @param {() => unknown} playForReal */
export async function openGuide(playForReal) {
  await Promise.all([prepare("guide"), loadTable()]);
  openSheet(() => {
    const [verdict, setVerdict] = useState("");
    const body = verdict
      ? ending(verdict, playForReal, () => setVerdict(""))
      : html`<${Lessons} finish=${setVerdict} />`;
    return { title: t("features.guide.title"), kind: "guide", body };
  });
}

/** @param {{finish: (verdict: string) => void}} props */
function Lessons({ finish }) {
  const [moves] = useState([]);
  /** @type {Parameters<typeof Practice>[0]["teach"]} */
  const teach = (lesson, table) => (lesson.move ? table.coach(lesson) : finish(lesson.text));
  return html`<${Practice} moves=${moves} teach=${teach} />`;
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
