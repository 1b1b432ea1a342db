// A finished round with every hand face up, from a table or from a record file.

import { icon } from "../art/icons.js";
import { api, Refused } from "../core/api.js";
import { fill, h, patch } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { download, sheet, toast } from "../core/ui.js";
import { board } from "./board.js";
import { prepare, query, showLoaded } from "./common.js";
import { reviewPanel } from "./review.js";
import { Transport } from "./transport.js";

/** @import { Connection } from "../core/connection.js" */
/** @import { Replay } from "./board.js" */
/**
 * @typedef {object} Source Where rounds come from.
 * @property {(route: "replay" | "review", parts: {round?: number, seat?: number}) => Promise<any>} ask
 * @property {string} [me] the name of whoever is looking
 * @property {() => Promise<void>} [save]
 */

const MEGABYTES = 4;
const PATIENCE_MS = 180_000; // a review may wait behind everyone else's

/**
 * @param {Connection} connection
 * @param {{match?: number, round?: number}} [which] the last finished round, unless named
 */
export function openReplay({ code, token, state }, { match = state?.match, round } = {}) {
  const table = `/tables/${code}`;
  /** @type {Source} */
  const source = {
    ask: (route, parts) =>
      api(`${table}/${route}?${query({ match, ...parts })}`, { token, patience: PATIENCE_MS }),
    me: state?.seats[state.you?.seat ?? -1]?.name,
    async save() {
      const record = await api(`${table}/record?${query({ match })}`, { token, text: true });
      download(`uno-${code}-${match}.jsonl`, record);
    },
  };
  return open(source, round);
}

/** Ask for a record file, and replay it. The server reads it, and keeps nothing of it. */
export function openRecordFile() {
  const input = h("input", { type: "file" });
  input.addEventListener("change", () => {
    const body = input.files?.[0];
    if (!body) return;
    open({
      async ask(route, parts) {
        if (body.size > MEGABYTES * 2 ** 20) {
          const message = t("night.replay.too_large", { megabytes: MEGABYTES });
          throw new Refused({ code: "too_large", message });
        }
        return api(`/records/${route}?${query(parts)}`, { body, patience: PATIENCE_MS });
      },
    });
  });
  input.click();
}

/** @param {Source} source @param {number} [round] */
async function open(source, round) {
  await prepare("replay", "review");
  const tools = h("div", { class: "replay-tools" });
  const { dialog, content } = sheet({ title: t("night.replay.title"), body: null, kind: "replay" });
  dialog.querySelector("h2")?.after(tools);

  /** @param {number} [round] */
  const show = (round) =>
    showLoaded(content, async () => {
      /** @type {Replay} */
      const replay = await source.ask("replay", { round });
      fill(tools, roundPicker(replay, show), saveButton(source));
      return screen(source, replay, dialog);
    });
  await show(round);
}

/** @param {Source} source @param {Replay} replay @param {HTMLElement} dialog */
function screen(source, replay, dialog) {
  const table = h("div", { class: "replay-board", tabindex: 0 });
  const transport = new Transport(replay, (step) => {
    patch(table, board(replay, step));
    table.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
  });
  const mine = replay.players.findIndex(({ name, out }) => name === source.me && !out);
  const person = replay.players.findIndex(({ bot, out }) => !bot && !out);
  const review = reviewPanel({
    players: replay.players,
    seat: [mine, person, replay.winner].filter((seat) => seat >= 0)[0],
    ask: (seat) => source.ask("review", { round: replay.round, seat }),
    found: (moments) => transport.mark(moments),
    see(step) {
      table.scrollIntoView({ block: "start" });
      transport.goTo(step - 1);
      transport.focus();
    },
  });
  dialog.onkeydown = (event) => transport.hear(event);
  return [h("div", { class: "replay-stage" }, table, transport.element), review];
}

/** @param {Replay} replay @param {(round: number) => void} show */
function roundPicker({ round, rounds }, show) {
  const options = Array.from({ length: rounds }, (_, place) => place + 1).map((number) =>
    h("option", { value: number, selected: number === round }, t("night.replay.round", { number })),
  );
  const on = { change: (/** @type {any} */ event) => show(Number(event.target.value)) };
  const attributes = { "aria-label": t("night.replay.which_round"), "data-key": "round", on };
  return rounds > 1 && h("select", attributes, options);
}

/** @param {Source} source */
function saveButton({ save }) {
  const label = t("night.replay.download");
  const on = { click: () => save?.().catch(({ message }) => toast(message)) };
  const attributes = { class: "button round quiet", "aria-label": label, title: label, on };
  return save && h("button", attributes, icon("download"));
}
