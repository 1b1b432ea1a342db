// The buttons, switches and small dialogs that every screen is made of.

import { icon } from "../art/icons.js";
import { UserError } from "../session/api.js";
import { LANGUAGES, language, setLanguage, t } from "../session/i18n.js";
import { h } from "./dom.js";
import { sheet, toast } from "./ui.js";

/** @import { Icon } from "../art/icons.js" */
/** @import { Child } from "./dom.js" */

/**
 * Do something, and tell the player if it fails.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    const refused = error instanceof UserError;
    if (!refused) console.error(error);
    if (!refused || error.code !== "closed") toast(refused ? error.message : t("pages.failed"));
  }
}

/** A screen reader starts a new screen at its heading, or its one field. @param {Element} screen */
export function focusHeading(screen) {
  const heading = screen.querySelector("h1");
  if (!heading || document.querySelector("dialog[open]")) return;
  heading.tabIndex = -1;
  (screen.querySelector("form")?.querySelector("input") ?? heading).focus({ preventScroll: true });
}

/** @type {WeakSet<EventTarget>} */
const busy = new WeakSet();

/**
 * A listener that reports failures, and ignores a second tap while the first is at work.
 * @param {() => unknown} action
 */
export function once(action) {
  return async (/** @type {Event} */ event) => {
    const control = /** @type {EventTarget} */ (event.currentTarget);
    event.preventDefault();
    if (busy.has(control)) return;
    busy.add(control);
    await attempt(action);
    busy.delete(control);
  };
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {{icon?: Icon, kind?: string, key?: string, off?: boolean}} [looks] `kind` is theme.css's;
 *   a "round" button shows only its icon. One that is `off` keeps the focus, unlike a disabled one.
 */
export function button(label, action, { icon: picture, kind = "", key, off } = {}) {
  const round = kind.includes("round");
  return h(
    "button",
    {
      type: "button",
      class: ["button", kind],
      "data-key": key ?? picture,
      "aria-label": round ? label : null,
      "aria-disabled": off || null,
      title: round && label,
      on: off ? {} : { click: once(action) },
    },
    picture && icon(picture),
    !round && h("span", null, label),
  );
}

/**
 * A setting's name, with a sentence under it.
 * @param {string} name
 * @param {string} [about]
 * @param {string} [id] names the two parts, as `id-name` and `id-about`
 */
export const caption = (name, about, id) =>
  h(
    "span",
    { class: "caption" },
    h("b", { id: id && `${id}-name` }, name),
    about && h("span", { class: "soft", id: id && `${id}-about` }, about),
  );

/**
 * A row with an on and off switch.
 * @param {{key: string, name: string, about?: string, on: boolean, icon?: Icon, locked?: boolean}} row
 * @param {(on: boolean) => unknown} change
 */
export function toggle({ key, name, about, on, icon: picture, locked }, change) {
  return h(
    "label",
    { class: "setting", "data-key": key },
    picture && icon(picture),
    caption(name, about, key),
    h("input", {
      type: "checkbox",
      role: "switch",
      class: "switch",
      checked: on,
      disabled: locked,
      "aria-labelledby": `${key}-name`,
      "aria-describedby": about ? `${key}-about` : null,
      on: { change: ({ target }) => attempt(() => change(target.checked)) },
    }),
  );
}

/**
 * A few options side by side, of which one is chosen.
 * @template Value
 * @param {string} name
 * @param {[Value, Child][]} options
 * @param {Value} chosen
 * @param {(value: Value) => unknown} choose
 */
export function segmented(name, options, chosen, choose) {
  return h(
    "div",
    { class: "segmented", role: "group", "aria-label": name },
    options.map(([value, label]) => {
      const on = { click: () => attempt(() => choose(value)) };
      return h("button", { type: "button", "aria-pressed": value === chosen, on }, label);
    }),
  );
}

export function languagePicker() {
  /** @type {[string, Child][]} */
  const options = Object.entries(LANGUAGES).map(([lang, name]) => [
    lang,
    h("span", { lang }, name),
  ]);
  return segmented(t("pages.language"), options, language(), setLanguage);
}

/**
 * Ask before doing what cannot be undone.
 * @param {{title: string, text: string, verb: string}} question
 * @param {() => unknown} action
 */
export function confirm({ title, text, verb }, action) {
  const agree = async () => {
    await action();
    close();
  };
  const { close } = sheet({
    title,
    body: [
      h("p", { class: "soft" }, text),
      h(
        "div",
        { class: "pair" },
        button(t("pages.cancel"), () => close()),
        button(verb, agree, { kind: "danger" }),
      ),
    ],
  });
}
