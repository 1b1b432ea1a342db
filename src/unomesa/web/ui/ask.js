// Asking for one word: a name or a code.

import { avatar } from "../art/avatar.js";
import { UserError } from "../session/api.js";
import { t } from "../session/i18n.js";
import { once } from "./controls.js";
import { fill, h } from "./dom.js";
import { sheet } from "./ui.js";

/**
 * @typedef {object} Question
 * @property {"name" | "code" | "title"} kind
 * @property {string} label
 * @property {string} verb
 * @property {string} [value]
 */

const FIELDS = {
  name: { autocomplete: "nickname", autocapitalize: "words" },
  code: { autocomplete: "off", inputmode: "numeric", class: "digits" },
  title: { autocomplete: "off" },
};

/**
 * One field and its button. The server judges the answer, and its refusal is shown under it.
 * @param {Question} question
 * @param {(answer: string) => unknown} accept
 */
export function question({ kind, label, verb, value = "" }, accept) {
  const face = h("span", { class: "face" });
  const fault = h("p", { class: "fault", role: "alert" });
  const field = h("input", {
    ...FIELDS[kind],
    value,

    spellcheck: "false",
    enterkeyhint: "go",
    on: { input: typed },
  });
  function typed() {
    fill(fault);
    if (kind === "name") fill(face, avatar({ name: field.value.trim() }));
  }
  async function submit() {
    const answer = field.value.trim();
    try {
      if (!answer) throw new UserError({ code: "empty", message: t(`pages.ask.${kind}_missing`) });
      await accept(answer);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      fill(fault, error.message);
      field.focus();
    }
  }
  typed();
  return h(
    "form",
    { class: "question", "data-key": label, "data-keep": true, on: { submit: once(submit) } },
    h("div", { class: "row" }, face, h("label", null, h("span", { class: "soft" }, label), field)),
    fault,
    h("button", { class: "button primary big" }, verb),
  );
}

/**
 * The same in a sheet, which closes once the answer is accepted.
 * @param {Question & {title: string, about?: string}} asked
 * @param {(answer: string) => unknown} accept
 */
export function ask(asked, accept) {
  const form = question(asked, async (answer) => {
    await accept(answer);
    close();
  });
  const about = asked.about && h("p", { class: "soft" }, asked.about);
  const { close } = sheet({ title: asked.title, kind: "asking", body: [about, form] });
}

/**
 * The digits of a code, however it was typed or pasted: "482 913", "482-913" or a whole link.
 * @param {string} typed
 */
export function digitsOf(typed) {
  const text = typed.normalize("NFKC");
  const digits = (text.match(/\/tv?\/([\d-]+)/)?.[1] ?? text).replace(/[\s.\p{Pd}\p{Cf}]/gu, "");
  if (/^\d+$/.test(digits)) return digits;
  throw new UserError({ code: "bad_code", message: t("pages.ask.code_digits") });
}
