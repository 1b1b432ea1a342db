// The table's words: what just happened, what to do now, and why a card cannot be played.

import { icon } from "../../art/icons.js";
import { t } from "../../session/i18n.js";
import { prefs } from "../../session/prefs.js";
import { announce } from "../../ui/notices.js";
import { box, render } from "../elements.js";
import { mayPlay, onTurn } from "../scene.js";

/** @import { TableEvent } from "../../session/wire.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Scene } from "../scene.js" */

const OUTCOMES = ["knocked_out", "round_ended"];
const LINES_KEPT = 8;
const NOTE_MS = 2500;
const MS_A_LETTER = 45;

export class Talk {
  /** The latest moves, the newest last. */
  feed = box("ol", "feed");
  #opener = box("button", "feed-opener");
  latest = box("div", "latest", this.feed, this.#opener);
  #prompt = box("p", "prompt");
  #note = Object.assign(box("p", "note"), { hidden: true });
  #advice = Object.assign(box("p", "note advice"), { hidden: true });
  #notes = box("div", "notes", this.#note, this.#advice);
  element = box("div", "talk", this.#prompt, this.#notes);
  #noteTimer = 0;
  #prompted = "";

  /** @param {() => void} openMoves */
  constructor(openMoves) {
    this.#opener.addEventListener("click", openMoves);
    render(icon("list"), this.#opener);
  }

  /** @param {Scene} scene @param {TableEvent[]} events */
  hear(scene, events) {
    if (scene.recap || events.some(({ type }) => type === "dealt")) this.feed.replaceChildren();
    const told = (scene.recap ? scene.events : events).filter(
      ({ type, text }) => text && (type !== "reaction" || prefs.get("reactions")),
    );
    // One line for each move, with all that came of it.
    for (const seq of new Set(told.map((event) => event.seq))) {
      const move = told.filter((event) => event.seq === seq);
      // A long line is cut short, so how it ended comes before any cards that were drawn.
      const drawn = move.some(({ type }) => type === "drew");
      const outcome = move.filter(({ type }) => drawn && OUTCOMES.includes(type));
      const line = [...new Set([...outcome, ...move])].map(({ text }) => text).join(" ");
      this.feed.append(box("li", "", line));
      // The page announces its own notices, on every screen.
      if (!scene.recap && move.some(({ type }) => type !== "notice")) announce(line);
    }
    while (this.feed.children.length > LINES_KEPT) this.feed.children[0].remove();
    this.feed.setAttribute("aria-label", t("table.moves"));
    this.#opener.setAttribute("aria-label", t("table.all_moves"));
  }

  /** @param {Scene} scene @param {Draft | null} draft */
  prompt(scene, draft) {
    const text = draft?.kind === "several" ? t("table.choose_several") : scene.prompt;
    if (text !== scene.prompt && text !== this.#prompt.textContent) announce(text);
    render(text, this.#prompt);
    this.#prompt.classList.toggle("yours", onTurn(scene) || mayPlay(scene));
  }

  /**
   * Say a state's prompt, unless it has been said. Returns what was said.
   * @param {Scene} scene
   * @param {boolean} newTurn It is said even if it reads the same, as after a Skip between two.
   */
  announcePrompt({ prompt }, newTurn) {
    const news = newTurn || prompt !== this.#prompted;
    this.#prompted = prompt;
    if (news) announce(prompt);
    return news ? prompt : "";
  }

  /**
   * Show a sentence for as long as it takes to read; null takes it away.
   * @param {string | null} text
   */
  note(text) {
    clearTimeout(this.#noteTimer);
    this.#note.hidden = !text;
    this.#note.textContent = text;
    this.#makeRoom();
    if (!text) return;
    announce(text);
    this.#noteTimer = setTimeout(() => this.note(null), NOTE_MS + MS_A_LETTER * text.length);
  }

  /** Show advice until it is taken away. @param {string | undefined} text */
  advise(text) {
    if (text && text !== this.#advice.textContent) {
      this.note(null);
      announce(text);
    }
    this.#advice.hidden = !text;
    this.element.classList.toggle("advising", Boolean(text));
    render([icon("hint"), text], this.#advice);
    this.#makeRoom();
  }

  /** A bubble that would cover part of the last move covers all of it. */
  #makeRoom() {
    const shown = !(this.#note.hidden && this.#advice.hidden);
    const covers = shown && this.#notes.offsetHeight > this.element.offsetHeight + 2;
    this.latest.classList.toggle("covered-up", covers);
  }
}
