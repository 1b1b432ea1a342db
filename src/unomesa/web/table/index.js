import { loadArea } from "../session/i18n.js";
import { loadStyles } from "../ui/dom.js";
import { UnoTable } from "./table.js";

customElements.define("uno-table", UnoTable);

/** A `<uno-table>`, once its looks and its words have loaded. It fills its parent. */
export async function createTable() {
  const sheets = ["table", "seats", "cards", "trays", "shapes"].map((name) =>
    loadStyles(new URL(`${name}.css`, import.meta.url)),
  );
  await Promise.all([loadArea("table", "cards"), ...sheets]);
  return new UnoTable();
}
