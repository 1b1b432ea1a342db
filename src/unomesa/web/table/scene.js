// What the parts of the table draw, and the questions that several of them ask of it.

import { colorOf, rankOf } from "../art/card.js";
import { t } from "../session/i18n.js";

/** @import { Side } from "../art/card.js" */
/** @import { SeatView, State } from "../session/wire.js" */
/**
 * @typedef {State & {view: SeatView}} Scene A state with a round in it.
 * @typedef {"seat" | "hand" | "tv" } Mode
 * @typedef {{width: number, height: number}} Size
 */

/** The seat whose hand is held, or null for anyone who only watches. @param {Scene} scene */
export const ownSeat = ({ view }) =>
  view.seat === null || view.out.includes(view.seat) ? null : view.seat;

/** @param {Scene} scene @param {State["seats"][0]["aids"][0]} aid */
export const hasAid = ({ view, seats }, aid) =>
  view.seat !== null && seats[view.seat].aids.includes(aid);

/** @param {Scene} scene */
export const onTurn = ({ view, paused }) =>
  view.seat !== null && view.turn === view.seat && !paused;

/** Whether any other person is at the table, to overhear. @param {Scene} scene */
export const inCompany = ({ seats, watchers = [] }) =>
  seats.filter(({ bot }) => !bot).length + watchers.length > 1;

/** @param {Scene} scene */
export const mayPlay = (scene) => scene.legal_moves.some((move) => move.startsWith("play"));

/**
 * The legal plays of a card: one, or one for each colour or seat.
 * @param {Scene} scene
 * @param {string} card
 */
export const playsOf = (scene, card) =>
  scene.legal_moves.filter((move) => move.split(":")[0] === `play ${card}`);

/**
 * Every opponent with one card, whether it said "Uno" or not: telling them apart is the game.
 * @param {Scene} scene
 */
export function suspects(scene) {
  const { view, seats } = scene;
  const me = ownSeat(scene);
  if (me === null || view.turn === null) return [];
  const sideOf = (/** @type {number} */ seat) => seats[seat].team ?? seat;
  return view.counts.flatMap((count, seat) =>
    count === 1 && sideOf(seat) !== sideOf(me) ? seat : [],
  );
}

/** The colour that a move names, if any. @param {string} move */
export const namedColor = (move) => move.match(/(?::|^color )([RGBY])/)?.[1];

/** The seat that a move swaps hands with. @param {string} move */
export const swapSeat = (move) => Number(move.split(":").pop());

/** @param {Scene} scene @param {number} seat */
export const isPartner = ({ view, seats }, seat) =>
  seats[seat].team !== null &&
  seat !== view.seat &&
  seats[seat].team === seats[view.seat ?? -1]?.team;

/** A name for each held card that tells twins apart: "R7#0", "R7#1". @param {string[]} hand */
export const keysOf = (hand) => hand.map((card, place) => `${card}#${place - hand.indexOf(card)}`);

/** @param {string} key */
export const cardOf = (key) => key.split("#")[0];

/** @param {string} color @param {Side} [side] */
export const colorName = (color, side) => t(`${side === "dark" ? "dark." : ""}color.${color}`);

/** @param {string} card @param {Side} [side] */
export function cardName(card, side) {
  const [color, rank] = [colorOf(card), rankOf(card)];
  if (color === "W") return t(`rank.${["", "+2"].includes(rank) ? card : rank}`);
  const figure = /^\d/.test(rank) ? rank : t(`rank.${rank}`);
  return t("card.colored", { rank: figure, color: colorName(color, side) });
}

/** Differs between two scenes when a turn move has been made. @param {Scene} scene */
export const decision = ({ view }) =>
  JSON.stringify([view.seat, view.turn, view.top, view.phase, view.penalty, view.hand, view.side]);

/** Differs between two scenes whose seats are laid out differently. @param {Scene} scene */
export const seating = (scene) =>
  JSON.stringify([scene.view.seat, ownSeat(scene), scene.seats.map(({ name }) => name)]);
