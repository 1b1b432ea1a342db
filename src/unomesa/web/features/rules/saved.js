// A family's own rule sets: kept on this device by name, and passed on as a link or a file.

import { api, UserError } from "../../session/api.js";
import { backUp } from "../../session/backup.js";
import { t } from "../../session/i18n.js";
import { linkTo } from "../../session/links.js";
import { recall, remember } from "../../session/storage.js";
import { ask } from "../../ui/ask.js";
import { button } from "../../ui/controls.js";
import { download, share } from "../../ui/files.js";
import { html } from "../../ui/html.js";
import { toast } from "../../ui/notices.js";

/** @import { RuleSet } from "../../session/wire.js" */
/** @typedef {Pick<RuleSet, "name" | "rules">} NamedRules */

const MAX_FILE_KB = 16;

export const savedRules = () => recall("rules", /** @type {NamedRules[]} */ ([]));

/** @param {string | null} name */
export const forgetRules = (name) => store(allBut(name));

/** @param {string | null} name */
const allBut = (name) => savedRules().filter((saved) => saved.name !== name);

/** @param {NamedRules[]} sets */
function store(sets) {
  remember("rules", sets);
  backUp("rules", sets);
}

/**
 * The server's reading of some rules.
 * @param {{name?: string | null} & (Pick<RuleSet, "rules"> | {toml: string})} source
 * @returns {Promise<RuleSet>}
 */
export const describe = ({ name, ...source }) =>
  api("/rules", { body: { ...source, name: name || undefined } }).then(withPreset);

/**
 * With `preset` among their switches, rules remember what they were built from wherever they go.
 * @type {<Set extends Pick<RuleSet, "preset" | "rules">>(set: Set) => Set}
 */
export const withPreset = (set) => ({ ...set, rules: { ...set.rules, preset: set.preset } });

/**
 * Buttons to save, link to and download a rule set.
 * @param {() => Promise<NamedRules>} current
 * @param {(name: string | null) => unknown} [named] called once it is saved under a name
 */
export function keeping(current, named) {
  const described = () => current().then(({ name, rules }) => describe({ name, rules }));
  async function save() {
    const chosen = await current();
    const [title, about] = [t("pages.rules.save_title"), t("pages.rules.save_about")];
    const [label, verb, value] = [t("pages.rules.name"), t("pages.save"), chosen.name ?? ""];
    ask({ kind: "title", title, about, label, verb, value }, async (typed) => {
      const { name, rules } = await describe({ name: typed, rules: chosen.rules });
      store([{ name, rules }, ...allBut(name)]);
      await named?.(name);
      toast(t("pages.rules.saved", { name: name ?? "" }));
    });
  }
  async function link() {
    const { link: page } = await linkTo("/rules");
    await share(`${page}#${fragmentOf(await described())}`);
  }
  async function file() {
    const { name, page, toml } = await described();
    download(`${name ?? page.title}.toml`, toml);
  }
  return html`
    <div class="tiles">
      ${button(t("pages.save"), save, { icon: "star", kind: "tile" })}
      ${button(t("pages.invite.copy"), link, { icon: "link", kind: "tile" })}
      ${button(t("pages.rules.download"), file, { icon: "download", kind: "tile" })}
    </div>`;
}

/** A link holds the rules themselves, so it outlives the table. @param {RuleSet} ruleSet */
export function fragmentOf({ name, preset, changes }) {
  const fields = Object.entries({ ...(name ? { name } : {}), preset, ...changes });
  return new URLSearchParams(fields.map(([key, value]) => [key, String(value)])).toString();
}

/** @param {string} fragment */
export function fromFragment(fragment) {
  const { name, ...switches } = Object.fromEntries(new URLSearchParams(fragment));
  const settings = Object.entries(switches).map(([key, text]) => [
    key,
    /^(true|false|0|[1-9]\d{0,8})$/.test(text) ? JSON.parse(text) : text,
  ]);
  return describe({ name, rules: Object.fromEntries(settings) });
}

/** @param {File} file */
export async function readRulesFile(file) {
  if (file.size > MAX_FILE_KB * 1024) {
    throw new UserError({
      code: "too_big",
      message: t("pages.rules.too_big", { size: MAX_FILE_KB }),
    });
  }
  const ruleSet = await describe({ toml: decode(new Uint8Array(await file.arrayBuffer())) });
  return { ...ruleSet, name: ruleSet.name ?? file.name.replace(/(\.toml|\.txt)+$/i, "") };
}

/** Text as any editor saves it: UTF-8, UTF-16 or Windows' own. @param {Uint8Array} bytes */
function decode(bytes) {
  const [first, second] = bytes;
  if (first === 0xff || second === 0) return new TextDecoder("utf-16le").decode(bytes);
  if (first === 0xfe || first === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
