// Opening a file, from any button: each of ours is known by how it begins, and goes where it belongs.

import { onDevice } from "../session/address.js";
import { api, UserError } from "../session/api.js";
import { listed, t } from "../session/i18n.js";
import { ownerSecret, recoverSeat, tokensAt } from "../session/tickets.js";
import { attempt, button } from "../ui/controls.js";
import { chooseFile } from "../ui/files.js";
import { html } from "../ui/html.js";
import { go, openSheet } from "../ui/navigation.js";
import { prepare, useLoaded } from "./loading.js";

/** @typedef {"table" | "record" | "rules" | "scores"} Kind */
/** @typedef {Partial<Record<Kind, (file: File) => unknown>>} Uses */

const patience = 3 * 3600_000; // decades of play take minutes, and a small computer far longer

/** @type {Required<Uses>} */
const USUAL = {
  table: openTable,
  record: async (file) => (await import("./replay/replay.js")).openRecord(file),
  async rules(file) {
    const { fragmentOf, readRulesFile } = await import("./rules/saved.js");
    await go(`/rules#${fragmentOf(await readRulesFile(file))}`);
  },
  scores: async (file) => (await import("./standings/past-scores.js")).chooseLeague(file),
};

/**
 * @param {Kind} expected what is tried, and says what is wrong, for a file that is none of ours
 * @param {Uses} [here] what this screen does with a kind, if not the usual
 */
export function openFile(expected, here) {
  chooseFile((file) =>
    attempt(async () => {
      await prepare();
      await { ...USUAL, ...here }[(await kindOf(file)) ?? expected](file);
    }),
  );
}

/** @param {File} file @returns {Promise<Kind | undefined>} */
async function kindOf(file) {
  const bytes = new Uint8Array(await file.slice(0, 4096).arrayBuffer());
  // Its ASCII is enough, and is the same in every encoding once the zeros have gone.
  const head = String.fromCharCode(...bytes.filter((byte) => byte && byte < 128));
  if ((bytes[0] === 0x1f && bytes[1] === 0x8b) || /"unomesa table"/.test(head)) return "table";
  if (/^\s*\{/.test(head)) return "record";
  if (/^\s*(?!sep=)\w+\s*=/m.test(head) || /\.toml$/i.test(file.name)) return "rules";
  if (/\d"?\s*[\t;,]\s*"?\d/.test(head) || /\.(csv|tsv|xlsx?|ods)$/i.test(file.name))
    return "scores";
}

/** @param {File} body */
function openTable(body) {
  if (!onDevice && !ownerSecret()) {
    throw new UserError({ code: "not_owner", message: t("kept.open_by_owner") });
  }
  async function open() {
    const asked = { body, token: ownerSecret(), patience };
    const answer = await api("/owner/import?keep_alive=true", asked);
    if (answer.refused) throw new UserError(answer.refused);
    if (answer.added === undefined) await enter(answer.code);
    return answer;
  }
  openSheet(() => {
    const { value, instead } = useLoaded(open, "", t("kept.opening"));
    return { title: body.name, body: value?.added === undefined ? instead : merged(value) };
  });
}

/** @param {{code: string, added: number, differing: number[]}} answer */
function merged({ code, added, differing }) {
  const numbers = { numbers: listed(differing.map(String)), count: differing.length };
  return html`
    <p role="status">${added ? t("kept.merged", { count: added }) : t("kept.merged_none")}</p>
    ${differing.length > 0 && html`<p class="callout">${t("kept.differing", numbers)}</p>`}
    ${button(t("kept.go"), () => enter(code), { icon: "play", kind: "primary" })}`;
}

/** On a phone of one's own there is no owner to ask for the host's place. @param {string} code */
async function enter(code) {
  const placeless = onDevice && !Object.keys(tokensAt(code)).length;
  await go(placeless ? (await recoverSeat(code)).path : `/t/${code}`);
}
