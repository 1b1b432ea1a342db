// The page that a rules link opens: read them, change them, keep them, or play by them.

import { Refused } from "../../core/api.js";
import { h, patch } from "../../core/dom.js";
import { t } from "../../core/i18n.js";
import { prefs } from "../../core/prefs.js";
import { sheet } from "../../core/ui.js";
import { attempt, button, languagePicker } from "../controls.js";
import { openTable } from "../home.js";
import { go } from "../router.js";
import { Screen } from "../screen.js";
import { editor } from "./editor.js";
import { loadGuide } from "./guide.js";
import { rulesPage } from "./page.js";
import { describe, fragmentOf, fromFragment, keeping } from "./saved.js";

/** @import { RuleSet } from "../../core/protocol.js" */
/** @import { Draft } from "./editor.js" */

export async function prepareRules() {
  await loadGuide();
  try {
    const ruleSet = await fromFragment(location.hash.slice(1));
    return () => new SharedRules(ruleSet, "");
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const fault = t("shell.rules.bad_link", { reason: error.message });
    const usual = await fromFragment("");
    return () => new SharedRules(usual, fault);
  }
}

class SharedRules extends Screen {
  /** @type {Promise<unknown>} */
  #changing = Promise.resolve();
  /** @type {HTMLElement | null} */
  #editing = null;
  /** @type {Draft} */
  #draft = {
    current: () => this.ruleSet,
    change: (change) => {
      const next = async () => {
        const { name, rules } = change(this.ruleSet);
        this.ruleSet = await describe({ name, rules });
        this.fault = "";
        history.replaceState(null, "", `#${fragmentOf(this.ruleSet)}`);
      };
      this.#changing = this.#changing.then(next, next);
      return this.#changing.finally(() => this.draw());
    },
  };

  /**
   * @param {RuleSet} ruleSet
   * @param {string} fault why the link could not be read, if so
   */
  constructor(ruleSet, fault) {
    super();
    this.ruleSet = ruleSet;
    this.fault = fault;
  }

  connectedCallback() {
    const translate = () => loadGuide().then(() => this.#draft.change((same) => same));
    this.cleanups.push(prefs.watch("language", () => attempt(translate)));
    super.connectedCallback();
  }

  draw() {
    super.draw();
    if (this.#editing) patch(this.#editing, editor(this.#draft));
  }

  #edit() {
    this.#editing = sheet({
      title: t("shell.rules.change"),
      body: editor(this.#draft),
      kind: "broad",
    }).content;
  }

  content() {
    const { name, page } = this.ruleSet;
    const named = (/** @type {string | null} */ name) =>
      this.#draft.change(({ rules }) => ({ name, rules }));
    return h(
      "div",
      { class: "page reading" },
      h(
        "header",
        { class: "top-bar" },
        button(t("shell.go_home"), () => go("/"), { icon: "home", kind: "round quiet" }),
        h("p", null, t("shell.rules.ours")),
        languagePicker(),
      ),
      h(
        "div",
        { class: "panel stack" },
        this.fault && h("p", { class: "fault", role: "alert" }, this.fault),
        h("h1", null, name ?? page.title),
        button(t("shell.rules.change"), () => this.#edit(), { icon: "sliders" }),
        keeping(this.#draft.current, named),
        rulesPage(page, "h2"),
      ),
      h(
        "footer",
        { class: "next-step" },
        button(t("shell.rules.play"), () => openTable(this.ruleSet), {
          icon: "play",
          kind: "primary big",
        }),
      ),
    );
  }
}
customElements.define("uno-rules", SharedRules);
