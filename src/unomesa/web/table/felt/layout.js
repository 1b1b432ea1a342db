// Geometry, in pixels: where seats sit around the table and where cards lie in a hand.

/** @import { Size } from "../scene.js" */
/** @typedef {{x: number, y: number}} Point */

const SMALLEST_AVATAR = 18;
const ROOMY_AVATAR = 38; // from here up, a seat also shows its score and the backs of its cards
const SMALLEST_PILE = 26;
const SMALLEST_CARD = 44;
const NARROWEST_STRIP = 28; // of a covered card: enough for a finger
const SAMPLES = 240;

/** The room that a seat takes. @param {number} avatar  */
function seatBox(avatar) {
  if (avatar >= ROOMY_AVATAR) return { width: avatar * 1.8, height: avatar * 1.65 + 10 };
  return { width: avatar * 1.2 + 12, height: avatar + 16 };
}

/** The right half of a table's edge, from the top down. @param {number} a @param {number} b */
function halfEdge(a, b) {
  const radius = Math.min(a, b) * 0.85;
  const [across, corner, down] = [a - radius, (radius * Math.PI) / 2, b - radius];
  const quarter = across + corner + down;
  return Array.from({ length: SAMPLES + 1 }, (_, sample) => {
    const gone = (2 * quarter * sample) / SAMPLES;
    const along = Math.min(gone, 2 * quarter - gone);
    const angle = Math.min(Math.max(along - across, 0), corner) / radius;
    const x = Math.min(along, across) + radius * Math.sin(angle);
    const y = down + radius * Math.cos(angle) - Math.max(along - across - corner, 0);
    return { x, y: gone < quarter ? -y : y };
  });
}

/**
 * Walk down one side, seating a player every `stride` samples, or further on if they would touch.
 * @param {Point[]} edge @param {number} count @param {number} stride @param {Size} box
 * @returns {Point[] | null} Both sides, from the left round to the right; null if they do not fit.
 */
function seatAlong(edge, count, stride, box) {
  const head = count % 2 ? [edge[0]] : [];
  /** @type {Point[]} */
  const side = [];
  let due = head.length ? stride : stride / 2;
  for (const [sample, point] of edge.entries()) {
    if (2 * side.length + head.length === count) break;
    const last = side.at(-1) ?? head[0] ?? { x: -point.x, y: point.y };
    const touches =
      Math.abs(point.x - last.x) < box.width && Math.abs(point.y - last.y) < box.height;
    if (sample < due || touches) continue;
    side.push(point);
    due = sample + stride;
  }
  if (2 * side.length + head.length < count) return null;
  return [...side.map(({ x, y }) => ({ x: -x, y })).reverse(), ...head, ...side];
}

/**
 * The widest that the piles' cards can be without touching a seat, and how far from the middle
 * of `area` they then lie. Their arrows and the colour's name count as part of them.
 * @param {Size} area @param {Point[]} seats @param {Size} box @param {number} largest
 */
export function middle(area, seats, box, largest) {
  for (let card = largest; ; card -= 2) {
    const [above, below] = [card * 0.82, card * 0.75 + Math.max(card * 0.48, 29)];
    const beside = seats.filter(({ x }) => Math.abs(x) < card * 1.42 + box.width / 2);
    const edges = [-area.height / 2 - box.height / 2, area.height / 2 + box.height / 2];
    const rows = [...beside.map(({ y }) => y), ...edges].sort((a, b) => a - b);
    const gaps = rows.slice(1).map((y, i) => ({ size: y - rows[i], y: (y + rows[i]) / 2 }));
    const gap = gaps.reduce((a, b) => (b.size > a.size ? b : a));
    const spare = (gap.size - box.height - above - below) / 2;
    if ((spare < 0 || card * 3 > area.width) && card > SMALLEST_PILE) continue;
    const y = gap.y + (above - below) / 2;
    return { card, y: y - Math.sign(y) * Math.min(Math.abs(y), Math.max(spare, 0) / 2) };
  }
}

/**
 * Seat `count` players clockwise from the near side of the table, as large as leaves the piles
 * their share. Points are from the middle of `area`, and the first is the near side's.
 * @param {Size} area @param {number} count
 * @param {{largest: number, largestPile: number,  nearTaken: boolean}} options
 */
export function ring(area, count, { largest, largestPile, nearTaken }) {
  for (let avatar = Math.max(largest, SMALLEST_AVATAR); ; avatar -= 2) {
    const lastResort = avatar <= SMALLEST_AVATAR;
    const box = seatBox(avatar);
    const a = Math.max((area.width - box.width) / 2, 1);
    const b = Math.max((area.height - box.height) / 2, 1);
    const opening = Math.min(nearTaken ? box.width : Math.max(box.width * 0.6, a * 0.3), a);
    const edge = halfEdge(a, b).filter(({ x, y }) => y < 0 || x >= opening);
    // On a phone, three opponents gather at the far end, and leave the piles the whole width.
    const even =
      ((2 * SAMPLES) / (count + 1)) * (count === 3 && area.width < 480 && !nearTaken ? 0.62 : 1);
    let points = null;
    for (let stride = even; !points && stride > even / 3; stride *= 0.96) {
      points = seatAlong(edge, count, stride, lastResort ? { width: 0, height: 0 } : box);
    }
    if (!points && !lastResort) continue;
    const seats = [{ x: 0, y: b }, ...(points ?? [])];
    const pile = middle(area, seats.slice(nearTaken ? 0 : 1), box, largestPile);
    if (pile.card < Math.min(avatar * 1.3, largestPile) && !lastResort) continue;
    return { seats, pile, avatar, box, roomy: avatar >= ROOMY_AVATAR };
  }
}

/**
 * Lay out a hand: one fan while a finger can tell the cards apart, and then rows.
 * @param {number} count @param {Size} room @param {number} largest A card's width.
 */
export function fan(count, room, largest) {
  for (let card = Math.max(largest, SMALLEST_CARD); ; card -= 2) {
    const span = room.width - card * 1.32;
    const fit = Math.max(Math.floor(span / Math.max(NARROWEST_STRIP, card * 0.34)), 0) + 1;
    const rows = Math.max(Math.ceil(count / fit), 1);
    const lift = Math.round(card * (rows > 1 ? 0.13 : 0.17));
    const rowStep = Math.max(card * 0.64, 40);
    const height = lift + card * (rows > 1 ? 1.58 : 1.68) + (rows - 1) * rowStep;
    if (height > room.height && card > SMALLEST_CARD) continue;

    const perRow = Math.ceil(count / rows);
    const step = Math.min(card * 0.72, span / Math.max(perRow - 1, 1));
    const curve = rows > 1 ? 0 : Math.min(perRow - 1, 6) / 6;
    const places = Array.from({ length: count }, (_, place) => {
      const [row, column] = [Math.floor(place / perRow), place % perRow];
      const middle = (Math.min(perRow, count - row * perRow) - 1) / 2;
      const lean = (column - middle) / Math.max((perRow - 1) / 2, 1);
      return {
        x: (column - middle) * step - card / 2,
        y: lift + row * rowStep + lean * lean * curve * card * 0.12,
        turn: lean * curve * 7,
        // What the next card and the next row leave in sight.
        width: column === 2 * middle ? card : step,
        height: row === rows - 1 ? card * 1.5 : rowStep,
      };
    });
    return { card, lift, height, places, perRow };
  }
}
