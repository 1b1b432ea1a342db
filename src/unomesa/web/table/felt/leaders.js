// The leaders' scores, for a screen that everyone looks at.

import { listed, t } from "../../session/i18n.js";
import { html } from "../../ui/html.js";
import { render } from "../elements.js";
import { shortNames } from "./names.js";

const LEADERS = 6;

/** @param {HTMLElement} board @param {import("../scene.js").Scene} scene */
export function showLeaders(board, { seats, rules, ranking }) {
  const sideOf = (/** @type {number} */ seat) => seats[seat].team ?? seat;
  const short = shortNames(seats, rules.teams ? 4 : 9);
  const rows = [...new Set(ranking.map(sideOf))].slice(0, LEADERS).map((side) => {
    const partners = seats.filter((_, seat) => sideOf(seat) === side);
    const { score } = partners[0];
    const style = { "--share": Math.min(score / (Number(rules.target) || Infinity), 1) };
    const names = listed(partners.map((one) => short[seats.indexOf(one)]));
    return html`<li style=${style}><bdi>${names}</bdi> <b>${score}</b></li>`;
  });
  board.setAttribute("aria-label", t("table.scores"));
  render(rows, board);
}
