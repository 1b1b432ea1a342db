// Asking for one word: a name or a code.

import { avatar } from "../art/avatar.js";
import { UserError } from "../session/api.js";
import { t } from "../session/i18n.js";
import { once } from "./controls.js";
import { html, useRef, useState } from "./html.js";
import { openSheet } from "./navigation.js";

/**
 * @typedef {{kind: "name" | "code" | "title", label: string, verb: string, value?: string}} Asked
 * @typedef {(answer: string) => unknown} Accept
 */

const FIELDS = {
  name: { autocomplete: "nickname", autocapitalize: "words" },
  code: { autocomplete: "off", inputmode: "numeric", class: "digits" },
  title: { autocomplete: "off" },
};

/** @param {Asked & {accept: Accept}} props */
function Question({ kind, label, verb, value = "", accept }) {
  const [typed, setTyped] = useState(value);
  const [fault, setFault] = useState("");
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const answer = typed.trim();
  function type() {
    setTyped(field.current?.value ?? "");
    setFault("");
  }
  async function submit() {
    try {
      if (!answer) throw new UserError({ code: "empty", message: t(`pages.ask.${kind}_missing`) });
      await accept(answer);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      setFault(error.message);
      field.current?.focus();
    }
  }
  return html`
    <form class="question" onSubmit=${once(submit)}>
      <div class="row">
        <span class="face">${kind === "name" && avatar({ name: answer })}</span>
        <label>
          <span class="soft">${label}</span>
          <input ref=${field} ...${FIELDS[kind]} value=${typed} spellcheck=${false}
            enterkeyhint="go" onInput=${type} />
        </label>
      </div>
      <p class="fault" role="alert">${fault}</p>
      <button class="button primary big">${verb}</button>
    </form>`;
}

/**
 * One field and its button. The server judges the answer, and its refusal is shown under it.
 * @param {Asked} asked
 * @param {Accept} accept
 */
export const question = (asked, accept) => html`<${Question} ...${asked} accept=${accept} />`;

/**
 * The same in a sheet, which closes once the answer is accepted.
 * @param {Asked & {title: string, about?: string, before?: import("./html.js").Markup}} asked
 * @param {Accept} accept
 */
export function ask({ title, about, before, ...asked }, accept) {
  openSheet((close) => {
    const form = question(asked, async (answer) => {
      await accept(answer);
      close();
    });
    return {
      title,
      kind: "asking",
      body: [about && html`<p class="soft">${about}</p>`, before, form],
    };
  }, true);
}

/**
 * The digits of a code, however it was typed or pasted: "482 913", "482-913" or a whole link.
 * A link with a seat code gives the table's code and then the seat's.
 * @param {string} typed
 */
export function digitsOf(typed) {
  const text = typed.normalize("NFKC");
  const link = text.match(/\/tv?\/([\d-]+)(?:.*#claim=(\d+))?/);
  const digits = (link?.slice(1).join("") ?? text).replace(/[\s.\p{Pd}\p{Cf}]/gu, "");
  if (/^\d+$/.test(digits)) return digits;
  throw new UserError({ code: "bad_code", message: t("pages.ask.code_digits") });
}

export const SEAT_CODE_DIGITS = 8;
