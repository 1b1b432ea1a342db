// A finished round with every hand face up, from a table or from a record file.

import { icon } from "../../art/icons.js";
import { api, UserError } from "../../session/api.js";
import { t } from "../../session/i18n.js";
import { fill, h, patch } from "../../ui/dom.js";
import { chooseFile, download, sheet, toast } from "../../ui/ui.js";
import { prepare, query, showLoaded } from "../loading.js";
import { board } from "./board.js";
import { Playback } from "./playback.js";
import { reviewPanel } from "./review.js";

/** @import { Connection } from "../../session/connection.js" */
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
  chooseFile((body) => {
    open({
      async ask(route, parts) {
        if (body.size > MEGABYTES * 2 ** 20) {
          const message = t("features.replay.too_large", { megabytes: MEGABYTES });
          throw new UserError({ code: "too_large", message });
        }
        return api(`/records/${route}?${query(parts)}`, { body, patience: PATIENCE_MS });
      },
    });
  });
}

/** @param {Source} source @param {number} [round] */
async function open(source, round) {
  await prepare("replay/replay", "replay/review");
  const tools = h("div", { class: "replay-tools" });
  const { dialog, content } = sheet({
    title: t("features.replay.title"),
    body: null,
    kind: "replay",
  });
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
  const playback = new Playback(replay, (step) => {
    patch(table, board(replay, step));
    table.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
  });
  const mine = replay.players.findIndex(({ name, out }) => name === source.me && !out);
  const person = replay.players.findIndex(({ bot, out }) => !bot && !out);
  const review = reviewPanel({
    players: replay.players,
    seat: [mine, person, replay.winner].filter((seat) => seat >= 0)[0],
    ask: (seat) => source.ask("review", { round: replay.round, seat }),
    found: (moments) => playback.mark(moments),
    see(step) {
      table.scrollIntoView({ block: "start" });
      playback.goTo(step - 1);
      playback.focus();
    },
  });
  dialog.onkeydown = (event) => playback.hear(event);
  return [h("div", { class: "replay-stage" }, table, playback.element), review];
}

/** @param {Replay} replay @param {(round: number) => void} show */
function roundPicker({ round, rounds }, show) {
  const options = Array.from({ length: rounds }, (_, place) => place + 1).map((number) =>
    h(
      "option",
      { value: number, selected: number === round },
      t("features.replay.round", { number }),
    ),
  );
  const on = { change: (/** @type {any} */ event) => show(Number(event.target.value)) };
  const attributes = { "aria-label": t("features.replay.which_round"), "data-key": "round", on };
  return rounds > 1 && h("select", attributes, options);
}

/** @param {Source} source */
function saveButton({ save }) {
  const label = t("features.replay.download");
  const on = { click: () => save?.().catch(({ message }) => toast(message)) };
  const attributes = { class: "button round quiet", "aria-label": label, title: label, on };
  return save && h("button", attributes, icon("download"));
}
