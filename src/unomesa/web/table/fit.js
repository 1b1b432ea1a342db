// Sharing out a screen between the hand, the seats and the piles.

import { middle } from "./felt/layout.js";

/** @import { Hand } from "./hand/hand.js" */
/** @import { Mode } from "./scene.js" */
/** @import { Seats } from "./felt/seats.js" */

const clamp = (/** @type {number[]} */ ...[least, value, most]) =>
  Math.min(Math.max(value, least), most);

/**
 * @param {HTMLElement} table
 * @param {Record<"arena" | "felt" | "piles", HTMLElement> & {hand: Hand, seats: Seats}} parts
 * @param {{mode: Mode, large: boolean}} options
 */
export function fit(table, { arena, felt, piles, hand, seats }, { mode, large }) {
  const { clientWidth: width, clientHeight: height } = table;
  if (!width || !height) return;
  const upright = width < height * 1.15;
  const short = Math.min(width, height);
  // The table has no room to scroll, so a large system font gets no more than large cards do.
  const system = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
  const em =
    mode === "tv"
      ? clamp(15, short / 34, 64)
      : clamp(15, short / 46, 26) * (large ? 1.2 : clamp(1, system, 1.2));
  const shape = upright ? "upright" : height < 520 ? "sideways" : "wide";
  if (table.dataset.shape !== shape) table.dataset.shape = shape;
  table.classList.toggle("sideboard", table.matches(".watching[data-shape=wide]"));
  table.style.setProperty("--em", `${em}px`);

  const zoom = mode === "hand" ? 1.6 : large ? 1.3 : 1;
  const card = Math.min(
    width * 0.235,
    height * (shape === "sideways" ? 0.17 : 0.14),
    em * (large ? 5.5 : 6.6),
  );
  hand.arrange(height * (upright ? 0.31 : 0.36) * Math.min(zoom, 1.5), Math.round(card * zoom));

  const area = { width: arena.clientWidth, height: arena.clientHeight };
  const largestPile = Math.round(mode === "tv" ? em * 7 : card * (large ? 1.3 : 1));
  const { box, pile: amongSeats } = seats.arrange(area, Math.round(em * 3.8), largestPile);
  const pile = mode === "hand" ? middle(area, [], box, largestPile) : amongSeats;
  // Set on the arena instead, this would make the browser style every seat again.
  piles.style.setProperty("--card", `${pile.card}px`);
  piles.style.top = `calc(50% + ${pile.y}px)`;
  const rim = [
    box.height * 0.34,
    box.width * (upright ? 0.22 : 0.4),
    table.matches(".watching") ? box.height * 0.45 : em * 0.2,
  ];
  const corner = Math.min(area.width - box.width / 2, area.height - box.height / 2) * 0.45;
  felt.style.inset = rim.map((size) => `${size}px`).join(" ");
  felt.style.borderRadius = `${corner}px`;
}
