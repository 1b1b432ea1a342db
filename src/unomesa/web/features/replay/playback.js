// Moving through a replay: a slider, step buttons, and playing by itself.

import { icon } from "../../art/icons.js";
import { t } from "../../session/i18n.js";
import { fill, h } from "../../ui/dom.js";
import { announce } from "../../ui/ui.js";

/** @import { Replay } from "./board.js" */
/** @import { Moment } from "./review.js" */

const STEP_MS = 1300;

export class Playback {
  #place = 0;
  #timer = 0;
  #steps;
  #moved;
  #count = h("small", { class: "soft" });
  #caption = h("p");
  #marks = h("div", { class: "replay-marks", "aria-hidden": true });
  #slider = h("input", { type: "range", min: 0, "aria-label": t("features.replay.position") });
  #toggle = h("button", {
    class: "button round primary",
    on: { click: () => this.#playOrPause() },
  });

  /** @param {Replay} replay @param {(place: number) => void} moved */
  constructor({ steps }, moved) {
    this.#steps = steps;
    this.#moved = moved;
    this.#slider.max = String(steps.length - 1);
    this.#slider.addEventListener("input", () => this.goTo(this.#slider.valueAsNumber));
    this.element = h(
      "div",
      { class: "replay-playback" },
      h("div", { class: "replay-caption" }, this.#count, this.#caption),
      h("div", { class: "replay-track" }, this.#marks, this.#slider),
      h(
        "div",
        { class: "replay-buttons" },
        this.#button("first", () => 0),
        this.#button("back", () => this.#place - 1),
        this.#toggle,
        this.#button("next", () => this.#place + 1),
        this.#button("last", () => steps.length - 1),
      ),
    );
    this.goTo(0);
  }

  /** @param {number} place */
  goTo(place) {
    this.#setPlaying(false);
    this.#show(place);
  }

  focus() {
    this.#slider.focus({ preventScroll: true });
  }

  /** Pin the reviewed decisions on the slider. @param {Moment[]} moments */
  mark(moments) {
    const pins = moments.map(({ step, verdict }, place) => {
      const vars = { "--at": (step - 1) / (this.#steps.length - 1) };
      return h("span", { class: "review-pin", "data-verdict": verdict, vars }, place + 1);
    });
    fill(this.#marks, pins);
  }

  /** The arrow keys step from anywhere that has no use of its own for them. @param {KeyboardEvent} event */
  hear(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const taken = event.target instanceof Element && event.target.matches("input, select");
    if (!by || taken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.#step(this.#place + by);
  }

  /** @param {"first" | "back" | "next" | "last"} name @param {() => number} target */
  #button(name, target) {
    const label = t(`features.replay.${name}`);
    const on = { click: () => this.#step(target()) };
    return h(
      "button",
      { class: "button round", "aria-label": label, title: label, on },
      icon(name),
    );
  }

  /** The slider speaks for itself; a step by any other way has to be announced. @param {number} place */
  #step(place) {
    this.goTo(place);
    announce(this.#steps[this.#place].text);
  }

  #playOrPause() {
    if (!this.#timer && this.#place === this.#steps.length - 1) this.#show(0);
    this.#setPlaying(!this.#timer);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    clearInterval(this.#timer);
    this.#timer = playing ? setInterval(() => this.#advance(), STEP_MS) : 0;
    const name = playing ? "pause" : "play";
    this.#toggle.setAttribute("aria-label", t(`features.replay.${name}`));
    fill(this.#toggle, icon(name));
  }

  #advance() {
    if (this.element.isConnected) {
      this.#show(this.#place + 1);
      announce(this.#steps[this.#place].text);
    }
    if (!this.element.isConnected || this.#place === this.#steps.length - 1)
      this.#setPlaying(false);
  }

  /** @param {number} wanted */
  #show(wanted) {
    const count = this.#steps.length - 1;
    const number = Math.min(Math.max(wanted, 0), count);
    const where = number ? t("features.replay.step", { number, count }) : t("features.replay.deal");
    const { text } = this.#steps[number];
    this.#place = this.#slider.valueAsNumber = number;
    this.#slider.setAttribute("aria-valuetext", `${where}. ${text}`);
    this.#count.textContent = where;
    this.#caption.textContent = text;
    this.#moved(number);
  }
}
