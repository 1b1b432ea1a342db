// A finished round with every hand face up, from a table or from a record file.

import { api, UserError } from "../../session/api.js";
import { loadArea, t } from "../../session/i18n.js";
import { loadEditions } from "../../table/index.js";
import { button } from "../../ui/controls.js";
import { download } from "../../ui/files.js";
import { html, useLayoutEffect, useRef, useState } from "../../ui/html.js";
import { openSheet } from "../../ui/navigation.js";
import { prepare, query, useLoaded } from "../loading.js";
import { loadBadge } from "../shuffle/badge.js";
import { board } from "./board.js";
import { usePlayback } from "./playback.js";
import { findings } from "./review.js";

/** @import { Connection } from "../../session/connection.js" */
/** @import { Replay, Review } from "../../session/wire.js" */
/**
 * @typedef {object} Source Where rounds come from.
 * @property {(route: "replay" | "review", parts: {round?: number, seat?: number}) => Promise<any>} ask
 * @property {string} [me] the name of whoever is looking
 * @property {() => Promise<void>} [save]
 * @property {(round: number, me?: Replay["players"][0]) => unknown} [checked] this device's shuffle check
 */

const MEGABYTES = 4;
const patience = 60_000; // a long record may wait behind others

/**
 * @param {Connection} connection
 * @param {{match?: number, round?: number}} [which] the last finished round, unless named
 */
export async function openReplay({ code, token, state }, { match = state?.match, round } = {}) {
  const [table, Badge] = [`/tables/${code}`, await loadBadge()];
  /** @type {Source} */
  const source = {
    ask: (route, parts) =>
      api(`${table}/${route}?${query({ match, ...parts })}`, { token, patience }),
    me: state?.seats[state.you?.seat ?? -1]?.name,
    checked: (round, me) =>
      state &&
      html`<${Badge} ...${{ state, token, match, round, seated: Boolean(me), out: me?.out }} />`,
    async save() {
      const record = await api(`${table}/record?${query({ match })}`, { token, text: true });
      download(`uno-${code}-${match}.jsonl`, record);
    },
  };
  return open(source, round);
}

/** The server reads a record file, and keeps nothing of it. @param {File} body */
export function openRecord(body) {
  /** @type {Source["ask"]} */
  async function ask(route, parts) {
    if (body.size > MEGABYTES * 2 ** 20) {
      const message = t("features.replay.too_large", { megabytes: MEGABYTES });
      throw new UserError({ code: "too_large", message });
    }
    return api(`/records/${route}?${query(parts)}`, { body, patience });
  }
  return open({ ask });
}

/** @param {Source} source @param {number} [first] the round to begin with */
async function open(source, first) {
  await Promise.all([prepare("replay/replay", "replay/review"), loadArea("table")]);
  openSheet(() => {
    const [round, setRound] = useState(first);
    /** @type {() => Promise<Replay>} */
    async function load() {
      const replay = await source.ask("replay", { round });
      if (replay.edition) await loadEditions();
      return replay;
    }
    const { value, latest, instead } = useLoaded(load, round);
    const rounds = Array.from({ length: latest?.rounds ?? 0 }, (_, place) =>
      t("features.replay.round", { number: place + 1 }),
    );
    const which = t("features.replay.which_round");
    const chosen = round ?? latest?.round ?? 0;
    const looks = { icon: /** @type {const} */ ("download"), kind: "round quiet" };
    const tools = html`
      <div class="replay-tools">
        ${rounds.length > 1 && picker(which, [false, ...rounds], chosen, setRound)}
        ${latest && source.save && button(t("features.replay.download"), source.save, looks)}
      </div>`;
    const body = value ? html`<${Round} source=${source} replay=${value} />` : instead;
    return { title: t("features.replay.title"), kind: "replay", tools, body };
  });
}

/** @param {{source: Source, replay: Replay}} props */
function Round({ source, replay }) {
  const { players, round, steps, winner } = replay;
  const mine = players.findIndex(({ name, out }) => name === source.me && !out);
  const person = players.findIndex(({ bot, out }) => !bot && !out);
  const [seat, setSeat] = useState([mine, person].find((seat) => seat >= 0) ?? winner);
  /** @type {() => Promise<Review>} */
  const load = () => source.ask("review", { round, seat });
  const { value: review, instead } = useLoaded(load, seat);
  const { place, goTo, controls, slider } = usePlayback(steps, review?.moments ?? []);
  const table = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (!place) return;
    table.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
  }, [place]);

  /** @param {number} step */
  function see(step) {
    table.current?.scrollIntoView({ block: "start" });
    goTo(step);
    slider.current?.focus({ preventScroll: true });
  }
  const names = players.map(({ name, out }) => !out && name);
  return html`
    <div class="replay-stage">
      <div class="replay-board" tabindex="0" ref=${table}>${board(replay, place)}</div>
      ${controls}
    </div>
    <section class="review stack">
      <div class="review-head">
        <h3>${t("features.review.title")}</h3>
        ${picker(t("features.review.whose"), names, seat, setSeat)}
      </div>
      <div class="stack">${review ? (review.moments[0] ? findings(review.moments, see) : html`<p class="soft">${t("features.review.none")}</p>`) : instead}</div>
      ${source.checked?.(
        round,
        players.find(({ name }) => name === source.me),
      )}
    </section>`;
}

/**
 * @param {string} label
 * @param {(string | false)[]} options by value; those that are false are left out
 * @param {number} chosen
 * @param {(place: number) => void} choose
 */
const picker = (label, options, chosen, choose) => html`
  <select aria-label=${label} value=${chosen}
    onChange=${(/** @type {any} */ { target }) => choose(Number(target.value))}>
    ${options.map((name, place) => name && html`<option value=${place}>${name}</option>`)}
  </select>`;
