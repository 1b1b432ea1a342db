// The page that a rules link opens: read them, change them, keep them, or play by them.

import { editor } from "../features/rules/editor.js";
import { loadGuide } from "../features/rules/options.js";
import { rulesPage } from "../features/rules/page.js";
import { describe, fragmentOf, fromFragment, keeping } from "../features/rules/saved.js";
import { UserError } from "../session/api.js";
import { t } from "../session/i18n.js";
import { prefs } from "../session/prefs.js";
import { attempt, button, languagePicker } from "../ui/controls.js";
import { h, patch } from "../ui/dom.js";
import { go } from "../ui/navigation.js";
import { Screen } from "../ui/screen.js";
import { sheet } from "../ui/ui.js";
import { openTable } from "./home.js";

/** @import { RuleSet } from "../session/protocol.js" */
/** @import { Draft } from "../features/rules/editor.js" */

export async function prepareRules() {
  await loadGuide();
  try {
    const ruleSet = await fromFragment(location.hash.slice(1));
    return () => new SharedRules(ruleSet, "");
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const fault = t("pages.rules.bad_link", { reason: error.message });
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
        history.replaceState(null, "", `${location.pathname}#${fragmentOf(this.ruleSet)}`);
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
      title: t("pages.rules.change"),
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
        button(t("pages.go_home"), () => go("/"), { icon: "home", kind: "round quiet" }),
        h("p", null, t("pages.rules.ours")),
        languagePicker(),
      ),
      h(
        "div",
        { class: "panel stack" },
        this.fault && h("p", { class: "fault", role: "alert" }, this.fault),
        h("h1", null, name ?? page.title),
        button(t("pages.rules.change"), () => this.#edit(), { icon: "sliders" }),
        keeping(this.#draft.current, named),
        rulesPage(page, "h2"),
      ),
      h(
        "footer",
        { class: "next-step" },
        button(t("pages.rules.play"), () => openTable(this.ruleSet), {
          icon: "play",
          kind: "primary big",
        }),
      ),
    );
  }
}
customElements.define("uno-rules", SharedRules);
