// What the table shows, in words: for a screen reader, and for the announcer.

import { listed, t } from "../../session/i18n.js";
import { cardName, colorName, inCompany, onTurn } from "../scene.js";

/** @import { TableEvent } from "../../session/wire.js" */
/** @import { Scene } from "../scene.js" */

/** @param {Scene} scene */
export function readHand({ view: { hand, side } }) {
  const cards = listed(hand.map((card) => cardName(card, side)));
  return hand.length ? t("table.read.hand", { cards }) : "";
}

/** @param {Scene} scene */
export function readPile({ view: { top, color, side, penalty, penalty_color } }) {
  const facts = [
    t("table.top", { card: cardName(top, side) }),
    t("table.in_force") + (color ? colorName(color, side) : t("table.no_color")),
    penalty && !penalty_color && t("table.penalty", { count: penalty }),
  ];
  return `${facts.filter(Boolean).join(". ")}.`;
}

/** @param {Scene} scene */
export const readCounts = ({ view, seats }) =>
  view.counts
    .flatMap((count, seat) =>
      view.out.includes(seat) ? [] : `${seats[seat].name}: ${t("table.cards", { count })}.`,
    )
    .join(" ");

/**
 * The prompt as the announcer says it. In company, nothing in it depends on the hand.
 * @param {Scene} scene
 */
export function promptAloud(scene) {
  const { drawn, penalty, penalty_color, phase } = scene.view;
  if (!inCompany(scene) || !onTurn(scene) || phase === "color") return scene.prompt;
  if (drawn) return t("table.aloud.drew");
  const owed = penalty > 1 && !penalty_color ? ` ${t("table.penalty", { count: penalty })}.` : "";
  return `${t("table.your_turn")}.${owed}`;
}

/**
 * What has changed without an event to say so.
 * @param {Scene | null} before @param {Scene} scene @param {TableEvent[]} events
 */
export function changes(before, scene, events) {
  const { view, seats } = scene;
  const arrived = !before || scene.recap;
  const newHand = events.some(({ hands }) => hands?.[view.seat ?? -1]) && view.turn !== null;
  const lastCards = view.counts.map((count, seat) => {
    const news = count === 1 && before?.view.counts[seat] !== 1 && seat !== view.seat;
    return news && t("table.read.one_card", { name: seats[seat].name });
  });
  const said = [arrived && readPile(scene), (arrived || newHand) && readHand(scene), ...lastCards];
  return said.filter(Boolean).join(" ");
}
