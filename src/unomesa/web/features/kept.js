// A table that lasts: its name, its people, its file, and the end of it.

import { api } from "../session/api.js";
import { t } from "../session/i18n.js";
import { forgetTable, ownerSecret } from "../session/tickets.js";
import { ask } from "../ui/ask.js";
import { button, confirm } from "../ui/controls.js";
import { download } from "../ui/files.js";
import { html } from "../ui/html.js";
import { go, openSheet } from "../ui/navigation.js";
import { toast } from "../ui/notices.js";
import { prepare } from "./loading.js";
import { named, openMerging, retireButton } from "./people.js";

/** @import { Session } from "../session/session.js" */

const patience = 3 * 3600_000; // decades of play take minutes, and a small computer far longer

/** For the host: name the table or, once it has a name, look after it. @param {Session} session */
export async function openKept(session) {
  await prepare();
  if (!session.state.title) return askTitle(session);
  openSheet(() => {
    if (!session.can("configure")) return null;
    const { title, seats, watchers, status, alone } = session.state;
    const people = [...seats.filter(({ bot }) => !bot), ...watchers.filter(isSomebody)]
      .filter(({ gone }) => !gone)
      .map(
        (who) =>
          html`<li key=${who.player}>${named(session, who)}${retireButton(session, who)}</li>`,
      );
    const kind = "tile";
    const erase = () => askToDelete(session.code, title ?? "", hostsToken(session));
    const body = html`
      <p class="soft">${t(alone ? "kept.about_mine" : "kept.about")}</p>
      ${!alone && html`<ul class="rows">${people}</ul>`}
      <div class="tiles">
        ${button(t("kept.name"), () => askTitle(session), { icon: "star", kind })}
        ${button(t("kept.save"), () => saveTable(session), { icon: "download", kind })}
        ${session.can("merge") && button(t("kept.merge"), () => openMerging(session), { icon: "people", kind })}
        ${button(t("kept.delete"), erase, { icon: "trash", kind: "tile danger" })}
      </div>
      ${status === "playing" && html`<p class="soft fine">${t("kept.save_playing")}</p>`}`;
    return { title: title ?? "", body };
  });
}

/** @param {import("../session/wire.js").Watcher} watcher */
const isSomebody = ({ claims }) => claims === null;

/** @param {Session} session */
const hostsToken = (session) => session.can("configure")?.token;

/** @param {Session} session */
function askTitle(session) {
  const value = session.state.title ?? "";
  const [title, about] = value ? [t("kept.name")] : [t("pages.keep"), t("kept.keep_about")];
  const [label, verb] = [t("kept.label"), t(value ? "pages.save" : "kept.keep")];
  ask({ kind: "title", title, about, label, verb, value }, (title) =>
    session.send({ type: "configure", title }),
  );
}

/** @param {Session} session */
export async function saveTable(session) {
  const asked = { token: hostsToken(session), blob: true, patience };
  download(`${session.state.title}.unotable`, await api(`/tables/${session.code}/export`, asked));
}

/** How long the backups keep what is deleted. @param {number | null} count */
export const inBackups = (count) =>
  count === null ? t("kept.backups_theirs") : count ? t("kept.backups", { count }) : "";

/**
 * @param {string} code
 * @param {string} name
 * @param {string | null} [token] the host's; without one, the server's owner asks
 */
export async function askToDelete(code, name, token) {
  await prepare();
  const [prefix, as] = token ? ["", { token }] : ["/owner", { token: ownerSecret() }];
  const { backup_days: count } = await api(token ? `/tables/${code}/league` : "/owner/tables", as);
  const [title, verb] = [t("kept.delete_title", { name }), t("pages.rules.delete")];
  confirm({ title, text: `${t("kept.delete_about")} ${inBackups(count)}`, verb }, async () => {
    await api(`${prefix}/tables/${code}/delete`, { body: {}, ...as });
    forgetTable(code);
    await go("/");
    toast(t("kept.deleted", { name }));
  });
}
