// For whoever started the server: its latest tables, a way back into any seat, and making room.

import { avatar } from "../../art/avatar.js";
import { icon } from "../../art/icons.js";
import { openFile } from "../../features/files.js";
import { askToDelete, inBackups } from "../../features/kept.js";
import { prepare, useLoaded } from "../../features/loading.js";
import { api } from "../../session/api.js";
import { listed, spaced, t } from "../../session/i18n.js";
import { linkTo } from "../../session/links.js";
import { ownerSecret, recoverSeat } from "../../session/tickets.js";
import { button, caption, confirm, once } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { go, openSheet } from "../../ui/navigation.js";
import { toast } from "../../ui/notices.js";
import { seatCodeCard } from "../inviting/invite.js";
import { tableButton } from "./my-tables.js";

/** @import { SavedTable } from "../../session/tickets.js" */
/** @typedef {{player: number, name: string, bot: string | null}} Seat */
/** @typedef {Omit<SavedTable, "tokens" | "seats"> & {host: number | null, seats: Seat[], watchers: Seat[], winners: string[]}} Listed */

const QUIET_DAYS = { year: 365, month: 30, week: 7 };

export async function openAllTables() {
  await prepare();
  openSheet(() => {
    /** @type {() => Promise<{tables: Listed[], nearly_full: string | null, backup_days: number | null}>} */
    const load = () => api("/owner/tables", { token: ownerSecret() });
    const { value, instead } = useLoaded(load);
    const rows = value?.tables.map((table) => {
      const { code, winners } = table;
      const won = { names: listed(winners), count: winners.length };
      const notes = [
        won.count && t("kept.last_won", won),
        t("pages.table", { code: spaced(code) }),
      ];
      const entry = tableButton(table, () => openPeople(table), notes.filter(Boolean).join(" · "));
      return html`<li key=${table.code}>${entry}</li>`;
    });
    const about = t(rows?.length ? "pages.owner.about" : "pages.owner.none");
    const file = button(t("kept.open"), () => openFile("table"), { icon: "upload" });
    const clear = () => openClearing(value?.backup_days ?? null);
    const body = html`
      ${value?.nearly_full && html`<p class="callout">${t(`kept.full.${value.nearly_full}`)}</p>`}
      <div class="pair">
        ${file}${Boolean(rows?.length) && button(t("kept.clear"), clear, { icon: "trash" })}
      </div>
      <p class="soft">${about}</p><ul class="rows">${rows}</ul>`;
    return { title: t("pages.owner.title"), body: value ? body : instead };
  });
}

/** How many tables went, or would. @param {number} days @returns {Promise<number>} */
async function clearTables(days, preview = false) {
  const asked = { body: { days, preview }, token: ownerSecret(), patience: 3600_000 };
  return (await api("/owner/clear", asked)).tables;
}

/** @param {number | null} backupDays */
function openClearing(backupDays) {
  const countAll = () =>
    Promise.all(Object.values(QUIET_DAYS).map((days) => clearTables(days, true)));
  /** @param {string} name @param {number} days */
  function askToClear(name, days) {
    const [title, verb] = [t("kept.delete_title", { name }), t("pages.rules.delete")];
    confirm({ title, text: `${t("kept.clear.loss")} ${inBackups(backupDays)}`, verb }, async () => {
      const number = await clearTables(days);
      await go("/");
      toast(t("kept.clear.done", { number }));
    });
  }
  openSheet(() => {
    const { value: counts, instead } = useLoaded(countAll);
    const rows = Object.entries(QUIET_DAYS).map(([period, days], place) => {
      const count = counts?.[place] ?? 0;
      const tables = t("kept.clear.count", { count });
      return html`
        <li key=${period}>
          <button class="button quiet entry" disabled=${!count} onClick=${() => askToClear(tables, days)}>
            ${caption(t(`kept.clear.${period}`), tables)}${icon("trash")}
          </button>
        </li>`;
    });
    const body = html`<p class="soft">${t("kept.clear.about")}</p><ul class="rows">${rows}</ul>`;
    return { title: t("kept.clear"), body: counts ? body : instead };
  });
}

/** @param {Listed} table */
function openPeople({ code, title, seats, watchers, host }) {
  const row = (/** @type {Seat} */ who) => html`
    <li key=${who.player}>
      <button class="button quiet entry" onClick=${once(() => openCode(code, who))}>
        ${avatar(who)}${caption(who.name, who.player === host ? t("pages.role.host") : "")}${icon("key")}
      </button>
    </li>`;
  const people = [...seats, ...watchers].filter(({ bot }) => !bot).map(row);
  const name = title ?? t("pages.table", { code: spaced(code) });
  const body = html`
    <p class="soft">${t("pages.owner.whose")}</p><ul class="rows">${people}</ul>
    <div class="pair">
      ${button(t("kept.go"), () => go(`/t/${code}`), { icon: "play" })}
      ${button(t("kept.delete"), () => askToDelete(code, name), { icon: "trash", kind: "danger" })}
    </div>`;
  openSheet(() => ({ title: name, body }));
}

/** @param {string} code @param {Seat} who */
async function openCode(code, { player, name }) {
  const { seat_code, path } = await recoverSeat(code, player);
  const qr = await linkTo(path);
  const body = html`
    <p class="soft">${t("pages.seat_code.recover_about", { name })}</p>
    ${seatCodeCard(code, seat_code, qr)}
    ${button(t("pages.owner.here", { name }), () => go(path), { icon: "play", kind: "primary" })}`;
  openSheet(() => ({ title: t("pages.seat_code.recover"), body }));
}
