// The table's keyboard shortcuts, and holding a card down.

import { t } from "../../session/i18n.js";
import { prefs } from "../../session/prefs.js";
import { SLIP_PX } from "./drag.js";

const FOREIGN_LETTER = /^(?!\p{Script=Latin})\p{Letter}$/u;

const HOLD_MS = 500;

/**
 * A card that is held down, or right-clicked, is asked about and not played.
 * @param {HTMLElement} table @param {(card: string) => void} ask @param {AbortSignal} signal
 */
export function listenForHolds(table, ask, signal) {
  let [timer, held, x, y, slowTap] = [0, false, 0, 0, false];
  /** @param {Event} event */
  const cardAt = ({ target }) => {
    const holder = /** @type {Element} */ (target).closest(".held button, .discards");
    return holder && [...holder.querySelectorAll("[data-face]")].pop()?.getAttribute("data-face");
  };
  /** @param {string} card */
  const hold = (card) => {
    if (!held) ask(card);
    held = true;
  };
  /** @type {Record<string, (event: any) => unknown>} */
  const listeners = {
    pointerdown(event) {
      const card = cardAt(event);
      [held, x, y] = [false, event.clientX, event.clientY];
      clearTimeout(timer);
      // A small child's tap can be a long one.
      slowTap = prefs.get("twoTaps") && event.pointerType === "touch";
      if (card && !prefs.get("twoTaps")) timer = setTimeout(hold, HOLD_MS, card);
    },
    pointermove: ({ clientX, clientY }) =>
      Math.hypot(clientX - x, clientY - y) > SLIP_PX && clearTimeout(timer),
    pointerup: () => clearTimeout(timer),
    pointercancel: () => clearTimeout(timer),
    contextmenu(event) {
      const card = cardAt(event);
      if (!card) return;
      event.preventDefault();
      if (!slowTap) hold(card); // Android raises this event for any long touch
    },
    click: (event) => held && event.detail && event.stopPropagation(),
  };
  for (const [type, listener] of Object.entries(listeners)) {
    table.addEventListener(type, listener, { signal, capture: true });
  }
}

/**
 * Each shortcut is a letter from the catalogue, `table.key.NAME`, so it suits the language.
 * @param {HTMLElement} table
 * @param {object} acts
 * @param {() => boolean} acts.active
 * @param {Record<string, () => void>} acts.letters
 * @param {() => void} acts.back
 * @param {() => void} acts.arrow Brings the focus to the hand.
 * @param {AbortSignal} signal
 */
export function listenForKeys(table, { active, letters, back, arrow }, signal) {
  const press = (/** @type {KeyboardEvent} */ event) => {
    const { key, target } = event;
    const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
    const covered = (dialog && !dialog.contains(table)) || table.closest(".covered, [hidden]");
    const typing = target instanceof Element && target.matches("input, select, textarea");
    const chord = event.ctrlKey || event.metaKey || event.altKey;
    if (!active() || covered || typing || chord || event.defaultPrevented) return;
    // A key held down must not play the next card that gets the focus.
    if (event.repeat) return key === "Enter" && event.preventDefault();

    const options = [...table.querySelectorAll(".tray-body button")];
    const here = options.indexOf(/** @type {Element} */ (target));
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
    const option = /** @type {HTMLElement | undefined} */ (
      step ? options.at((here + step) % options.length) : options[Number(key) - 1]
    );
    // Under a Cyrillic or Greek layout, a key also stands for the Latin letter printed on it.
    const typed = [key.toUpperCase(), FOREIGN_LETTER.test(key) && event.code.replace("Key", "")];
    const [letter] = typed.flatMap((one) =>
      Object.keys(letters).filter((name) => t(`table.key.${name}`) === one),
    );
    if (option && step) option.focus();
    else if (option) option.click();
    else if (step) arrow();
    else if (letter) letters[letter]();
    else if (key === "Escape" && table.querySelector(".tray, .picked")) back();
    else return;
    event.preventDefault();
  };
  addEventListener("keydown", press, { signal });
}
