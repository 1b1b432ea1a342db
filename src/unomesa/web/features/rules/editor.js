// Choosing rules: a preset, a saved set or a file, and then any single switch.

import { t } from "../../session/i18n.js";
import { attempt, button, caption, confirm, once, segmented, toggle } from "../../ui/controls.js";
import { classes, html, useLayoutEffect, useRef, useState } from "../../ui/html.js";
import { openSheet } from "../../ui/navigation.js";
import { ruleOptions } from "./options.js";
import { boxPicker, presetPicker } from "./picker.js";
import { describe, forgetRules, keeping, readRulesFile, savedRules, withPreset } from "./saved.js";

/** @import { Switch } from "../../session/wire.js" */
/** @import { NamedRules } from "./saved.js" */
/**
 * @typedef {NamedRules["rules"][string]} SwitchValue
 * @typedef {object} Editable Rules being chosen, for a table or for later.
 * @property {() => NamedRules & {preset: string}} current
 * @property {(change: (before: NamedRules) => NamedRules) => Promise<unknown>} change
 */

const COMMONEST = ["stacking", "draw_until_playable", "seven_zero", "jump_in", "multi_play"];

/** @param {import("../../session/session.js").Session} session */
export function editTableRules(session) {
  /** @type {Editable} */
  const editable = {
    current: () => withPreset({ ...session.state, name: session.state.rules_name }),
    change: (change) =>
      session.amend(() => {
        const { name, rules } = change(editable.current());
        return { type: "configure", rules, rules_name: name };
      }),
  };
  openSheet((close) => {
    const warning = useWarning(session.state?.rules);
    if (!session.can("configure") || session.state.status !== "lobby") return null;
    // A table that is only short of players is no fault of the rules.
    const fault = (session.state.seats.length > 1 && session.state.problem?.message) || warning;
    const body = html`
      ${editor(editable)}
      <div class="sheet-foot">
        <p class=${classes(fault && "callout")} role="status">${fault}</p>
        ${button(t("pages.done"), close, { icon: "check", kind: "primary" })}
      </div>`;
    return { title: t("pages.rules.change"), kind: "broad footed", body };
  });
}

/** What the server says of rules that are allowed but unwise. @param {NamedRules["rules"]} [rules] */
function useWarning(rules) {
  const [warning, setWarning] = useState(/** @type {string | null} */ (null));
  useLayoutEffect(() => {
    let wanted = true;
    setWarning(null);
    if (rules) {
      attempt(() => describe({ rules }).then(({ warning }) => wanted && setWarning(warning)));
    }
    return () => {
      wanted = false;
    };
  }, [JSON.stringify(rules)]);
  return warning;
}

/** @param {Editable} editable */
export function editor({ current, change }) {
  const chosen = current();
  const { sections } = ruleOptions();
  /** @param {Switch} one */
  const row = (one) =>
    control(one, chosen.rules[one.switch], (value) =>
      change(({ rules }) => ({ name: null, rules: { ...rules, [one.switch]: value } })),
    );
  const all = sections.flatMap(({ switches }) => switches);
  const commonest = COMMONEST.flatMap((name) => all.filter((one) => one.switch === name));
  // The other house rules come next: they are what most families come here for.
  const groups = [
    { title: t("pages.rules.commonest"), switches: commonest },
    ...[...sections.slice(-1), ...sections.slice(0, -1)].map(({ title, switches }) => ({
      title,
      switches: switches.filter((one) => !commonest.includes(one)),
    })),
  ].map(({ title, switches }) => html`<section><h3>${title}</h3>${switches.map(row)}</section>`);
  const restart = (/** @type {string} */ preset) =>
    change(({ rules }) => ({ name: null, rules: { preset, rounds: rules.rounds } }));
  return html`
    ${groups}
    <section class="stack">
      <h3>${t("pages.rules.presets")}</h3>
      ${boxPicker(chosen, restart)}${presetPicker(chosen, restart)}
    </section>
    <section class="stack">
      <h3>${t("pages.rules.ours")}</h3>
      ${ourRules({ current, change })}
    </section>`;
}

/** The sets saved on this device, and the ways to open and keep one. @param {Editable} editable */
export function ourRules({ current, change }) {
  const chosen = current();
  /** @param {NamedRules} next */
  const replace = ({ name, rules }) => change(() => ({ name, rules }));
  const inUse = (/** @type {NamedRules} */ { name, rules }) =>
    name === chosen.name && Object.keys(rules).every((key) => rules[key] === chosen.rules[key]);
  // An empty change queues behind any that is still on its way.
  const settled = () => change((same) => same).then(current);
  const open = async () =>
    (await import("../files.js")).openFile("rules", {
      rules: async (file) => replace(await readRulesFile(file)),
    });
  return html`
    <ul class="saved-rules">
      ${savedRules().map((saved) => savedSet(saved, inUse(saved), replace))}
      <li>${button(t("pages.rules.open"), open, { icon: "upload", kind: "small" })}</li>
    </ul>
    ${keeping(settled, (name) => change(({ rules }) => ({ name, rules })))}`;
}

/** @param {NamedRules} saved @param {boolean} chosen @param {(rules: NamedRules) => unknown} use */
function savedSet(saved, chosen, use) {
  const name = saved.name ?? "";
  const title = t("pages.rules.delete_title", { name });
  const [text, verb] = [t("pages.rules.delete_about"), t("pages.rules.delete")];
  const remove = () => confirm({ title, text, verb }, () => forgetRules(name));
  return html`
    <li key=${name}>
      <button class=${classes("button small", chosen && "primary")} aria-pressed=${chosen}
        onClick=${once(() => use(saved))}>${name}</button>
      ${button(title, remove, { icon: "trash", kind: "round quiet" })}
    </li>`;
}

/** @param {Switch} one @param {SwitchValue} value @param {(value: SwitchValue) => unknown} set */
function control({ switch: key, label, values, text, min, max, off }, value, set) {
  const option = (/** @type {SwitchValue} */ wanted) => values?.find((one) => one.value === wanted);
  if (typeof value === "boolean") {
    // The sentence says what the switch does when it is on, so that one can tell before trying.
    return toggle({ key, name: label, about: option(true)?.text, on: value }, set);
  }
  const settings = values?.map((one) => one.value);
  const chooser = settings
    ? segmented(label, settings, (one) => option(one)?.label, value, set)
    : html`<${Stepper} ...${{ label, min, max, off, value, set }} />`;
  const about = option(value)?.text ?? text;
  return html`<div class="setting wraps" key=${key}>${caption(label, about)}${chooser}</div>`;
}

/**
 * `off`, if there is one, is a value below `min` that turns the rule off.
 * @param {{label: string, min: number, max: number, off?: number, value: number,
 *   set: (to: number) => unknown}} props
 */
function Stepper({ label, min, max, off, value, set }) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const show = (/** @type {number} */ number) => {
    if (field.current) field.current.valueAsNumber = number;
  };
  /** @param {number} wanted */
  const within = (wanted, by = 0) =>
    off !== undefined && wanted < min && (by < 0 || wanted <= off)
      ? off
      : Math.max(min, Math.min(max, Math.round(wanted)));
  const sending = useRef(0);
  // A new state must not overwrite a number that is being typed or sent.
  useLayoutEffect(() => {
    if (!sending.current && document.activeElement !== field.current) show(value);
  });
  /** Count from the number on show. @param {number} by */
  function move(by) {
    const number = field.current?.valueAsNumber ?? Number.NaN;
    const wanted = within((Number.isNaN(number) ? value : number) + by, by);
    show(wanted);
    sending.current++;
    attempt(() => Promise.resolve(set(wanted)).finally(() => sending.current--));
  }
  const step = max > 100 ? 50 : 1;
  /** @param {"less" | "more"} way @param {"minus" | "plus"} icon @param {number} by */
  const nudge = (way, icon, by) =>
    button(t(`pages.rules.${way}`, { label }), () => move(by), {
      icon,
      kind: "round",
      off: within(value + by, by) === value,
    });
  return html`
    <div class="stepper" data-repeats>
      ${nudge("less", "minus", -step)}
      <input ref=${field} type="number" inputmode="numeric" min=${off ?? min} max=${max}
        aria-label=${label} onChange=${() => move(0)} />
      ${nudge("more", "plus", step)}
    </div>`;
}
