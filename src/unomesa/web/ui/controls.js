// The buttons, switches and small dialogs that every page is made of.

import { cardFace } from "../art/card.js";
import { icon } from "../art/icons.js";
import { UserError } from "../session/api.js";
import { LANGUAGES, language, setLanguage, t } from "../session/i18n.js";
import { classes, html, useLayoutEffect, useState } from "./html.js";
import { go, openSheet, redraw } from "./navigation.js";
import { toast } from "./notices.js";
import { ignoreSecondTap } from "./taps.js";

/** @import { Icon } from "../art/icons.js" */
/** @import { Markup } from "./html.js" */

/** Do something, tell the player if it fails, and draw what came of it. @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    const known = error instanceof UserError;
    if (!known) console.error(error);
    if (!known || error.code !== "closed") toast(known ? error.message : t("pages.failed"));
  }
  redraw();
}

/** @type {WeakSet<EventTarget>} */
const busy = new WeakSet();

/** A listener that attempts an action, unless it is still at work. @param {() => unknown} action */
export function once(action) {
  return async (/** @type {Event} */ event) => {
    const control = /** @type {EventTarget} */ (event.currentTarget);
    event.preventDefault();
    ignoreSecondTap();
    // A number being typed counts once its field is left, which a tap does not do on iOS.
    /** @type {HTMLElement | null} */ (document.querySelector("[type=number]:focus"))?.blur();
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
export function button(label, action, { icon: picture, kind = "", key = picture, off } = {}) {
  const round = kind.includes("round");
  const named = round && { "aria-label": label, title: label };
  return html`
    <button type="button" key=${key} class=${classes("button", kind)} ...${named}
      aria-disabled=${off || null} onClick=${off ? null : once(action)}>
      ${picture && icon(picture)}${!round && html`<span>${label}</span>`}
    </button>`;
}

/** @param {string} kind */
export const homeButton = (kind) =>
  button(t("pages.go_home"), () => go("/"), { icon: "home", kind });

/**
 * A setting's name, with a sentence under it.
 * @param {string} name
 * @param {string} [about]
 * @param {string} [id] names the two parts, as `id-name` and `id-about`
 */
export const caption = (name, about, id) => html`
  <span class="caption">
    <b id=${id && `${id}-name`}>${name}</b>
    ${about && html`<span class="soft" id=${id && `${id}-about`}>${about}</span>`}
  </span>`;

/**
 * A row with an on and off switch.
 * @param {{key: string, name: string, about?: string, on: boolean, icon?: Icon, locked?: boolean}} row
 * @param {(on: boolean) => unknown} change
 */
export const toggle = ({ key, name, about, on, icon: picture, locked }, change) => html`
  <label class="setting" key=${key}>
    ${picture && icon(picture)}${caption(name, about, key)}
    <input type="checkbox" role="switch" class="switch" checked=${on} disabled=${locked}
      aria-labelledby="${key}-name" aria-describedby=${about && `${key}-about`}
      onChange=${(/** @type {any} */ { target }) => attempt(() => change(target.checked))} />
  </label>`;

/**
 * A few options side by side, of which one is chosen.
 * @template Value
 * @param {string} name
 * @param {Value[]} values
 * @param {(value: Value) => Markup} label
 * @param {Value} chosen
 * @param {(value: Value) => unknown} choose
 */
export function segmented(name, values, label, chosen, choose) {
  const option = (/** @type {Value} */ value) => html`
    <button type="button" aria-pressed=${value === chosen}
      onClick=${() => attempt(() => choose(value))}>${label(value)}</button>`;
  return html`<div class="segmented" role="group" aria-label=${name}>${values.map(option)}</div>`;
}

export function languagePicker() {
  const option = (/** @type {string[]} */ [tag, name]) =>
    html`<option value=${tag} lang=${tag} selected=${tag === language()}>${name}</option>`;
  const choose = (/** @type {any} */ { target }) => attempt(() => setLanguage(target.value));
  return html`
    <label class="language">
      ${icon("globe")}
      <select aria-label=${t("pages.language")} onChange=${choose}>
        ${Object.entries(LANGUAGES).map(option)}
      </select>
    </label>`;
}

/**
 * Ask before doing what cannot be undone.
 * @param {{title: string, text: string, verb: string}} question
 * @param {() => unknown} action
 */
export function confirm({ title, text, verb }, action) {
  openSheet((close) => {
    // What has been sent cannot be called back, so Cancel must not stay on offer.
    const agree = () => {
      close();
      return action();
    };
    const body = html`
      <p class="soft">${text}</p>
      <div class="pair">
        ${button(t("pages.cancel"), close)}${button(verb, agree, { kind: "danger" })}
      </div>`;
    return { title, body };
  });
}

/** A few cards held out, for decoration. @param {string[]} cards */
export function fan(cards) {
  const middle = (cards.length - 1) / 2;
  const held = cards.map(
    (card, place) => html`<span style=${{ "--place": place - middle }}>${cardFace(card)}</span>`,
  );
  return html`<div class="flourish" aria-hidden="true">${held}</div>`;
}

/** A component whose code is fetched when it is first drawn: null until then. @param {() => Promise<unknown>} load */
export function useComponent(load) {
  const [Loaded, setLoaded] = useState(/** @type {unknown} */ (null));
  useLayoutEffect(() => void attempt(() => load().then((loaded) => setLoaded(() => loaded))), []);
  return Loaded;
}
