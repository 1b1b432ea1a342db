// The page that a rules link opens: read them, change them, keep them, or play by them.

import { editor, ourRules } from "../../features/rules/editor.js";
import { loadRuleOptions } from "../../features/rules/options.js";
import { printButton, rulings } from "../../features/rules/rulings.js";
import { describe, fragmentOf, fromFragment } from "../../features/rules/saved.js";
import { addressOf, visiting } from "../../session/address.js";
import { UserError } from "../../session/api.js";
import { t } from "../../session/i18n.js";
import { prefs } from "../../session/prefs.js";
import { attempt, button, homeButton, languagePicker } from "../../ui/controls.js";
import { html, useLayoutEffect } from "../../ui/html.js";
import { openSheet, setAddress } from "../../ui/navigation.js";
import { openTable } from "./home.js";

/** @param {URL} url @returns {Promise<import("../../ui/navigation.js").Page>} */
export async function rulesPage(url) {
  await loadRuleOptions();
  let fault = "";
  let ruleSet = await fromFragment(url.hash.slice(1)).catch((error) => {
    if (!(error instanceof UserError)) throw error;
    fault = t("pages.rules.bad_link", { reason: error.message });
    return fromFragment("");
  });

  let changing = Promise.resolve();
  let showing = true;
  const current = () => ruleSet;
  /** @type {import("../../features/rules/editor.js").Editable["change"]} */
  function change(edit) {
    const next = async () => {
      const { name, rules } = edit(ruleSet);
      ruleSet = await describe({ name, rules });
      fault = "";
      if (showing) setAddress(addressOf(`/rules#${fragmentOf(ruleSet)}`));
    };
    changing = changing.then(next, next);
    return changing;
  }
  const translate = () => attempt(() => loadRuleOptions().then(() => change((same) => same)));
  const title = () => t("pages.rules.change");
  const edit = () =>
    openSheet(() => ({ title: title(), kind: "broad", body: editor({ current, change }) }));

  function view() {
    useLayoutEffect(() => {
      const stop = prefs.watch("language", translate);
      return () => {
        showing = false;
        stop();
      };
    }, []);
    const play = () => openTable(ruleSet);
    return html`
      <div class="page reading">
        <header class="top-bar">
          ${homeButton("round quiet")}<p>${t("pages.rules.ours")}</p>${languagePicker()}
        </header>
        <div class="panel stack">
          ${fault && html`<p class="fault" role="alert">${fault}</p>`}
          <h1>${ruleSet.name ?? ruleSet.page.title}</h1>
          <div class="pair">${button(title(), edit, { icon: "sliders" })}${printButton(ruleSet)}</div>
          ${ourRules({ current, change })}
          ${rulings(ruleSet.page, "h2")}
        </div>
        <footer class="next-step">
          ${!visiting && button(t("pages.rules.play"), play, { icon: "play", kind: "primary big" })}
        </footer>
      </div>`;
  }
  return { view };
}
