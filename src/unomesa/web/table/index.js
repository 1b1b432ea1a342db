import { loadArea } from "../session/i18n.js";
import { loadStyles } from "../ui/html.js";
import { UnoTable } from "./table.js";

customElements.define("uno-table", UnoTable);

/** Load the words of a `<uno-table>`, which fills its parent. */
export const loadTable = () => loadArea("table", "cards");

/** Load the art and the names of every card that the classic deck lacks. */
export const loadEditions = () =>
  Promise.all([import("../art/editions.js"), loadArea("editions"), loadStyles("art/editions")]);
