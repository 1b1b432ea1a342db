// "Win from here": the shipped puzzles, and a win that the coach saw was missed.

import { icon } from "../../art/icons.js";
import { loadProgress, sendAlone } from "../../session/alone.js";
import { UserError } from "../../session/api.js";
import { loadArea, t } from "../../session/i18n.js";
import { loadEditions, loadTable } from "../../table/index.js";
import { attempt, button, once } from "../../ui/controls.js";
import { html, useRef, useState } from "../../ui/html.js";
import { openSheet } from "../../ui/navigation.js";
import { prepare } from "../loading.js";
import { Practice } from "../practice.js";
import { loadRuleOptions, newRule } from "../rules/options.js";

/** @import { Markup } from "../../ui/html.js" */
/** @import { UnoTable } from "../../table/table.js" */
/** @import { Lesson } from "../practice.js" */
/** @typedef {{id: string, grade: number, puzzle: {rules: Record<string, unknown>}}} Shipped */

const load = () =>
  Promise.all([prepare("guide", "alone/alone"), loadArea("alone"), loadTable(), loadEditions()]);

/** @returns {Promise<Shipped[]>} */
const shipped = () =>
  fetch(new URL("puzzles.json", import.meta.url))
    .then((reply) => reply.json())
    .catch(() => {
      throw new UserError({ code: "unreachable", message: t("pages.unreachable") });
    });

/** At the first that has not been solved. */
export async function openPuzzles() {
  const [all, progress] = await Promise.all([shipped(), loadProgress(), load(), loadRuleOptions()]);
  const solved = new Set(progress.solved);
  /** @param {number} from */
  const unsolved = (from) =>
    [...all.keys()].map((n) => (from + n) % all.length).find((n) => !solved.has(all[n].id)) ??
    from % all.length;
  openSheet(() => {
    const [place, setPlace] = useState(() => unsolved(0));
    const { id, grade, puzzle } = all[place];
    // The cards of another box speak for themselves. A house rule has to be told.
    const about = Object.keys(puzzle.rules).length > 1 ? newRule(puzzle.rules).text : "";
    const keep = () => solved.add(id) && attempt(() => sendAlone({ type: "solved", puzzle: id }));
    const next = () => setPlace(unsolved(place + 1));
    const choose = () => openList(all, solved, setPlace);
    return {
      title: `${t("alone.puzzle.number", { number: place + 1 })} · ${t(`alone.grade.${grade}`)}`,
      kind: "guide puzzle",
      tools: button(t("alone.puzzle.all"), choose, { icon: "list", kind: "round quiet" }),
      body: html`
        <${Puzzle} key=${id} puzzle=${puzzle} about=${about} onSolved=${keep}
          onward=${button(t("alone.puzzle.next"), next, { icon: "next", kind: "primary" })} />`,
    };
  });
}

/** @param {object} puzzle */
export async function openMissedWin(puzzle) {
  await load();
  openSheet((close) => ({
    title: t("features.review.certain"),
    kind: "guide puzzle",
    body: html`<${Puzzle} puzzle=${puzzle} onward=${button(t("pages.done"), close, { icon: "check", kind: "primary" })} />`,
  }));
}

/** @param {{puzzle: object, about?: string, onSolved?: () => unknown, onward: Markup}} props */
function Puzzle({ puzzle, about = "", onSolved, onward }) {
  const moves = useRef(/** @type {string[]} */ ([])).current;
  const [tries, setTries] = useState(0);
  const [verdict, setVerdict] = useState(/** @type {Lesson | null} */ (null));
  /** @param {Lesson} lesson @param {UnoTable} table */
  function teach(lesson, table) {
    const text = `${lesson.text} ${about}`.trim();
    // Whoever has gone wrong twice is shown the card.
    if (lesson.move) return table.coach({ text, move: tries > 1 ? lesson.move : null });
    if (lesson.topic === "solved") onSolved?.();
    setVerdict(lesson);
  }
  function takeBack() {
    moves.pop();
    setVerdict(null);
    setTries(tries + 1);
  }
  const focus = (/** @type {HTMLElement | null} */ panel) =>
    panel?.querySelector("button")?.focus();
  const back = button(t("alone.puzzle.back"), takeBack, { icon: "back", kind: "primary" });
  return html`
    <${Practice} key=${tries} moves=${moves} puzzle=${puzzle} teach=${teach} />
    ${
      verdict &&
      html`
      <div class="panel puzzle-verdict" data-topic=${verdict.topic} ref=${focus}>
        <p role="alert">${verdict.text}</p>${verdict.topic === "solved" ? onward : back}
      </div>`
    }`;
}

/** @param {Shipped[]} all @param {Set<string>} solved @param {(place: number) => void} choose */
function openList(all, solved, choose) {
  openSheet((close) => {
    const cell = (/** @type {Shipped} */ { id }, /** @type {number} */ place) => {
      const name = t("alone.puzzle.number", { number: place + 1 });
      return html`
        <button class="button small" onClick=${once(() => [choose(place), close()])}
          aria-label=${solved.has(id) ? `${name}. ${t("alone.puzzle.solved")}` : name}>
          ${solved.has(id) ? icon("check") : place + 1}
        </button>`;
    };
    const grades = [...new Set(all.map(({ grade }) => grade))].map(
      (grade) => html`
        <h3>${t(`alone.grade.${grade}`)}</h3>
        <div class="puzzle-grid">${all.map((one, place) => one.grade === grade && cell(one, place))}</div>`,
    );
    return { title: t("alone.puzzle.all"), kind: "alone", body: grades };
  });
}
