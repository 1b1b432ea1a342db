// Putting the table on a screen for the whole room: another one, or this one.

import { spaced, t } from "../../session/i18n.js";
import { isReachable } from "../../session/invitations.js";
import { withPass } from "../../session/passes.js";
import { attempt, button } from "../../ui/controls.js";
import { html, useLayoutEffect } from "../../ui/html.js";
import { go, openSheet } from "../../ui/navigation.js";
import { picture } from "../../ui/qr.js";
import { letPhonesIn, openSeatCode, qrFor, typed } from "../inviting/invite.js";
import { leaving, personOf } from "../people/seat.js";
import { handOnly } from "./settings.js";

/** @import { Session } from "../../session/session.js" */

/** @param {Session} session */
export function openSharedScreen(session) {
  openSheet(() => {
    if (!session.state) return null;
    if (!isReachable(session)) return { title: t("pages.tv.title"), body: letPhonesIn(session) };
    const watch = session.state.watch_code || undefined;
    const qr = qrFor(session, withPass(`/tv/${session.code}`, { watch }));
    const body = html`
      <p class="soft">${t("pages.tv.how")}</p>
      ${watch && html`<p class="callout">${t("pages.tv.watch_code", { code: spaced(watch) })}</p>`}
      <div class="invitation large">${picture(qr)}<p class="address">${qr && typed(qr.link)}</p></div>
      ${handOnly(session)}
      ${button(t("pages.tv.here"), () => vacate(session), { icon: "tv", kind: "quiet" })}`;
    return { title: t("pages.tv.title"), body };
  }, true);
}

/** A shared screen holds no seat, so each of this device's is first moved or given up. @param {Session} session */
function vacate(session) {
  openSheet(() => {
    const connection = session.connections.find(({ token }) => token);
    const who = connection && personOf(connection);
    useLayoutEffect(
      () => void (connection || attempt(() => go(`/tv/${session.code}`))),
      [connection],
    );
    if (!who) return null;
    const { name } = who;
    const leave = () => session.leave(connection);
    const body = html`
      <p class="soft">${t("pages.tv.seat_about")}</p>
      ${button(t("pages.tv.move"), () => openSeatCode(session, who), { icon: "phone", kind: "primary" })}
      ${button(t("pages.tv.give_up"), leave, { icon: "leave", kind: "danger" })}
      <p class="soft fine">${leaving(connection)}</p>`;
    return { title: t("pages.tv.seat", { name }), body };
  }, true);
}
