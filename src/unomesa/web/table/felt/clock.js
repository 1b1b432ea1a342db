// The countdown on the seat that owes a move: its turn timer, or the wait for a stand-in.

import { t } from "../../session/i18n.js";
import { html } from "../../ui/html.js";
import { announce } from "../../ui/notices.js";
import { element } from "../elements.js";
import { onTurn } from "../scene.js";

/** @import { Scene } from "../scene.js" */

const URGENT_SECONDS = 5;

export class Clock {
  #element = element(html`<b class="clock" role="timer" />`);
  #ticker = 0;

  /** @param {Scene} scene @param {HTMLElement | undefined} place */
  show(scene, place) {
    this.stop();
    const player = scene.seats[scene.view.turn ?? -1];
    const due = Math.min(
      scene.deadline ?? Infinity,
      (!player?.stand_in && player?.stand_in_at) || Infinity,
    );
    if (!place || scene.paused || due === Infinity) return;
    const end = performance.now() / 1000 + due - scene.now;
    const tick = () => {
      const left = Math.max(Math.round(end - performance.now() / 1000), 0);
      const words = t("table.seconds_left", { count: left });
      this.#element.textContent = String(left);
      this.#element.setAttribute("aria-label", words);
      this.#element.classList.toggle("urgent", left <= URGENT_SECONDS);
      if (left === URGENT_SECONDS && onTurn(scene)) announce(words);
    };
    place.append(this.#element);
    tick();
    this.#ticker = setInterval(tick, 1000);
  }

  stop() {
    clearInterval(this.#ticker);
    this.#element.remove();
  }
}
