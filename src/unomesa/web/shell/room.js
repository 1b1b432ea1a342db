// A table's page. The state chooses what it shows: joining, the lobby, the cards or the scores.

import { h, patch } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { prefs } from "../core/prefs.js";
import { toast } from "../core/ui.js";
import { createTable } from "../table/index.js";
import { spaced } from "./ask.js";
import { attempt, focusHeading } from "./controls.js";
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

const LAST_CARD_MS = 1600; // the round's last card is seen to land before the scores cover it

/**
 * @param {string} code
 * @param {boolean} tv
 */
export async function openRoom(code, tv) {
  const seatCode = new URLSearchParams(location.hash.slice(1)).get("claim");
  const wish = history.state ?? {};
  history.replaceState(null, "", location.pathname);
  const claiming = seatCode && attempt(() => claimSeat(code, seatCode));
  const [table] = await Promise.all([createTable(), loadGuide(), claiming]);
  return new Room(code, tv, table, wish);
}

class Room extends Screen {
  #layer = h("div", { class: "layer" });
  #banners = h("div", { class: "banners", role: "status" });
  #place = "";
  #lingering = 0;
  /** @type {Connection | null} whose state the table element last showed */
  #shown = null;

  /**
   * @param {string} code
   * @param {boolean} tv
   * @param {Table} table
   * @param {{deal?: boolean, rulesName?: string}} wish to be granted on arrival
   */
  constructor(code, tv, table, wish) {
    super();
    this.table = table;
    this.wish = wish;
    this.open = () => new Sitting(code, tv);
    this.classList.toggle("tv", tv);
    this.append(table, this.#layer, this.#banners);
  }

  connectedCallback() {
    const sitting = this.open();
    this.sitting = sitting;
    this.#wireTable(sitting);
    sitting.watch((from) => this.#follow(sitting, from));
    this.cleanups.push(
      prefs.watch("handOnly", () => this.#showTable(sitting, false)),
      prefs.watch("language", () => attempt(() => loadGuide().then(() => sitting.changed()))),
      () => sitting.close(),
      () => clearTimeout(this.#lingering),
    );
    super.connectedCallback();
  }

  /** @param {Sitting} sitting */
  #wireTable(sitting) {
    /** @type {Record<string, (detail: any) => unknown>} */
    const requests = {
      menu: () => openMenu(sitting),
      seat: ({ seat }) => sitting.tv || openSeat(sitting, sitting.state.seats[seat].player),
      react: ({ reaction }) => sitting.front.send({ type: "react", reaction }),
      hint: async () => {
        const { hint } = await import("../night/hint.js");
        this.table.coach(await hint(sitting.front));
      },
    };
    for (const [type, grant] of Object.entries(requests)) {
      this.table.addEventListener(type, (event) => {
        attempt(() => grant(/** @type {CustomEvent} */ (event).detail));
      });
    }
    this.table.send = (move) => sitting.front.move(move);
  }

  /**
   * @param {Sitting} sitting
   * @param {Connection | null} from
   */
  #follow(sitting, from) {
    const state = sitting.front.state;
    const fresh = from === sitting.front;
    if (state && fresh) {
      this.#grantWish(sitting);
      this.#tell(state);
      if (this.#place === "table" && state.result && !state.recap) this.#linger();
    }
    sitting.cover.follow();
    this.draw();
    if (fresh || this.#shown !== sitting.front) this.#showTable(sitting, fresh);
  }

  /** @param {Sitting} sitting */
  #grantWish(sitting) {
    const { deal, rulesName } = this.wish;
    if (!this.#shown) {
      if (rulesName) attempt(() => sitting.send({ type: "configure", rules_name: rulesName }));
      if (deal) attempt(() => sitting.deal()).then(() => this.#forgetWish());
    }
  }

  #forgetWish() {
    this.wish = {};
    this.draw();
  }

  /** @param {State} state */
  #tell({ events, recap }) {
    const notices = events.filter(({ type, text }) => type === "notice" && text);
    if (notices.length && !recap) toast(notices.map(({ text }) => text).join(" "));
  }

  #linger() {
    this.#lingering ||= setTimeout(() => {
      this.#lingering = 0;
      this.draw();
    }, LAST_CARD_MS);
  }

  /**
   * @param {Sitting} sitting
   * @param {boolean} fresh its events are news
   */
  #showTable(sitting, fresh) {
    const state = sitting.front.state;
    if (!state) return;
    const same = this.#shown === sitting.front;
    this.#shown = sitting.front;
    if (this.#place !== "table") return;
    const handOnly = prefs.get("handOnly") && typeof state.you?.seat === "number";
    this.table.mode = sitting.tv ? "tv" : handOnly ? "hand" : "seat";
    this.table.show(
      fresh && same ? state : { ...state, events: fresh ? state.events : [], recap: true },
    );
  }

  /** @param {Sitting} sitting */
  #whereWeAre({ front, tv }) {
    const { state, status } = front;
    if (status === "gone" || status === "replaced") return status;
    if (!state || (this.wish.deal && state.status === "lobby")) return "waiting";
    if (!state.you && !tv) return "joining";
    if (state.status === "lobby") return "lobby";
    return state.status === "playing" || (this.#lingering && state.view) ? "table" : "scores";
  }

  draw() {
    const { sitting } = this;
    if (!sitting) return;
    const place = this.#whereWeAre(sitting);
    const moved = place !== this.#place;
    this.#place = place;
    const screens = {
      gone: () => ending("gone"),
      replaced: () => ending("replaced"),
      waiting,
      joining: () => joining(sitting),
      lobby: () => lobby(sitting),
      table: () => sitting.cover.content() || (sitting.state.paused && pausePanel(sitting)),
      scores: () => scoreSheet(sitting),
    };
    const content = screens[place]();
    const covered = Boolean(content) !== this.table.inert;
    this.table.hidden = place !== "table";
    this.table.inert = Boolean(content);
    this.classList.toggle("covered", sitting.cover.up);
    patch(this.#layer, content && h("div", { "data-key": place }, content));
    patch(this.#banners, banners(sitting));
    if (moved) document.title = `${t("shell.table", { code: spaced(sitting.code) })} · unomesa`;
    if (moved) scrollTo(0, 0);
    if (moved || covered) focusHeading(content ? this.#layer : this.table);
  }
}
customElements.define("uno-room", Room);
