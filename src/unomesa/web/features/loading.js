// Features are loaded when first asked for, and then wait for the server.

import { cardBack } from "../art/card.js";
import { UserError } from "../session/api.js";
import { loadArea, t } from "../session/i18n.js";
import { button } from "../ui/controls.js";
import { html, loadStyles, useLayoutEffect, useState } from "../ui/html.js";

// Trying again would not help.
const LASTING = [
  "no_record",
  "bad_record",
  "too_large",
  "bad_table_file",
  "table_file_too_big",
  "table_newer",
  "bad_sheet",
  "too_many_people",
  "not_host",
];

/** Load the features' words, and some style sheets. @param {...string} sheets */
export const prepare = (...sheets) =>
  Promise.all([
    loadArea("features", "cards", "kept"),
    loadStyles(...["loading", ...sheets].map((name) => `features/${name}`)),
  ]);

/** A query string, without what is undefined. @param {Record<string, number | undefined>} parts */
export const query = (parts) =>
  Object.entries(parts)
    .flatMap(([name, value]) => (value === undefined ? [] : `${name}=${value}`))
    .join("&");

/**
 * What `load` gives for `subject`. Until then, `instead` shows the wait, or why it failed.
 * @template Value
 * @param {() => Promise<Value>} load
 * @param {unknown} [subject] a change in it loads again
 */
export function useLoaded(load, subject = "", words = t("features.loading")) {
  const [tries, setTries] = useState(0);
  const [last, setLast] = useState(
    /** @type {{asked?: string, value?: Value, error?: UserError}} */ ({}),
  );
  const asked = `${subject} ${tries}`;
  useLayoutEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setLast({ asked, value }),
      (error) => {
        if (!(error instanceof UserError)) throw error;
        if (wanted) setLast({ asked, error });
      },
    );
    return () => {
      wanted = false;
    };
  }, [asked]);
  const { value, error } = last.asked === asked ? last : {};
  const retry = () => setTries(tries + 1);
  const instead = error
    ? html`
      <div class="trouble">
        <p role="alert">${error.message}</p>
        ${!LASTING.includes(error.code) && button(t("features.retry"), retry)}
      </div>`
    : html`<p class="loading" role="status">${cardBack()}${words}</p>`;
  return { value, latest: last.value, error, retry, instead };
}
