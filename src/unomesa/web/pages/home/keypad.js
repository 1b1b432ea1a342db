// A table's code, typed with a TV's remote: its number keys, or its arrows and OK.

import { icon } from "../../art/icons.js";
import { visiting } from "../../session/address.js";
import { UserError } from "../../session/api.js";
import { spaced, t } from "../../session/i18n.js";
import { once } from "../../ui/controls.js";
import { html, useLayoutEffect, useRef, useState } from "../../ui/html.js";
import { goToTable, Home } from "./home.js";

const USUAL_DIGITS = 6;
const MOST_DIGITS = 12;
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -3, ArrowDown: 3 };

/** From another home, a code alone is refused. */
export const Keypad = visiting ? Home : CodeKeys;

function CodeKeys() {
  const [{ digits, fault }, set] = useState({ digits: "", fault: "" });
  const pad = useRef(/** @type {HTMLElement | null} */ (null));
  const keys = () => [...(pad.current?.querySelectorAll("button") ?? [])];
  const enter = (/** @type {string} */ all) =>
    set({ digits: all.slice(0, MOST_DIGITS), fault: "" });
  const erase = () => enter(digits.slice(0, -1));

  async function open() {
    try {
      await goToTable("tv", digits);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      set({ digits, fault: digits ? error.message : t("pages.ask.code_missing") });
    }
  }
  /** @param {KeyboardEvent} event */
  function hear(event) {
    const { key, target } = event;
    const here = keys().indexOf(/** @type {HTMLButtonElement} */ (target));
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (/^\d$/.test(key)) enter(digits + key);
    else if (key === "Backspace") erase();
    else if (STEPS[key]) keys()[here < 0 ? 0 : here + STEPS[key]]?.focus();
    else return;
    event.preventDefault();
  }
  useLayoutEffect(() => {
    addEventListener("keydown", hear);
    if (!digits) keys()[4].focus();
    if (digits.length === USUAL_DIGITS) keys().at(-1)?.focus();
    return () => removeEventListener("keydown", hear);
  }, [digits]);

  const key = (/** @type {string} */ digit) =>
    html`<button class="button" onClick=${() => enter(digits + digit)}>${digit}</button>`;
  return html`
    <div class="interlude keypad">
      <h1>${t("pages.tv.title")}</h1>
      <p class="soft">${t("pages.tv.type")}</p>
      <output aria-label=${t("pages.code")}>${spaced(digits)}</output>
      <p class="fault" role="alert">${fault}</p>
      <div class="tiles" ref=${pad}>
        ${[..."123456789"].map(key)}
        <button class="button" aria-label=${t("pages.tv.erase")} onClick=${erase}>${icon("back")}</button>
        ${key("0")}
        <button class="button primary" aria-label=${t("pages.continue")} onClick=${once(open)}>
          ${icon("check")}
        </button>
      </div>
    </div>`;
}
