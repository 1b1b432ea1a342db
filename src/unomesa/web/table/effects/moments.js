// The moves that stop the room: who did what to whom, staged over the piles. Taps go through it.

import { avatar } from "../../art/avatar.js";
import { cardBack, cardFace, rankOf } from "../../art/card.js";
import { icon } from "../../art/icons.js";
import { loadArea, t } from "../../session/i18n.js";
import { html, loadStyles } from "../../ui/html.js";
import { element } from "../elements.js";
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
 * @property {string} [before] What is asked, before the title answers it.
 * @property {number} [weight] Cards owed: the more, the larger.
 * @property {import("./sound.js").Sound} [sound]
 * @typedef {{scene: Scene, played?: TableEvent, drew?: TableEvent, stacked: boolean}} Context
 */

const BIG = 4; // cards: rooms/play/moments.py makes bots wait for the same moves
const MOST_SHOWN = 7;
const SHOWN_MS = 1700;
const VERDICT_MS = 3200;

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
 * By the kind of event. Of a move's events, the one that comes first here is staged.
 * @type {Record<string, (event: TableEvent, context: Context) => Moment | false>}
 */
const MOMENTS = {
  round_ended: ({ winner }, { scene, played }) => ({
    kind: "won",
    title: t(scene.winners?.includes(winner) ? "moments.match" : "moments.round"),
    by: [winner, "happy"],
    sign: played ? faces(played) : icon("trophy"),
  }),
  knocked_out: ({ seat, count }) => ({
    kind: "blow",
    title: t("moments.knocked_out"),
    to: [seat, "out"],
    sign: backs(count),
    sound: "thud",
  }),
  challenged: ({ seat, accused, bluff }, { drew }) => ({
    kind: "verdict",
    before: t("table.challenged"),
    title: `${t(bluff ? "moments.bluff" : "moments.honest")}${drew ? ` +${drew.count}` : ""}`,
    by: [bluff ? seat : accused, "happy"],
    to: [bluff ? accused : seat, "sad"],
    sign: backs(drew?.count ?? 0),
    sound: "drum",
  }),
  caught: ({ seat, by }, { drew }) => ({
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
  flipped: ({ side, top }, { played }) => ({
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
  hands_passed: (_, { played }) => ({
    kind: "swap",
    title: t("table.hands_passed"),
    by: [played?.seat, "sly"],
    sign: icon("again"),
  }),
  hands_shuffled: (_, { played }) => ({
    kind: "swap",
    title: t("moments.shuffle"),
    by: [played?.seat, "sly"],
    sign: faces(played),
  }),
  color_faced: ({ seat, color, side }, { played }) => ({
    kind: "threat",
    title: t("moments.until", { color: colorName(color, side) }),
    by: [played?.seat, "sly"],
    to: [seat, "wow"],
    sign: faces(played),
    sound: "rise",
  }),
  penalty_faced: ({ seat, penalty }, { played, stacked }) =>
    (penalty >= BIG || stacked) && {
      kind: "threat",
      title: `+${penalty}`,
      weight: penalty,
      by: [played?.seat, "sly"],
      to: [seat, "wow"],
      sign: faces(played),
      sound: "rise",
    },
  drew: (event) =>
    (event.reason === "roulette" || event.count >= BIG) && {
      kind: "blow",
      title: `+${event.count}`,
      weight: event.count,
      to: [event.seat, "sad"],
      sign: event.reason === "roulette" ? faces(event) : backs(event.count),
      sound: "thud",
    },
  said_uno: ({ seat }) => uno(seat),
  goes_again: ({ seat }, { played }) => ({
    kind: "feat",
    title: t("moments.again"),
    by: [seat, "happy"],
    sign: faces(played),
    sound: "turnabout",
  }),
  played(event, { scene: { view } }) {
    const { seat, cards } = event;
    const rank = rankOf(cards.at(-1));
    /** @type {Omit<Moment, "title">} */
    const feat = { kind: "feat", by: [seat, "happy"], sign: faces(event), sound: "rise" };
    if (event.uno) return { ...uno(seat), sign: faces(event) };
    if (rank === "L") {
      return { ...feat, kind: "threat spin", title: t("moments.roulette"), to: [view.turn, "wow"] };
    }
    const title = t("moments.cards", { count: cards.length });
    return cards.length >= (rank === "D" ? 2 : BIG) && { ...feat, title };
  },
};

/** @param {number} seat @returns {Moment} */
const uno = (seat) => ({ kind: "uno", title: t("table.uno"), by: [seat, "happy"] });

/** @param {Scene} scene @param {TableEvent[]} move its events @param {boolean} stacked */
function momentOf(scene, move, stacked) {
  const find = (/** @type {string} */ kind) => move.find(({ type }) => type === kind);
  const context = { scene, played: find("played"), drew: find("drew"), stacked };
  for (const [kind, stage] of Object.entries(MOMENTS)) {
    const event = find(kind);
    const moment = event && stage(event, context);
    if (moment) return moment;
  }
  return null;
}

/** @param {Scene} scene @param {Moment} moment */
function banner({ seats }, { kind, title, by, to, sign, before, weight = 0 }) {
  const actor = (/** @type {string} */ part, /** @type {Actor} */ [seat, mood]) => {
    const who = seats[seat ?? -1];
    const face = who && avatar({ ...who, mood, crown: kind === "won" });
    const waiting = who && before && avatar({ ...who, mood: "sly" });
    return who && html`<p class="moment-${part}">${face}${waiting}<bdi>${who.name}</bdi></p>`;
  };
  const style = { "--weight": Math.min(weight, 12), "--letters": Math.max(title.length, 6) };
  return element(html`
    <div class="moment" data-kind=${kind} style=${style} aria-hidden="true">
      ${by && actor("by", by)}
      <div class="moment-what">
        ${sign && html`<span class="moment-sign">${sign}</span>`}
        <b>${title}</b>${before && html`<b class="moment-before">${before}</b>`}
      </div>
      ${to && actor("to", to)}
    </div>`);
}

/**
 * Stage the latest big move among these events.
 * @param {Scene} scene @param {TableEvent[]} events
 * @param {{arena: HTMLElement, stacked: boolean, feel: (seat: number, mood: Mood) => void}} table
 * @returns {string} What happened, in words that everyone may hear; "" if it was nothing big.
 */
export function stageMoment(scene, events, { arena, stacked, feel }) {
  for (const seq of [...new Set(events.map(({ seq }) => seq))].reverse()) {
    const move = events.filter((event) => event.seq === seq);
    const moment = !move.some(({ type }) => type === "dealt") && momentOf(scene, move, stacked);
    if (!moment) continue;
    const shown = banner(scene, moment);
    const { by, to, sound, before } = moment;
    arena.querySelector(".moment")?.remove();
    shown.style.top = /** @type {HTMLElement} */ (arena.querySelector(".piles")).style.top;
    arena.append(shown);
    setTimeout(() => shown.remove(), before ? VERDICT_MS : SHOWN_MS);
    for (const [seat, mood] of [by ?? [], to ?? []]) if (mood) feel(seat ?? -1, mood);
    if (sound) play(sound, 150);
    if (to && to[0] === scene.view.seat) buzz(to[1] === "wow" ? [70, 50, 70] : [250, 70, 120]);
    return move.map(({ text, public_text }) => public_text ?? text).join(" ");
  }
  return "";
}
