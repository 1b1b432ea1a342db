// A table's page. The state chooses what it shows: joining, the lobby, the cards or the scores.

import { h, patch } from "../core/dom.js";
import { spaced, t } from "../core/i18n.js";
import { prefs } from "../core/prefs.js";
import { announce, closeSheets, toast } from "../core/ui.js";
import { createTable } from "../table/index.js";
import { attempt, focusHeading } from "./controls.js";
import { seatOf } from "./cover.js";
import { banners, ending, pausePanel, waiting } from "./interruptions.js";
import { joining } from "./joining.js";
import { lobby } from "./lobby.js";
import { openMenu } from "./menu.js";
import { loadGuide } from "./rules/guide.js";
import { scoreSheet } from "./scores.js";
import { Screen } from "./screen.js";
import { openSeat } from "./seat.js";
import { Sitting } from "./sitting.js";
import { claimSeat } from "./tickets.js";

/** @import { Connection } from "../core/connection.js" */
/** @import { State } from "../core/protocol.js" */
/** @typedef {Awaited<ReturnType<typeof createTable>>} Table */
/** @typedef {{deal?: boolean, rulesName?: string}} Wish what the page before asked for */

// Notices that the screen already shows by changing.
const PLAIN_TO_SEE = ["joined", "rules", "aids", "paused", "resumed", "ended", "rematch", "won"];
const LAST_CARD_MS = 1600; // the round's last card is seen to land before the scores cover it

/**
 * @param {string} code
 * @param {boolean} tv
 */
export async function prepareRoom(code, tv) {
  const seatCode = new URLSearchParams(location.hash.slice(1)).get("claim");
  const wish = history.state ?? {};
  history.replaceState(null, "", location.pathname);
  const claiming = seatCode && attempt(() => claimSeat(code, seatCode));
  const [table] = await Promise.all([createTable(), loadGuide(), claiming]);
  return () => new Room(new Sitting(code, tv), table, wish);
}

class Room extends Screen {
  #layer = h("div", { class: "layer" });
  #banners = h("div", { class: "banners", role: "status" });
  #place = "";
  #dealing = false;
  #lingering = 0;
  /** @type {Connection | null} whose state was last followed */
  #followed = null;

  /**
   * @param {Sitting} sitting
   * @param {Table} table
   * @param {Wish} wish
   */
  constructor(sitting, table, wish) {
    super();
    this.sitting = sitting;
    this.table = table;
    this.classList.toggle("tv", sitting.tv);
    this.append(this.#layer, this.#banners);
    this.#wireTable();
    this.#grant(wish);
    sitting.watch((from) => this.#follow(from === sitting.front));
    this.cleanups.push(
      prefs.watch("handOnly", () => this.#showTable([])),
      prefs.watch("language", () => attempt(() => loadGuide().then(() => sitting.changed()))),
      () => sitting.close(),
      () => clearTimeout(this.#lingering),
      () => delete document.documentElement.dataset.contrast,
    );
  }

  #wireTable() {
    const { sitting, table } = this;
    /** @type {Record<string, (detail: any) => unknown>} */
    const requests = {
      menu: () => openMenu(sitting),
      seat: ({ seat }) => sitting.tv || openSeat(sitting, sitting.state.seats[seat].player),
      react: ({ reaction }) => sitting.front.send({ type: "react", reaction }),
      hint: async () => table.coach(await (await import("../night/hint.js")).hint(sitting.front)),
    };
    for (const [type, grant] of Object.entries(requests)) {
      table.addEventListener(type, (event) => {
        attempt(() => grant(/** @type {CustomEvent} */ (event).detail));
      });
    }
    table.send = (move) => sitting.front.move(move);
  }

  /** @param {Wish} wish */
  async #grant({ deal = false, rulesName }) {
    const { sitting } = this;
    this.#dealing = deal;
    await sitting.front.ready;
    if (rulesName) await attempt(() => sitting.send({ type: "configure", rules_name: rulesName }));
    if (deal) await attempt(() => sitting.deal());
    this.#dealing = false;
    this.draw();
  }

  /** @param {boolean} fresh the front connection has a new state */
  #follow(fresh) {
    const { front, cover } = this.sitting;
    const { state } = front;
    if (state && fresh && !state.recap) {
      tell(state);
      if (this.#place === "table" && state.result) this.#linger();
    }
    cover.follow();
    this.draw();
    const sameEyes = this.#followed === front;
    if (state) this.#followed = front;
    if (state && (fresh || !sameEyes)) this.#showTable(fresh ? state.events : [], !sameEyes);
  }

  #linger() {
    this.#lingering ||= setTimeout(() => {
      this.#lingering = 0;
      this.draw();
    }, LAST_CARD_MS);
  }

  /**
   * @param {State["events"]} events
   * @param {boolean} [recap] do not act them out
   */
  #showTable(events, recap) {
    if (this.#place !== "table") return;
    const { state, front, tv } = this.sitting;
    this.table.mode = tv ? "tv" : prefs.get("handOnly") && seatOf(front) ? "hand" : "seat";
    this.table.show({ ...state, events, recap: recap || state.recap });
  }

  #whereWeAre() {
    const { state, status } = this.sitting.front;
    if (status === "gone" || status === "replaced") return status;
    if (!state || (this.#dealing && state.status === "lobby")) return "waiting";
    if (!state.you && !this.sitting.tv) return "joining";
    if (state.status === "lobby") return "lobby";
    return state.status === "playing" || (this.#lingering && state.view) ? "table" : "scores";
  }

  draw() {
    if (!this.isConnected) return;
    const { sitting, table } = this;
    const place = this.#whereWeAre();
    const content = {
      gone: () => ending("gone"),
      replaced: () => ending("replaced"),
      waiting,
      joining: () => joining(sitting),
      lobby: () => lobby(sitting),
      table: () => (sitting.state.paused ? pausePanel(sitting) : sitting.cover.content()),
      scores: () => scoreSheet(sitting),
    }[place]();
    const moved = place !== this.#place || Boolean(content) !== table.inert;
    this.#place = place;

    if (place !== "table") table.remove();
    else if (!table.isConnected) this.prepend(table);
    table.inert = Boolean(content);
    this.classList.toggle("covered", sitting.cover.up);
    patch(this.#layer, content && h("div", { "data-key": place }, content));
    patch(this.#banners, banners(sitting));
    const contrast = seatOf(sitting.front)?.aids.includes("high_contrast");
    document.documentElement.dataset.contrast = contrast ? "high" : "";
    if (!moved) return;
    if (place === "gone" || place === "replaced" || sitting.cover.up) closeSheets();
    document.title = `${t("shell.table", { code: spaced(sitting.code) })} · unomesa`;
    scrollTo(0, 0);
    focusHeading(content ? this.#layer : table);
  }
}
customElements.define("uno-room", Room);

/** @param {State} state */
function tell({ events }) {
  const notices = events.filter(({ type, text }) => type === "notice" && text);
  const plain = notices.every(({ notice }) => PLAIN_TO_SEE.includes(notice));
  if (notices.length) (plain ? announce : toast)(notices.map(({ text }) => text).join(" "));
}
