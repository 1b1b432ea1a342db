// The moves that stop the room: who did what to whom, staged over the piles. Taps go through it.
// The room says which moves they are, in `coaching/following.py`, and its bots wait for them.

import { avatar } from "../../art/avatar.js";
import { cardBack, cardFace, suit } from "../../art/card.js";
import { icon } from "../../art/icons.js";
import { loadArea, t } from "../../session/i18n.js";
import { html, loadStyles } from "../../ui/html.js";
import { element } from "../elements.js";
import { shortNames } from "../felt/names.js";
import { colorName } from "../scene.js";
import { buzz } from "./attention.js";
import { play } from "./sound.js";

/** @import { Mood } from "../../art/avatar.js" */
/** @import { TableEvent } from "../../session/wire.js" */
/** @import { Markup } from "../../ui/html.js" */
/** @import { Scene } from "../scene.js" */
/**
 * @typedef {[seat: number | null | undefined, mood: Mood]} Actor
 * @typedef {object} Moment
 * @property {string} kind Its look, in moments.css.
 * @property {string} title
 * @property {Actor} [by]
 * @property {Actor} [to]
 * @property {Markup} [sign] What stands between them.
 * @property {Markup} [after] A line under the title.
 * @property {string} [before] What is asked, before the title answers it.
 * @property {number} [weight] Cards owed: the more, the larger.
 * @property {import("./sound.js").Sound} [sound]
 * @typedef {{scene: Scene, names: string[], move: Record<string, TableEvent | undefined>}} Context
 *   `move` has the move's events by their kind.
 */

const MOST_SHOWN = 7;
const BEAT_MS = 1650;
const TRAY_MARGIN = 12; // pixels, above and below it together
const NAME_EMS = 5.7; // under a face

export const ready = Promise.all([loadArea("moments"), loadStyles("table/effects/moments")]);

/** @param {Markup[]} cards */
function spread(cards) {
  const shown = cards.slice(-MOST_SHOWN);
  return shown.map((card, place) => {
    const style = { "--place": place, "--lean": place - (shown.length - 1) / 2 };
    return html`<i style=${style}>${card}</i>`;
  });
}
const backs = (/** @type {number} */ length) => spread(Array.from({ length }, () => cardBack()));
/** @param {TableEvent} [event] */
const faces = (event) =>
  spread((event?.cards ?? []).map((/** @type {string} */ one) => cardFace(one, null, event?.side)));

/**
 * By the name that the room gives each.
 * @type {Record<string, (event: TableEvent, context: Context) => Moment>}
 */
const MOMENTS = {
  round_ended: ({ winner }, { scene, move: { played } }) => ({
    kind: "won",
    title: t(scene.winners?.includes(winner) ? "moments.match" : "moments.round"),
    by: [winner, "happy"],
    sign: played ? faces(played) : icon("trophy"),
  }),
  knocked_out: ({ seat, count }, { names, move: { round_ended: end } }) => ({
    kind: "blow",
    title: t("moments.knocked_out"),
    after: end && t("moments.round_to", { name: names[end.winner] }),
    by: end && [end.winner, "happy"],
    to: [seat, "out"],
    sign: backs(count),
    sound: "thud",
  }),
  challenged: ({ seat, accused, bluff }, { move: { drew } }) => ({
    kind: "verdict",
    before: t("table.challenged"),
    title: `${t(bluff ? "moments.bluff" : "moments.honest")}${drew ? ` +${drew.count}` : ""}`,
    by: [bluff ? seat : accused, "happy"],
    to: [bluff ? accused : seat, "sad"],
    sign: backs(drew?.count ?? 0),
    sound: "drum",
  }),
  caught: ({ seat, by }, { move: { drew } }) => ({
    kind: "blow",
    title: `${t("table.caught")}${drew ? ` +${drew.count}` : ""}`,
    by: [by, "happy"],
    to: [seat, "sad"],
    sign: icon("hand"),
    sound: "whistle",
  }),
  went_out: ({ seat, place }) => ({
    kind: "won",
    title: t("table.place", { place }),
    by: [seat, "happy"],
    sign: icon(place === 1 ? "trophy" : "flag"),
    sound: "win",
  }),
  flipped: ({ side, top }, { move: { played } }) => ({
    kind: `flip ${side}`,
    title: t(`moments.${side}`),
    by: [played?.seat, "sly"],
    sign: spread([cardFace(top, null, side)]),
    sound: side === "dark" ? "thud" : "rise",
  }),
  hands_swapped: ({ seat, other }) => ({
    kind: "swap",
    title: t("moments.swap"),
    by: [seat, "sly"],
    to: [other, "wow"],
    sign: icon("swap"),
  }),
  hands_passed: (_, { move: { played } }) => ({
    kind: "swap",
    title: t("table.hands_passed"),
    by: [played?.seat, "sly"],
    sign: icon("again"),
  }),
  hands_shuffled: (_, { move: { played } }) => ({
    kind: "swap",
    title: t("moments.shuffle"),
    by: [played?.seat, "sly"],
    sign: faces(played),
  }),
  color_faced: ({ seat, color, side }, { move: { played } }) => ({
    kind: "threat",
    title: t("moments.until", { color: colorName(color, side) }),
    by: [played?.seat, "sly"],
    to: [seat, "wow"],
    sign: faces(played),
    sound: "rise",
  }),
  penalty_faced: ({ seat, penalty }, { move: { played } }) => ({
    kind: "threat",
    title: `+${penalty}`,
    weight: penalty,
    by: [played?.seat, "sly"],
    to: [seat, "wow"],
    sign: faces(played),
    sound: "rise",
  }),
  drew: ({ seat, count }) => ({
    kind: "blow",
    title: `+${count}`,
    weight: count,
    to: [seat, "sad"],
    sign: backs(count),
    sound: "thud",
  }),
  roulette: (played, { scene }) => ({
    kind: "threat spin",
    title: t("moments.roulette"),
    by: [played.seat, "sly"],
    to: [scene.view.turn, "wow"],
    sign: faces(played),
    sound: "rise",
  }),
  roulette_result(drew, { move }) {
    const color = move.color_named?.color;
    const until = t("moments.roulette_color", { color: colorName(color) });
    return {
      kind: "blow",
      title: t("moments.roulette_result", { count: drew.count }),
      after: html`<span class="chip" data-color=${color}>${suit(color)}${until}</span>`,
      to: [drew.seat, "sad"],
      sign: faces(drew),
      sound: "thud",
    };
  },
  said_uno: ({ seat }, { move: { played } }) => ({
    kind: "uno",
    title: t("table.uno"),
    by: [seat, "happy"],
    sign: played && faces(played),
  }),
  goes_again: ({ seat }, { move: { played } }) => ({
    kind: "feat",
    title: t("moments.again"),
    by: [seat, "happy"],
    sign: faces(played),
    sound: "turnabout",
  }),
  played: (played) => ({
    kind: "feat",
    title: t("moments.cards", { count: played.cards.length }),
    by: [played.seat, "happy"],
    sign: faces(played),
    sound: "rise",
  }),
};

/** @param {Context} context @param {Moment} moment @param {number} ms */
function banner({ scene, names }, { kind, title, by, to, sign, before, after, weight = 0 }, ms) {
  const actor = (/** @type {string} */ part, /** @type {Actor} */ [seat, mood]) => {
    const who = scene.seats[seat ?? -1];
    const face = who && avatar({ ...who, mood, crown: kind === "won" });
    const waiting = who && before && avatar({ ...who, mood: "sly" });
    const name = names[seat ?? -1];
    return who && html`<p class="moment-${part}">${face}${waiting}<bdi>${name}</bdi></p>`;
  };
  const style = {
    "--weight": Math.min(weight, 12),
    "--letters": Math.max(title.length, 6),
    "--lasts": `${ms}ms`,
  };
  return element(html`
    <div class="moment" data-kind=${kind} style=${style} aria-hidden="true">
      ${by && actor("by", by)}
      <div class="moment-what">
        ${sign && html`<span class="moment-sign">${sign}</span>`}
        <b>${title}</b>${before && html`<b class="moment-before">${before}</b>`}
        ${after && html`<small>${after}</small>`}
      </div>
      ${to && actor("to", to)}
    </div>`);
}

/**
 * Over the piles, or above the choice that the move has opened.
 * @param {HTMLElement} shown @param {HTMLElement} arena
 */
function stand(shown, arena) {
  const { top } = /** @type {HTMLElement} */ (arena.querySelector(".piles")).style;
  shown.style.top = top;
  arena.append(shown);
  const choice = document.querySelector(".tray.colors, .tray.swaps");
  if (!choice?.parentElement) return;
  const half = shown.offsetHeight / 2;
  const free = choice.parentElement.clientHeight - choice.clientHeight - TRAY_MARGIN;
  shown.style.top = `min(${top}, ${Math.max(half, free - half)}px)`;
}

/**
 * Stage the latest big move among these events.
 * @param {Scene} scene @param {TableEvent[]} events
 * @param {{arena: HTMLElement, feel: (seat: number, mood: Mood) => void}} table
 * @returns {string} What happened, in words that everyone may hear; "" if it was nothing big.
 */
export function stageMoment(scene, events, { arena, feel }) {
  const staged = events.filter(({ moment = "" }) => moment in MOMENTS).at(-1);
  if (!staged?.moment) return "";
  const happened = events.filter(({ seq }) => seq === staged.seq);
  const move = Object.fromEntries(happened.map((event) => [event.type, event]));
  const context = { scene, move, names: shortNames(scene.seats, NAME_EMS) };
  const moment = MOMENTS[staged.moment](staged, context);
  const { by, to, sound } = moment;
  const ms = BEAT_MS * (staged.beats ?? 1);
  const shown = banner(context, moment, ms);
  arena.querySelector(".moment")?.remove();
  stand(shown, arena);
  setTimeout(() => shown.remove(), ms);
  for (const [seat, mood] of [by ?? [], to ?? []]) if (mood) feel(seat ?? -1, mood);
  if (sound) play(sound, 150);
  if (to && to[0] === scene.view.seat) buzz(to[1] === "wow" ? [70, 50, 70] : [250, 70, 120]);
  return happened.map(({ text, public_text }) => public_text ?? text).join(" ");
}
