// The first page: one tap to a first card, and everything else out of its way.

import { logo } from "../art/logo.js";
import { api } from "../session/api.js";
import { t } from "../session/i18n.js";
import { prefs } from "../session/prefs.js";
import { createTable, myTables } from "../session/tickets.js";
import { ask, digitsOf } from "../ui/ask.js";
import { button, languagePicker } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { go } from "../ui/navigation.js";
import { fan, Screen } from "../ui/screen.js";
import { sheet } from "../ui/ui.js";
import { openMyTables, tableButton } from "./my-tables.js";

/** @import { Rules } from "../session/protocol.js" */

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
        h("p", { class: "soft" }, t("pages.home.tagline")),
      ),
      h(
        "div",
        { class: "ways" },
        button(t("pages.home.play"), playBots, { icon: "play", kind: "primary big" }),
        h(
          "div",
          { class: "pair" },
          button(t("pages.home.open"), () => openTable(), { icon: "people", kind: "tile" }),
          button(t("pages.home.join"), () => askCode("t"), { icon: "key", kind: "tile" }),
        ),
        unfinished && tableButton(unfinished),
        !tables.length &&
          button(t("pages.home.guide"), learn, { icon: "help", kind: "quiet small" }),
      ),
      h(
        "footer",
        null,
        languagePicker(),
        button(t("pages.home.more"), () => this.#more(), { icon: "menu", kind: "quiet small" }),
      ),
    );
  }

  #more() {
    const kind = "tile";
    const tiles = [
      button(t("pages.tables.title"), () => openMyTables(() => this.draw()), {
        icon: "clock",
        kind,
      }),
      button(t("pages.rules.ours"), () => go("/rules"), { icon: "book", kind }),
      button(t("pages.tv.title"), () => askCode("tv"), { icon: "tv", kind }),
      button(t("pages.home.learn"), learn, { icon: "help", kind }),
      button(t("pages.home.record"), openRecord, { icon: "upload", kind }),
    ];
    const small = h("p", { class: "soft fine" }, t("pages.home.unofficial"));
    sheet({ title: t("pages.home.more"), body: [h("div", { class: "tiles" }, tiles), small] });
  }
}
customElements.define("uno-home", Home);

async function playBots() {
  const name = prefs.get("name") || t("pages.home.default_name");
  const { code } = await createTable({ name, bots: ["normal", "normal", "normal"] });
  await go(`/t/${code}`, { deal: true });
}

/** @param {{rules: Rules, name: string | null}} [ruleSet] */
export function openTable(ruleSet) {
  const [title, verb, about] = ["open", "open_verb", "open_about"].map((key) =>
    t(`pages.home.${key}`),
  );
  const label = t("pages.ask.name");
  ask({ kind: "name", title, about, label, verb, value: prefs.get("name") }, async (name) => {
    const { code } = await createTable({ name, rules: ruleSet?.rules });
    prefs.set("name", name);
    await go(`/t/${code}`, { rulesName: ruleSet?.name });
  });
}

/** @param {"t" | "tv"} page */
function askCode(page) {
  const title = t(page === "t" ? "pages.home.join" : "pages.tv.title");
  const about = t(page === "t" ? "pages.home.join_about" : "pages.tv.about");
  const [label, verb] = [t("pages.code"), t("pages.continue")];
  ask({ kind: "code", title, about, label, verb }, async (typed) => {
    const { code } = await api(`/tables/${digitsOf(typed)}`);
    await go(`/${page}/${code}`);
  });
}

const learn = async () => (await import("../features/guide.js")).openGuide({ onDone: playBots });
const openRecord = async () => (await import("../features/replay/replay.js")).openRecordFile();
