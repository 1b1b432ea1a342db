// The guided round. The server plays it; this shows each state on the ordinary table.

import { cardFace } from "../art/card.js";
import { icon } from "../art/icons.js";
import { api } from "../session/api.js";
import { t } from "../session/i18n.js";
import { createTable } from "../table/index.js";
import { fill, h } from "../ui/dom.js";
import { sheet } from "../ui/ui.js";
import { prepare, showLoaded } from "./loading.js";

/** @import { State } from "../session/protocol.js" */
/** @typedef {State & {lesson?: {topic: string | null, text: string, move: string | null}}} Guided */

const TUTOR_MS = 1400;

const pause = () => new Promise((resolve) => setTimeout(resolve, TUTOR_MS));

/** @param {{onDone: () => void}} next what "Play for real" does */
export async function openGuide({ onDone }) {
  await prepare("guide");
  const { content, close } = sheet({ title: t("features.guide.title"), body: null, kind: "guide" });

  /** @param {string} title */
  function finish(title) {
    const again = { class: "button quiet", on: { click: start } };
    const play = { class: "button big primary", on: { click: () => [close(), onDone()] } };
    const heading = h("h3", { tabindex: -1 }, title);
    fill(
      content,
      h(
        "div",
        { class: "guide-end stack" },
        heading,
        h("p", { class: "soft" }, t("features.guide.more")),
        leftToLearn(),
        h("button", play, t("features.guide.play")),
        h("button", again, t("features.guide.again")),
      ),
    );
    heading.focus();
  }
  const start = () => showLoaded(content, () => practice(finish));
  await start();
}

/** @param {(title: string) => void} finish */
async function practice(finish) {
  /** @type {string[]} */
  const moves = [];
  const [table, { states }] = await Promise.all([
    createTable(),
    api("/guide", { body: { moves } }),
  ]);

  /** @param {Guided[]} states */
  async function act(states) {
    for (const state of states) {
      if (!table.isConnected) return;
      table.show(state);
      if (state.lesson?.move) return table.coach(state.lesson);
      await pause();
      if (state.lesson && table.isConnected) finish(state.lesson.text);
    }
  }
  table.send = async (move) => {
    const { states } = await api("/guide", { body: { moves: [...moves, move] } });
    moves.push(move);
    act(states);
  };
  // Once it is on the page, and has a size to lay its cards out in.
  setTimeout(() => act(states));
  return table;
}

function leftToLearn() {
  const pictures = {
    reverse: cardFace("GR"),
    draw4: cardFace("W+4"),
    catch: icon("eye"),
    score: icon("trophy"),
  };
  const items = Object.entries(pictures).map(([topic, picture]) =>
    h("li", null, picture, t(`features.guide.more.${topic}`)),
  );
  return h("ul", null, items);
}
