// The list of this device's tables, to pick a match up again.

import { avatar } from "../art/avatar.js";
import { icon } from "../art/icons.js";
import { language, spaced, t } from "../session/i18n.js";
import { forgetTable, myTables } from "../session/tickets.js";
import { button, caption, confirm, once } from "../ui/controls.js";
import { h, patch } from "../ui/dom.js";
import { go } from "../ui/navigation.js";
import { sheet } from "../ui/ui.js";

/** @import { Table } from "../session/tickets.js" */

const FACES = 3;

/** "today", "yesterday", "6 days ago". @param {number} at */
function when(at) {
  const midnight = (/** @type {number} */ time) => new Date(time).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(at) - midnight(Date.now())) / 86_400_000);
  return new Intl.RelativeTimeFormat(language(), { numeric: "auto" }).format(days, "day");
}

/** @param {Table} table */
export function tableButton({ code, seats, status, round, at }) {
  const names = seats.map(({ name }) => name).join(", ");
  const progress = `${t(`pages.tables.${status}`, { round })} · ${when(at)}`;
  return h(
    "button",
    { class: "button quiet entry", "data-key": code, on: { click: once(() => go(`/t/${code}`)) } },
    h("span", { class: "faces" }, seats.slice(0, FACES).map(avatar)),
    caption(names || t("pages.table", { code: spaced(code) }), progress),
    icon("next"),
  );
}

/** @param {() => void} onClose */
export function openMyTables(onClose) {
  const { content } = sheet({ title: t("pages.tables.title"), body: null, onClose });
  /** @param {Table} table */
  function row(table) {
    const title = t("pages.tables.forget_title", { code: spaced(table.code) });
    const forget = () =>
      confirm(
        { title, text: t("pages.tables.forget_about"), verb: t("pages.tables.forget") },
        () => {
          forgetTable(table.code);
          draw();
        },
      );
    const bin = button(title, forget, { icon: "trash", kind: "round quiet" });
    return h("li", { "data-key": table.code }, tableButton(table), bin);
  }
  function draw() {
    const rows = myTables().map(row);
    const none = h("p", { class: "soft" }, t("pages.tables.none"));
    patch(content, rows.length ? h("ul", { class: "rows" }, rows) : none);
  }
  draw();
}
