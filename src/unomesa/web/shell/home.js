// The first page: one tap to a first card, and everything else out of its way.

import { logo } from "../art/logo.js";
import { api } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { prefs } from "../core/prefs.js";
import { sheet } from "../core/ui.js";
import { ask, digitsOf } from "./ask.js";
import { button, languagePicker } from "./controls.js";
import { openMyTables, tableButton } from "./my-tables.js";
import { go } from "./router.js";
import { fan, Screen } from "./screen.js";
import { createTable, myTables } from "./tickets.js";

/** @import { Rules } from "../core/protocol.js" */

export class Home extends Screen {
  content() {
    const tables = myTables();
    const unfinished = tables[0]?.status !== "finished" && tables[0];
    return h(
      "div",
      { class: "home" },
      h(
        "header",
        null,
        fan(["B7", "GS", "W", "Y+2", "R1"]),
        h("h1", null, logo()),
        h("p", { class: "soft" }, t("shell.home.tagline")),
      ),
      h(
        "div",
        { class: "ways" },
        button(t("shell.home.play"), playBots, { icon: "play", kind: "primary big" }),
        h(
          "div",
          { class: "pair" },
          button(t("shell.home.open"), () => openTable(), { icon: "people", kind: "tile" }),
          button(t("shell.home.join"), () => askCode("t"), { icon: "key", kind: "tile" }),
        ),
        unfinished && tableButton(unfinished),
        !tables.length &&
          button(t("shell.home.guide"), learn, { icon: "help", kind: "quiet small" }),
      ),
      h(
        "footer",
        null,
        languagePicker(),
        button(t("shell.home.more"), () => this.#more(), { icon: "menu", kind: "quiet small" }),
      ),
    );
  }

  #more() {
    const kind = "tile";
    const tiles = [
      button(t("shell.tables.title"), () => openMyTables(() => this.draw()), {
        icon: "clock",
        kind,
      }),
      button(t("shell.rules.ours"), () => go("/rules"), { icon: "book", kind }),
      button(t("shell.tv.title"), () => askCode("tv"), { icon: "tv", kind }),
      button(t("shell.home.learn"), learn, { icon: "help", kind }),
      button(t("shell.home.record"), openRecord, { icon: "upload", kind }),
    ];
    const small = h("p", { class: "soft fine" }, t("shell.home.unofficial"));
    sheet({ title: t("shell.home.more"), body: [h("div", { class: "tiles" }, tiles), small] });
  }
}
customElements.define("uno-home", Home);

async function playBots() {
  const name = prefs.get("name") || t("shell.home.default_name");
  const { code } = await createTable({ name, bots: ["normal", "normal", "normal"] });
  await go(`/t/${code}`, { deal: true });
}

/** @param {{rules: Rules, name: string | null}} [ruleSet] */
export function openTable(ruleSet) {
  const [title, verb, about] = ["open", "open_verb", "open_about"].map((key) =>
    t(`shell.home.${key}`),
  );
  const label = t("shell.ask.name");
  ask({ kind: "name", title, about, label, verb, value: prefs.get("name") }, async (name) => {
    const { code } = await createTable({ name, rules: ruleSet?.rules });
    prefs.set("name", name);
    await go(`/t/${code}`, { rulesName: ruleSet?.name });
  });
}

/** @param {"t" | "tv"} page */
function askCode(page) {
  const title = t(page === "t" ? "shell.home.join" : "shell.tv.title");
  const about = t(page === "t" ? "shell.home.join_about" : "shell.tv.about");
  const [label, verb] = [t("shell.code"), t("shell.continue")];
  ask({ kind: "code", title, about, label, verb }, async (typed) => {
    const { code } = await api(`/tables/${digitsOf(typed)}`);
    await go(`/${page}/${code}`);
  });
}

const learn = async () => (await import("../night/guide.js")).openGuide({ onDone: playBots });
const openRecord = async () => (await import("../night/replay.js")).openRecordFile();
