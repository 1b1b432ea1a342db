// A table's page. The state chooses what it shows: joining, the lobby, the cards or the scores.

import { loadGuide } from "../features/rules/options.js";
import { seatOf } from "../session/cover.js";
import { spaced, t } from "../session/i18n.js";
import { prefs } from "../session/prefs.js";
import { Session } from "../session/session.js";
import { claimSeat } from "../session/tickets.js";
import { createTable } from "../table/index.js";
import { keepAwake } from "../ui/awake.js";
import { attempt, focusHeading } from "../ui/controls.js";
import { h, patch } from "../ui/dom.js";
import { Screen } from "../ui/screen.js";
import { announce, closeSheets, toast } from "../ui/ui.js";
import { banners, ending, pausePanel, waiting } from "./interruptions.js";
import { joining } from "./joining.js";
import { lobby } from "./lobby.js";
import { openMenu } from "./menu.js";
import { scoreSheet } from "./scores.js";
import { openSeat } from "./seat.js";

/** @import { Connection } from "../session/connection.js" */
/** @import { State } from "../session/protocol.js" */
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
  return () => new Room(new Session(code, tv), table, wish);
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
   * @param {Session} session
   * @param {Table} table
   * @param {Wish} wish
   */
  constructor(session, table, wish) {
    super();
    this.session = session;
    this.table = table;
    this.classList.toggle("tv", session.tv);
    document.documentElement.classList.toggle("shared-screen", session.tv);
    this.append(this.#layer, this.#banners);
    this.#wireTable();
    this.#grant(wish);
    session.watch((from) => this.#follow(from === session.front));
    this.cleanups.push(
      prefs.watch("handOnly", () => this.#showTable([])),
      prefs.watch("language", () => attempt(() => loadGuide().then(() => session.changed()))),
      () => session.close(),
      () => keepAwake(false),
      () => document.documentElement.classList.remove("shared-screen"),
      () => clearTimeout(this.#lingering),
      () => delete document.documentElement.dataset.contrast,
    );
  }

  #wireTable() {
    const { session, table } = this;
    /** @type {Record<string, (detail: any) => unknown>} */
    const requests = {
      menu: () => openMenu(session),
      seat: ({ seat }) => session.tv || openSeat(session, session.state.seats[seat].player),
      react: ({ reaction }) => session.front.send({ type: "react", reaction }),
      hint: async () =>
        table.coach(await (await import("../features/hint.js")).hint(session.front)),
    };
    for (const [type, grant] of Object.entries(requests)) {
      table.addEventListener(type, (event) => {
        attempt(() => grant(/** @type {CustomEvent} */ (event).detail));
      });
    }
    table.send = (move) => session.front.move(move);
  }

  /** @param {Wish} wish */
  async #grant({ deal = false, rulesName }) {
    const { session } = this;
    this.#dealing = deal;
    await session.front.ready;
    if (rulesName) await attempt(() => session.send({ type: "configure", rules_name: rulesName }));
    if (deal) await attempt(() => session.deal());
    this.#dealing = false;
    this.draw();
  }

  /** @param {boolean} fresh the front connection has a new state */
  #follow(fresh) {
    const { front, cover } = this.session;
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
    const { state, front, tv } = this.session;
    this.table.mode = tv ? "tv" : prefs.get("handOnly") && seatOf(front) ? "hand" : "seat";
    this.table.show({ ...state, events, recap: recap || state.recap });
  }

  #whereWeAre() {
    const { state, status } = this.session.front;
    if (status === "gone" || status === "replaced") return status;
    if (!state || (this.#dealing && state.status === "lobby")) return "waiting";
    if (!state.you && !this.session.tv) return "joining";
    if (state.status === "lobby") return "lobby";
    return state.status === "playing" || (this.#lingering && state.view) ? "table" : "scores";
  }

  draw() {
    if (!this.isConnected) return;
    const { session, table } = this;
    const place = this.#whereWeAre();
    const content = {
      gone: () => ending("gone"),
      replaced: () => ending("replaced"),
      waiting,
      joining: () => joining(session),
      lobby: () => lobby(session),
      table: () => (session.state.paused ? pausePanel(session) : session.cover.content()),
      scores: () => scoreSheet(session),
    }[place]();
    const moved = place !== this.#place || Boolean(content) !== table.hasAttribute("inert");
    this.#place = place;

    if (place !== "table") table.remove();
    else if (!table.isConnected) this.prepend(table);
    table.toggleAttribute("inert", Boolean(content));
    keepAwake(place === "table" && !session.state.paused);
    this.classList.toggle("covered", session.cover.up);
    patch(this.#layer, content && h("div", { "data-key": place }, content));
    patch(this.#banners, banners(session));
    const contrast = seatOf(session.front)?.aids.includes("high_contrast");
    document.documentElement.dataset.contrast = contrast ? "high" : "";
    if (!moved) return;
    if (place === "gone" || place === "replaced" || session.cover.up) closeSheets();
    document.title = `${t("pages.table", { code: spaced(session.code) })} · unomesa`;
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
