// Sharing out a screen between the hand, the seats and the piles.

/** @import { Hand } from "./hand.js" */
/** @import { Mode } from "./scene.js" */
/** @import { Seats } from "./seats.js" */

const clamp = (/** @type {number[]} */ ...[least, value, most]) =>
  Math.min(Math.max(value, least), most);

/**
 * @param {HTMLElement} table
 * @param {{arena: HTMLElement, hand: Hand, seats: Seats}} parts
 * @param {{mode: Mode, large: boolean}} options
 */
export function fit(table, { arena, hand, seats }, { mode, large }) {
  const { clientWidth: width, clientHeight: height } = table;
  if (!width || !height) return;
  const upright = width < height * 1.15;
  const short = Math.min(width, height);
  const em = mode === "tv" ? clamp(15, short / 34, 64) : clamp(15, short / 46, 26);
  table.dataset.shape = upright ? "upright" : height < 520 ? "sideways" : "wide";
  table.style.fontSize = `${em}px`;

  const zoom = mode === "hand" ? 1.6 : large ? 1.3 : 1;
  const card = Math.min(width * 0.235, height * (upright ? 0.135 : height < 520 ? 0.17 : 0.135));
  hand.arrange(height * (upright ? 0.31 : 0.36) * Math.min(zoom, 1.5), Math.round(card * zoom));

  const area = { width: arena.clientWidth, height: arena.clientHeight };
  const { box, nearTaken } = seats.arrange(area, Math.round(em * 3.7));
  const [side, far] = mode === "hand" ? [0, 0] : [box.width, box.height];
  const near = nearTaken ? far : 0;
  const room = Math.min((area.width - 2 * side) / 2.75, (area.height - far - near) / 2.15);
  const pile = clamp(30, room, mode === "tv" ? em * 7 : card * (large ? 1.3 : 1.05));
  const corner = Math.min(area.width - side, area.height - far) * 0.46;
  const sizes = {
    "--pile": pile,
    "--side": side,
    "--far": far,
    "--near": near,
    "--corner": corner,
  };
  for (const [name, size] of Object.entries(sizes)) arena.style.setProperty(name, `${size}px`);
}
