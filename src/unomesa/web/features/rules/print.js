// The rules on one page, to keep in the box.

import { html, loadStyles } from "../../ui/html.js";
import { render } from "../../vendor/preact.js";

const PAGE_PX = 930; // of Letter, the shorter paper, inside its margins and with some to spare
const [LARGEST_PT, SMALLEST_PT] = [13, 6];

const paper = Object.assign(document.createElement("div"), { className: "paper" });

/** @param {string} title @param {import("../../ui/html.js").Markup} rulings */
export async function printRules(title, rulings) {
  await loadStyles("features/rules/print");
  render(html`<h1>${title}</h1><div class="flow">${rulings}</div>`, paper);
  document.body.append(paper);
  for (let size = LARGEST_PT; size >= SMALLEST_PT; size -= 0.25) {
    paper.style.fontSize = `${size}pt`;
    if (paper.offsetHeight <= PAGE_PX) break;
  }
  const page = document.documentElement.classList;
  page.add("printing");
  // Phones return from `print`, and even say that it is over, before they have taken the page.
  addEventListener("click", () => page.remove("printing"), { once: true, capture: true });
  print();
}
