// The first page: one tap to a first card, and everything else out of its way.

import { logo } from "../../art/logo.js";
import { playMyMatch } from "../../features/alone/dealing.js";
import { onDevice, visiting } from "../../session/address.js";
import { api, localHost, refusedAs } from "../../session/api.js";
import { t } from "../../session/i18n.js";
import { notePass } from "../../session/passes.js";
import { prefs } from "../../session/prefs.js";
import { createTable, myTables, ownerSecret } from "../../session/tickets.js";
import { ask, digitsOf, SEAT_CODE_DIGITS } from "../../ui/ask.js";
import { button, fan, homeButton, languagePicker } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { go, openSheet } from "../../ui/navigation.js";
import { AloneWays, openProgress } from "./alone.js";
import { openMyTables, useOwnersServer, useWaitingTables } from "./my-tables.js";

/** @param {string} kind */
const joinButton = (kind) =>
  button(t("pages.home.join"), () => askCode("t"), { icon: "key", kind });

/** @param {string} kind */
const realCards = (kind) => button(t("pages.real_cards"), keepScore, { icon: "cards", kind });

/** An iPhone's installed app does not have the tables that were in Safari. */
const justInstalled = () =>
  onDevice && /** @type {any} */ (navigator).standalone && !myTables().some(({ title }) => title);

/** @param {string} words @param {string} [kind] */
const header = (words, kind = "") => html`
  <header>
    ${fan(["B7", "GS", "W", "Y+2", "R1"])}
    <h1>${logo()}</h1>
    <p class="soft ${kind}">${words}</p>
  </header>`;

/** Someone from another home can only go back to a table that they were invited to. */
function VisitorsHome() {
  return html`
    <div class="home">
      ${header(t("pages.visitor.about"))}
      <div class="ways">${useWaitingTables([])}</div>
      <footer>${languagePicker()}</footer>
    </div>`;
}

export const Home = visiting ? VisitorsHome : OwnHome;

function OwnHome() {
  const { kept, nearlyFull } = useOwnersServer();
  const waiting = useWaitingTables(kept);
  const kind = "quiet small";
  return html`
    <div class="home">
      ${header(t("pages.home.tagline"), "tagline")}
      <div class="ways">
        <${AloneWays} />
        <div class="pair">
          ${button(t("pages.home.open"), () => openTable(), { icon: "people", kind: "tile" })}
          ${onDevice ? button(t("pages.home.pass"), passAround, { icon: "phone", kind: "tile" }) : joinButton("tile")}
        </div>
        ${nearlyFull && button(t("pages.owner.nearly_full"), openAllTables, { icon: "shield", kind: "danger" })}
        ${waiting}
        <div class="lesser">
          ${realCards(kind)}
          ${justInstalled() && button(t("site.safe.bring"), openRecord, { icon: "upload", kind })}
          ${!myTables().length && !waiting.length && button(t("pages.home.guide"), learn, { icon: "help", kind })}
        </div>
      </div>
      <footer>
        ${languagePicker()}
        ${ownerSecret() && button(t("pages.owner.title"), openAllTables, { icon: "shield", kind })}
        ${button(t("pages.home.more"), openMore, { icon: "menu", kind })}
      </footer>
    </div>`;
}

export const NotFound = () => html`
  <div class="interlude">
    ${fan(["Y4", "G0", "R4"])}
    <h1>${t("pages.not_found.title")}</h1>
    <p class="soft">${t(visiting ? "pages.visitor.about" : "pages.not_found.about")}</p>
    ${!onDevice && !visiting && joinButton("primary big")}
    ${homeButton("quiet")}
  </div>`;

function openMore() {
  const kind = "tile";
  const body = html`
    <div class="tiles">
      ${button(t("pages.tables.title"), openMyTables, { icon: "clock", kind })}
      ${button(t("pages.mine.progress"), openProgress, { icon: "chart", kind })}
      ${button(t("pages.rules.ours"), () => go("/rules"), { icon: "book", kind })}
      ${!onDevice && button(t("pages.tv.title"), () => askCode("tv"), { icon: "tv", kind })}
      ${button(t("pages.home.learn"), learn, { icon: "help", kind })}
      ${button(t("pages.home.record"), openRecord, { icon: "upload", kind })}
    </div>
    <p class="soft fine">${t("pages.home.unofficial")}</p>`;
  openSheet(() => ({ title: t("pages.home.more"), body }));
}

/** @param {import("../../features/rules/saved.js").NamedRules} [ruleSet] */
export function openTable(ruleSet) {
  const configure = ruleSet?.name ? { rules_name: ruleSet.name } : undefined;
  const about = `${t("pages.home.open_about")} ${onDevice ? t("site.introduced") : ""}`;
  // From a link to some rules, nobody has yet asked to play with other phones.
  if (onDevice && ruleSet)
    askHost(t("pages.rules.play"), t("pages.home.pass_about"), configure, ruleSet.rules);
  else askHost(t("pages.home.open"), about.trim(), configure, ruleSet?.rules, true);
}

const passAround = () => askHost(t("pages.home.pass"), t("pages.home.pass_about"), undefined);

const keepScore = () =>
  askHost(t("pages.real_cards"), t("pages.real_cards_about"), { real_cards: true });

/**
 * @param {string} title
 * @param {string} about
 * @param {import("../../ui/navigation.js").Intent["configure"]} configure
 * @param {import("../../session/wire.js").State["rules"]} [rules]
 * @param {boolean} [together] with other phones
 */
function askHost(title, about, configure, rules, together) {
  const [label, verb] = [t("pages.ask.name"), t("pages.home.open_verb")];
  ask({ kind: "name", title, about, label, verb, value: prefs.get("name") }, async (name) => {
    const { code } = await createTable({ name, rules });
    prefs.set("name", name);
    if (together) await localHost.invite?.(code);
    await go(`/t/${code}`, { configure });
  });
}

/** @param {"t" | "tv"} page */
function askCode(page) {
  const title = t(page === "t" ? "pages.home.join" : "pages.tv.title");
  const about = t(page === "t" ? "pages.home.join_about" : "pages.tv.about");
  const [label, verb] = [t("pages.code"), t("pages.continue")];
  ask({ kind: "code", title, about, label, verb }, (typed) => goToTable(page, typed));
}

/** @param {"t" | "tv"} page @param {string} typed */
export async function goToTable(page, typed) {
  const digits = digitsOf(typed);
  const link = new URLSearchParams(typed.match(/\?([^#]*)/)?.[1]);
  notePass(digits, link.get("key"), link.get("watch"));
  try {
    await api(`/tables/${digits}`);
  } catch (error) {
    const seatCode = digits.length === SEAT_CODE_DIGITS || digits.length >= SEAT_CODE_DIGITS + 6;
    if (seatCode && refusedAs(error, "no_such_table")) {
      return (await import("../joining/coming-back.js")).followSeatCode(digits);
    }
    if (!refusedAs(error, "locked")) throw error; // its page asks for a code
  }
  await go(`/${page}/${digits}`);
}

const openAllTables = async () => (await import("./owner.js")).openAllTables();
const learn = async () => (await import("../../features/guide.js")).openGuide(playMyMatch);
const openRecord = async () => (await import("../../features/files.js")).openFile("record");
