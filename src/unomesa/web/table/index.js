import { loadArea } from "../session/i18n.js";
import { loadStyles } from "../ui/html.js";
import { UnoTable } from "./table.js";

customElements.define("uno-table", UnoTable);

const SHEETS = ["table", "felt/seats", "felt/cards", "hand/trays", "felt/shapes"];
const STYLES = SHEETS.map((name) => `table/${name}`);

/** Load the looks and the words of a `<uno-table>`, which fills its parent. */
export const loadTable = () => Promise.all([loadArea("table", "cards"), loadStyles(...STYLES)]);

/** Load the art and the names of every card that the classic deck lacks. */
export const loadEditions = () =>
  Promise.all([import("../art/editions.js"), loadArea("editions"), loadStyles("art/editions")]);
