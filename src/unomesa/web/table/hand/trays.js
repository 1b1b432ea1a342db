// Choices and sights that open over the felt. None is modal: a tap elsewhere goes through.

import { avatar } from "../../art/avatar.js";
import { COLORS, cardFace, suit } from "../../art/card.js";
import { icon } from "../../art/icons.js";
import { t } from "../../session/i18n.js";
import { classes, html } from "../../ui/html.js";
import { REACTIONS } from "../effects/reactions.js";
import { box, render } from "../elements.js";
import { cardName, colorName, isPartner, namedColor, swapSeat } from "../scene.js";

/** @import { Markup } from "../../ui/html.js" */
/** @import { TableEvent } from "../../session/wire.js" */
/** @import { Moves } from "./moves.js" */
/** @import { Scene } from "../scene.js" */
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

/** @param {string} move @param {Answers} answers @param {Markup} content @param {object} [more] */
const option = (move, { choose, advised }, content, more) => html`
  <button class=${classes("button", move === advised && "advised")} data-move=${move}
    ...${more} onClick=${() => choose(move)}>${content}</button>`;

/** @param {Scene} scene @param {string[]} moves @param {Answers} answers @param {string} title */
function colorTray({ view: { side } }, moves, answers, title) {
  const options = COLORS.map((color) => {
    const alike = moves.filter((move) => namedColor(move) === color);
    const move = alike.find((move) => move === answers.advised) ?? alike[0];
    const content = html`${suit(color, side)}<span>${colorName(color, side)}</span>`;
    return move && option(move, answers, content, { "data-color": color, "data-side": side });
  });
  return tray("colors", title, options, answers.cancel);
}

/** @param {Scene} scene @param {string[]} moves @param {Answers} answers */
function swapTray(scene, moves, answers) {
  const options = moves.map((move) => {
    const seat = swapSeat(move);
    const cards = t("table.cards", { count: scene.view.counts[seat] });
    const partner =
      isPartner(scene, seat) && html`<b>${icon("heart")}${t("table.your_partner")}</b>`;
    const who = scene.seats[seat];
    return option(
      move,
      answers,
      html`${avatar(who)}<bdi>${who.name}</bdi><small>${cards}</small>${partner}`,
    );
  });
  return tray("swaps", t("table.choose_swap"), options, answers.cancel);
}

/**
 * The hand that a challenge shows to the challenger.
 * @param {Scene} scene
 * @param {TableEvent} event
 * @param {() => void} close
 */
function shownTray({ seats }, { accused, bluff, hand, side }, close) {
  const title = t(bluff ? "table.shown_bluff" : "table.shown_honest", {
    name: seats[accused].name,
  });
  const cards = hand.map(
    (/** @type {string} */ card) =>
      html`<i role="img" aria-label=${cardName(card, side)}>${cardFace(card, null, side)}</i>`,
  );
  return tray(hand.length > LONG_HAND ? "shown many" : "shown", title, cards, close);
}

/** @param {(reaction: string) => void} react @param {() => void} close @param {Markup} [phrases] */
function reactionTray(react, close, phrases) {
  const options = Object.entries(REACTIONS).map(
    ([name, { emoji }]) => html`
      <button class="button quiet" aria-label=${t(`table.reaction.${name}`)}
        onClick=${() => react(name)}>${emoji}</button>`,
  );
  return tray("reactions", t("table.react"), [options, phrases], close);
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
  async offerReactions(react) {
    const close = () => this.dismiss();
    const choose = (/** @type {string} */ reaction) => {
      close();
      react(reaction);
    };
    this.#aside = this.#aside?.key === "reactions" ? null : reactionTray(choose, close);
    this.changed();
    const offered = this.#aside;
    const phrases = offered && (await (await import("./phrases.js")).phraseButtons(choose));
    if (!phrases || offered !== this.#aside) return;
    this.#aside = reactionTray(choose, close, phrases);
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

    const choose = (/** @type {string} */ move) => moves.choose(move);
    const answers = {
      choose,
      advised: advised?.replace(" uno", ""),
      cancel: () => moves.cancel(),
    };
    const trays = [
      this.#aside,
      draft?.kind === "color" && colorTray(scene, draft.options, answers, t("table.choose_color")),
      draft?.kind === "swap" && swapTray(scene, draft.options, answers),
      !this.#aside &&
        opening.length > 0 &&
        colorTray(scene, opening, { ...answers, cancel: undefined }, scene.prompt),
    ];
    render(trays, this.element);
    const first =
      this.element.querySelector(".advised") ?? this.element.querySelector(".tray-body button");
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  }
}
