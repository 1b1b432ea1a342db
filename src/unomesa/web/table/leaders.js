// The leaders' scores, for a screen that everyone looks at.

import { listed, t } from "../session/i18n.js";
import { h, patch } from "../ui/dom.js";

/** @import { Scene } from "./scene.js" */

const LEADERS = 6;

/** @param {HTMLElement} board @param {Scene} scene */
export function showLeaders(board, { seats, rules }) {
  const best = rules.scoring === "winner" ? -1 : 1;
  const sides = [...new Set(seats.map(({ team }, seat) => team ?? seat))].map((side) =>
    seats.filter(({ team }, seat) => (team ?? seat) === side),
  );
  sides.sort(([a], [b]) => best * (a.score - b.score));
  const rows = sides.slice(0, LEADERS).map((side) => {
    const { score } = side[0];
    const vars = { "--share": Math.min(score / (Number(rules.target) || Infinity), 1) };
    const names = listed(side.map(({ name }) => name));
    return h("li", { vars }, h("bdi", null, names), " ", h("b", null, score));
  });
  board.setAttribute("aria-label", t("table.scores"));
  patch(board, rows);
}
