// Choosing rules: a preset, a saved set or a file, and then any single switch.

import { t } from "../../session/i18n.js";
import { attempt, button, caption, confirm, segmented, toggle } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { guide, presetPicker } from "./options.js";
import { forgetRules, keeping, openRulesFile, savedRules } from "./saved.js";

/** @import { Rules, Setting, Switch } from "../../session/protocol.js" */
/** @import { Named } from "./saved.js" */

/**
 * @typedef {object} Draft Rules being chosen, for a table or for later.
 * @property {() => Named & {preset: string}} current
 * @property {(change: (before: Named) => Named) => unknown} change
 */

/** @param {import("../../session/session.js").Session} session */
export function editTableRules(session) {
  /** @type {Draft} */
  const draft = {
    current: () => ({ ...session.state, name: session.state.rules_name }),
    change: (change) =>
      session.amend(() => {
        const { name, rules } = change(draft.current());
        return { type: "configure", rules, rules_name: name };
      }),
  };
  session.sheet(
    "pages.rules.change",
    (close) => {
      const { status, problem } = session.state;
      if (status !== "lobby" || !session.can("configure")) return null;
      // A table that is only short of players is no fault of the rules.
      const fault = session.state.seats.length > 1 && problem?.message;
      const done = h(
        "div",
        { class: "sheet-foot" },
        h("p", { class: [fault && "callout"], role: "status" }, fault),
        button(t("pages.done"), close, { icon: "check", kind: "primary" }),
      );
      return [...editor(draft), done];
    },
    "broad footed",
  );
}

/** @param {Draft} draft */
export function editor(draft) {
  const chosen = draft.current();
  const { sections } = guide();
  /** @param {Named} next */
  const replace = ({ name, rules }) => draft.change(() => ({ name, rules }));
  /** @param {Rules} switches */
  const set = (switches) =>
    draft.change(({ rules }) => ({ name: null, rules: { ...rules, ...switches } }));
  return [
    h(
      "div",
      { class: "stack" },
      presetPicker(chosen, (preset) => replace({ name: null, rules: { preset } })),
    ),
    h(
      "section",
      { class: "stack" },
      h("h3", null, t("pages.rules.ours")),
      h(
        "ul",
        { class: "saved-rules" },
        savedRules().map((saved) => shelved(saved, chosen, replace)),
        h(
          "li",
          null,
          button(t("pages.rules.open"), () => openRulesFile(replace), {
            icon: "upload",
            kind: "small",
          }),
        ),
      ),
      keeping(draft.current, (name) => draft.change(({ rules }) => ({ name, rules }))),
    ),
    // House rules come first: they are what most families come here for.
    ...[...sections.slice(-1), ...sections.slice(0, -1)].map(({ title, switches }) =>
      h(
        "section",
        null,
        h("h3", null, title),
        switches.map((one) =>
          control(one, chosen.rules[one.switch], (value) => set({ [one.switch]: value })),
        ),
      ),
    ),
  ];
}

/**
 * @param {Named} saved
 * @param {Named} chosen
 * @param {(rules: Named) => unknown} replace
 */
function shelved(saved, chosen, replace) {
  const name = saved.name ?? "";
  const title = t("pages.rules.delete_title", { name });
  const remove = () =>
    confirm({ title, text: t("pages.rules.delete_about"), verb: t("pages.rules.delete") }, () => {
      forgetRules(name);
      return replace(chosen);
    });
  const on = { click: () => attempt(() => replace(saved)) };
  return h(
    "li",
    { "data-key": name },
    h(
      "button",
      {
        class: ["button small", name === chosen.name && "primary"],
        "aria-pressed": name === chosen.name,
        on,
      },
      name,
    ),
    button(title, remove, { icon: "trash", kind: "round quiet" }),
  );
}

/**
 * @param {Switch} guided
 * @param {Setting} value
 * @param {(value: Setting) => unknown} set
 */
function control(guided, value, set) {
  const { switch: key, label, values } = guided;
  if (typeof value === "boolean") {
    // The sentence says what the switch does when it is on, so that one can tell before trying.
    const about = values?.find((option) => option.value === true)?.text;
    return toggle({ key, name: label, about, on: value }, set);
  }
  const about = values?.find((option) => option.value === value)?.text ?? guided.text;
  const options = values?.map(
    (option) => /** @type {[Setting, string]} */ ([option.value, option.label]),
  );
  return h(
    "div",
    { class: "setting wraps", "data-key": key },
    caption(label, about),
    options ? segmented(label, options, value, set) : stepper(guided, Number(value), set),
  );
}

/**
 * @param {Switch} guided
 * @param {number} value
 * @param {(value: number) => unknown} set
 */
function stepper({ label, min = 0, max = 0 }, value, set) {
  const step = max > 100 ? 50 : 1;
  const within = (/** @type {number} */ wanted) => Math.max(min, Math.min(max, Math.round(wanted)));
  /** @param {{target: HTMLInputElement}} event */
  function typed({ target }) {
    const wanted = Number.isNaN(target.valueAsNumber) ? value : within(target.valueAsNumber);
    target.value = String(wanted);
    attempt(() => set(wanted));
  }
  return h(
    "div",
    { class: "stepper" },
    button(t("pages.rules.less", { label }), () => set(within(value - step)), {
      icon: "minus",
      kind: "round",
      off: value <= min,
    }),
    h("input", {
      type: "number",
      inputmode: "numeric",
      min,
      max,
      value,
      "aria-label": label,
      on: { change: typed },
    }),
    button(t("pages.rules.more", { label }), () => set(within(value + step)), {
      icon: "plus",
      kind: "round",
      off: value >= max,
    }),
  );
}
