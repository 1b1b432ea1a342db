// Choosing a box and a preset, and saying how some rules differ from theirs.

import { lid } from "../../art/boxes.js";
import { t } from "../../session/i18n.js";
import { attempt, caption, confirm, segmented } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { ruleOptions } from "./options.js";

/** @import { RuleSet, State } from "../../session/wire.js" */
/** @typedef {Pick<RuleSet, "preset" | "rules">} Choice every switch, and the preset behind them */
/** @typedef {(preset: string) => unknown} Choose */

/** @param {string} name */
const presetNamed = (name) =>
  ruleOptions().presets.find(({ preset }) => preset === name) ?? ruleOptions().presets[0];

/** The switches that differ from the preset. A match's length is asked apart. @param {Choice} choice */
const changedSwitches = ({ preset, rules }) =>
  ruleOptions()
    .sections.flatMap(({ switches }) => switches)
    .filter(({ switch: name }) => name !== "rounds")
    .filter(({ switch: name }) => rules[name] !== presetNamed(preset).switches[name]);

/** "Family", or "Family with 2 changes". @param {Choice} choice */
export function rulesTitle(choice) {
  const [preset, count] = [presetNamed(choice.preset).label, changedSwitches(choice).length];
  return count ? t("pages.rules.changed", { preset, count }) : preset;
}

/** @param {unknown} edition */
const presetsOf = (edition) =>
  ruleOptions().presets.flatMap(({ preset, switches }) =>
    switches.edition === edition ? preset : [],
  );

const editions = () =>
  ruleOptions()
    .sections.flatMap(({ switches }) => switches)
    .find((one) => one.switch === "edition")?.values ?? [];

/** The box's name and its sentence. @param {Choice} choice */
export const boxOf = ({ rules }) => editions().find(({ value }) => value === rules.edition);

/** Take up a preset, after asking if changes would be lost. @param {Choice} choice @param {string} preset @param {Choose} choose */
function startFrom(choice, preset, choose) {
  const count = changedSwitches(choice).length;
  if (!count) return preset === choice.preset || choose(preset);
  const title = t("pages.rules.restart_title", { preset: presetNamed(preset).label });
  const text = t("pages.rules.restart_about", { count });
  confirm({ title, text, verb: t("pages.rules.restart") }, () => choose(preset));
}

/** The box in use; with `choose`, the others too. @param {Choice} choice @param {Choose | false} [choose] */
export function boxPicker(choice, choose) {
  const shelf = editions().map(({ value, label, text }) => {
    const [[preset], chosen] = [presetsOf(value), value === choice.rules.edition];
    const cover = [lid(String(value)), caption(label, text)];
    if (!choose) return chosen && html`<div>${cover}</div>`;
    const open = () => attempt(() => chosen || startFrom(choice, preset, choose));
    return (
      preset && html`<button type="button" aria-pressed=${chosen} onClick=${open}>${cover}</button>`
    );
  });
  return html`<div class="boxes" role="group" aria-label=${t("pages.rules.boxes")}>${shelf}</div>`;
}

/**
 * The preset in a sentence and the changes to it; with `choose`, its box's other presets too.
 * @param {Choice} choice
 * @param {Choose | false} [choose]
 */
export function presetPicker(choice, choose) {
  const changes = changedSwitches(choice).map(({ switch: name, label, values }) => {
    const value = choice.rules[name];
    const words = values?.find((option) => option.value === value)?.label ?? value;
    return html`<li class="chip">${value === true ? label : `${label}: ${words}`}</li>`;
  });
  const names = presetsOf(presetNamed(choice.preset).switches.edition);
  const label = (/** @type {string} */ name) => presetNamed(name).label;
  const pick = (/** @type {string} */ name) => choose && startFrom(choice, name, choose);
  return html`
    ${choose && names.length > 1 && segmented(t("pages.rules.presets"), names, label, choice.preset, pick)}
    <p>${presetNamed(choice.preset).text}</p>
    ${changes.length > 0 && html`<ul class="changes">${changes}</ul>`}`;
}

/**
 * Have the match end after so many rounds, or with 0 at the target.
 * @param {import("../../session/session.js").Session} session
 * @param {number} rounds
 * @param {{real_cards?: boolean}} [also]
 */
export const setLength = (session, rounds, also) =>
  session.amend(({ rules, preset, rules_name }) => ({
    type: "configure",
    rules: { ...rules, preset, rounds },
    rules_name,
    ...also,
  }));

/** How long a match is, in rounds or points. @param {State} state @param {number} [rounds] */
export function goalOf({ rules }, rounds = Number(rules.rounds)) {
  const target = Number(rules.target);
  if (target && !rounds) return t("pages.length.whole", { target });
  return t("pages.length.rounds", { count: target ? rounds : 1 });
}
