// For whoever started the server: its latest tables, and a way back into any seat.

import { avatar } from "../../art/avatar.js";
import { icon } from "../../art/icons.js";
import { askToDelete, openTableFile } from "../../features/kept.js";
import { prepare, useLoaded } from "../../features/loading.js";
import { api } from "../../session/api.js";
import { spaced, t } from "../../session/i18n.js";
import { linkTo } from "../../session/links.js";
import { ownerSecret, recoverSeat } from "../../session/tickets.js";
import { button, caption, once } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { go, openSheet } from "../../ui/navigation.js";
import { seatCodeCard } from "../inviting/invite.js";
import { tableButton } from "./my-tables.js";

/** @import { SavedTable } from "../../session/tickets.js" */
/** @typedef {{player: number, name: string, bot: string | null}} Seat */
/** @typedef {Omit<SavedTable, "tokens" | "seats"> & {host: number | null, seats: Seat[], watchers: Seat[]}} Listed */

export async function openAllTables() {
  await prepare();
  openSheet(() => {
    /** @type {() => Promise<{tables: Listed[]}>} */
    const load = () => api("/owner/tables", { token: ownerSecret() });
    const { value, instead } = useLoaded(load);
    const rows = value?.tables.map((table) => {
      const entry = tableButton(
        table,
        () => openPeople(table),
        t("pages.table", { code: spaced(table.code) }),
      );
      return html`<li key=${table.code}>${entry}</li>`;
    });
    const about = t(rows?.length ? "pages.owner.about" : "pages.owner.none");
    const file = button(t("kept.open"), openTableFile, { icon: "upload" });
    const body = rows
      ? html`${file}<p class="soft">${about}</p><ul class="rows">${rows}</ul>`
      : instead;
    return { title: t("pages.owner.title"), body };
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
