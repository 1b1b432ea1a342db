// Choices and sights that open over the felt. None is modal: a tap elsewhere goes through.

import { avatar } from "../art/avatar.js";
import { COLORS, cardFace, suit } from "../art/card.js";
import { icon } from "../art/icons.js";
import { t } from "../session/i18n.js";
import { classes, html } from "../ui/html.js";
import { box, render } from "./elements.js";
import { REACTIONS } from "./reactions.js";
import { cardName, colorName } from "./scene.js";

/** @import { Markup } from "../ui/html.js" */
/** @import { TableEvent } from "../session/wire.js" */
/** @import { Moves } from "./moves.js" */
/** @import { Scene } from "./scene.js" */
/** @typedef {{choose: (move: string) => void, cancel?: () => void, advised?: string}} Answers */

const LONG_HAND = 12;

/** @param {string} kind @param {string} title @param {Markup} body @param {() => void} [cancel] */
function tray(kind, title, body, cancel) {
  const closer = html`
    <button class="button round quiet" aria-label=${t("table.cancel")} onClick=${cancel}>
      ${icon("close")}
    </button>`;
  return html`
    <div class="tray ${kind}" key=${kind} role="group" aria-label=${title}>
      <p class="tray-title">${title}</p><div class="tray-body">${body}</div>${cancel && closer}
    </div>`;
}

/** @param {string} move @param {Answers} answers @param {Markup} content @param {string} [color] */
const option = (move, { choose, advised }, content, color) => html`
  <button class=${classes("button", move === advised && "advised")} data-move=${move}
    data-color=${color} onClick=${() => choose(move)}>${content}</button>`;

/**
 * @param {string[]} moves One for each colour, which is its last letter.
 * @param {Answers} answers
 */
function colorTray(moves, answers) {
  const options = COLORS.map((color) => {
    const move = moves.find((move) => move.endsWith(color));
    return (
      move && option(move, answers, html`${suit(color)}<span>${colorName(color)}</span>`, color)
    );
  });
  return tray("colors", t("table.choose_color"), options, answers.cancel);
}

/** @param {string} move */
export const swapSeat = (move) => Number(move.split(":")[1]);

/** @param {Scene} scene @param {string[]} moves @param {Answers} answers */
function swapTray({ seats, view }, moves, answers) {
  const options = moves.map((move) => {
    const seat = swapSeat(move);
    const cards = t("table.cards", { count: view.counts[seat] });
    const who = html`${avatar(seats[seat])}<bdi>${seats[seat].name}</bdi><small>${cards}</small>`;
    return option(move, answers, who);
  });
  return tray("swaps", t("table.choose_swap"), options, answers.cancel);
}

/**
 * The hand that a challenge shows to the challenger.
 * @param {Scene} scene
 * @param {TableEvent} event
 * @param {() => void} close
 */
function shownTray({ seats }, { accused, bluff, hand }, close) {
  const title = t(bluff ? "table.shown_bluff" : "table.shown_honest", {
    name: seats[accused].name,
  });
  const cards = hand.map(
    (/** @type {string} */ card) =>
      html`<i role="img" aria-label=${cardName(card)}>${cardFace(card)}</i>`,
  );
  return tray(hand.length > LONG_HAND ? "shown many" : "shown", title, cards, close);
}

/** @param {(reaction: string) => void} react @param {() => void} close */
function reactionTray(react, close) {
  const options = Object.entries(REACTIONS).map(
    ([name, { emoji }]) => html`
      <button class="button quiet" aria-label=${t(`table.reaction.${name}`)}
        onClick=${() => react(name)}>${emoji}</button>`,
  );
  return tray("reactions", t("table.react"), options, close);
}

/** Holds the one tray that is open. */
export class Trays {
  element = box("div", "trays");
  /** @type {any} A tray that is no part of a move, and that any tap closes. */
  #aside = null;
  /** @type {unknown} What the open tray was drawn for. */
  #subject = null;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /** @param {Scene} scene @param {TableEvent} challenge */
  reveal(scene, challenge) {
    this.#aside = shownTray(scene, challenge, () => this.dismiss());
  }

  /** @param {(reaction: string) => void} react */
  offerReactions(react) {
    const close = () => this.dismiss();
    const choose = (/** @type {string} */ reaction) => {
      close();
      react(reaction);
    };
    this.#aside = this.#aside?.key === "reactions" ? null : reactionTray(choose, close);
    this.changed();
  }

  dismiss() {
    if (!this.#aside) return;
    this.#aside = null;
    this.changed();
  }

  /** @param {Scene} scene @param {Moves} moves @param {string} [advised] */
  show(scene, moves, advised) {
    const { draft } = moves;
    const opening = moves.sending
      ? []
      : scene.legal_moves.filter((move) => move.startsWith("color"));
    if (draft) this.#aside = null;
    const subject = this.#aside ?? JSON.stringify([draft, opening, advised, t("table.cancel")]);
    if (subject === this.#subject) return;
    this.#subject = subject;

    const choose = (/** @type {string} */ move) => moves.move(move);
    const answers = {
      choose,
      advised: advised?.replace(" uno", ""),
      cancel: () => moves.cancel(),
    };
    const trays = [
      this.#aside,
      draft?.kind === "color" && colorTray(draft.options, answers),
      draft?.kind === "swap" && swapTray(scene, draft.options, answers),
      !this.#aside && opening.length > 0 && colorTray(opening, { ...answers, cancel: undefined }),
    ];
    render(trays, this.element);
    const first =
      this.element.querySelector(".advised") ?? this.element.querySelector(".tray-body button");
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  }
}
