// The list of this device's tables, to pick a match up again.

import { avatar } from "../../art/avatar.js";
import { icon } from "../../art/icons.js";
import { visiting } from "../../session/address.js";
import { api, refusedAs } from "../../session/api.js";
import { language, namesOf, spaced, t } from "../../session/i18n.js";
import { remember } from "../../session/storage.js";
import { forgetTable, myTables, ownerSecret, refreshTable } from "../../session/tickets.js";
import { button, caption, confirm, once } from "../../ui/controls.js";
import { html, useLayoutEffect, useState } from "../../ui/html.js";
import { go, openSheet, redraw } from "../../ui/navigation.js";

/** @import { SavedTable } from "../../session/tickets.js" */
/** @typedef {Omit<SavedTable, "tokens">} Listed */

const FACES = 3;
const REFRESHED = 20;
const ON_FIRST_PAGE = 3;

/** Ask the server how these tables stand, once, while they are on show. @param {SavedTable[]} tables */
const useFreshTables = (tables) =>
  useLayoutEffect(() => {
    for (const { code } of tables.filter(({ alone }) => !alone)) refreshTable(code).then(redraw);
  }, []);

/** For the owner: their kept tables, and whether the server is nearly full. */
export function useOwnersServer() {
  const [server, setServer] = useState({ kept: /** @type {Listed[]} */ ([]), nearlyFull: false });
  useLayoutEffect(() => {
    if (!ownerSecret()) return;
    api("/owner/tables?kept=true", { token: ownerSecret() }).then(
      ({ tables, nearly_full }) => {
        const kept = tables.map((/** @type {Listed} */ one) => ({ ...one, at: one.at * 1000 }));
        setServer({ kept, nearlyFull: Boolean(nearly_full) });
      },
      (error) => {
        if (!refusedAs(error, "not_owner")) return; // “All tables” says why
        remember("owner", ""); // the secret has been changed
        redraw();
      },
    );
  }, []);
  return server;
}

/** Buttons for kept tables, and for this device's latest if there is any point in going back to it. @param {Listed[]} kept */
export function useWaitingTables(kept) {
  const mine = () =>
    myTables().filter(({ alone, title, status }, place) =>
      alone
        ? !["lobby", "finished"].includes(status)
        : title || visiting || (!place && status !== "finished"),
    );
  const all = () => [
    ...mine(),
    ...kept.filter(({ code }) => !mine().some((one) => one.code === code)),
  ];
  useFreshTables(mine().slice(0, ON_FIRST_PAGE));
  const openAll = () =>
    openSheet(() => {
      useFreshTables(mine().slice(ON_FIRST_PAGE, REFRESHED));
      const rows = all().map((table) => html`<li key=${table.code}>${tableButton(table)}</li>`);
      return { title: t("pages.tables.title"), body: html`<ul class="rows">${rows}</ul>` };
    });
  const tables = all();
  const first = tables.slice(0, ON_FIRST_PAGE).map((table) => tableButton(table));
  const label = t("pages.tables.all", { total: tables.length });
  const rest = button(label, openAll, { icon: "list", kind: "quiet small" });
  return tables.length > ON_FIRST_PAGE ? [...first, rest] : first;
}

/** "today", "yesterday", "6 days ago". @param {number} at */
function when(at) {
  const midnight = (/** @type {number} */ time) => new Date(time).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(at) - midnight(Date.now())) / 86_400_000);
  return new Intl.RelativeTimeFormat(language(), { numeric: "auto" }).format(days, "day");
}

/** @param {Listed} table @param {() => unknown} [open] @param {string} [where] */
export function tableButton(
  { code, title, alone, seats, status, round, at },
  open = () => go(`/t/${code}`),
  where = when(at),
) {
  const names = alone ? t("pages.mine.table") : (title ?? namesOf(seats));
  const progress = `${t(`pages.tables.${status}`, { round })} · ${where}`;
  return html`
    <button class="button quiet entry" onClick=${once(open)}>
      <span class="faces">${seats.slice(0, FACES).map(avatar)}</span>
      ${caption(names || t("pages.table", { code: spaced(code) }), progress)}${icon("next")}
    </button>`;
}

/** @param {SavedTable} table */
function row(table) {
  const title = t("pages.tables.forget_title", { code: spaced(table.code) });
  const [text, verb] = [t("pages.tables.forget_about"), t("pages.tables.forget")];
  const forget = () => confirm({ title, text, verb }, () => forgetTable(table.code));
  const bin = button(title, forget, { icon: "trash", kind: "round quiet" });
  return html`<li key=${table.code}>${tableButton(table)}${bin}</li>`;
}

export const openMyTables = () =>
  openSheet(() => {
    useFreshTables(myTables().slice(0, REFRESHED));
    const body = myTables().length
      ? html`<ul class="rows">${myTables().map(row)}</ul>`
      : html`<p class="soft">${t("pages.tables.none")}</p>`;
    return { title: t("pages.tables.title"), body };
  });
