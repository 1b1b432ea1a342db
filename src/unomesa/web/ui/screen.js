import { cardFace } from "../art/card.js";
import { prefs } from "../session/prefs.js";
import { h, patch } from "./dom.js";

/** A whole page. It draws itself again when the language changes. */
export class Screen extends HTMLElement {
  /** @type {(() => void)[]} what to undo when it leaves the page */
  cleanups = [];

  connectedCallback() {
    this.cleanups.push(prefs.watch("language", () => this.draw()));
    this.draw();
  }

  disconnectedCallback() {
    for (const cleanup of this.cleanups.splice(0)) cleanup();
  }

  draw() {
    patch(this, this.content());
  }

  /** @returns {import("./dom.js").Child} */
  content() {
    return null;
  }
}

/** A few cards held out, for decoration. @param {string[]} cards */
export const fan = (cards) =>
  h(
    "div",
    { class: "flourish", "aria-hidden": true },
    cards.map((card, place) =>
      h("span", { vars: { "--place": place - (cards.length - 1) / 2 } }, cardFace(card)),
    ),
  );
