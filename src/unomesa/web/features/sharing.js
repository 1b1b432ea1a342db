// A public link to a table, for people in other homes.

import { api } from "../session/api.js";
import { t } from "../session/i18n.js";
import { remember } from "../session/storage.js";
import { ownerSecret } from "../session/tickets.js";
import { button, confirm } from "../ui/controls.js";
import { share } from "../ui/files.js";
import { html, useLayoutEffect } from "../ui/html.js";
import { openSheet, redraw } from "../ui/navigation.js";
import { picture } from "../ui/qr.js";
import { prepare, useLoaded } from "./loading.js";

/** @import { Session } from "../session/session.js" */
/** @import { Sharing } from "../session/wire.js" */

const ASK_AGAIN_MS = 1500;

/** @param {Session} session */
export async function openSharing(session) {
  await prepare();
  const route = `/tables/${session.code}/share`;
  openSheet(() => {
    const asking = useLoaded(() => api(route, { token: session.front.token }));
    const { value, error, retry } = asking;
    /** @type {Sharing | undefined} */
    const sharing = asking.latest;
    useLayoutEffect(() => {
      const timer = value || error ? setTimeout(retry, ASK_AGAIN_MS) : undefined;
      return () => clearTimeout(timer);
    }, [value, error]);
    useLayoutEffect(() => {
      if (sharing?.link) remember(`shared.${session.code}`, sharing.link);
      redraw();
    }, [sharing?.link]);

    const host = session.can("configure");
    /** @param {boolean} shared */
    async function set(shared) {
      const token = ownerSecret() || host?.token;
      await api(ownerSecret() ? `/owner${route}` : route, { body: { shared }, token });
      retry();
    }
    const body = sharing ? view(sharing, (host || ownerSecret()) && set) : asking.instead;
    return { title: t("pages.invite.afar"), body };
  }, true);
}

/**
 * @param {Sharing} sharing
 * @param {((shared: boolean) => unknown) | ""} set for whoever may start or stop it
 */
function view({ status, shared, link, svg, help }, set) {
  const verb = t("kept.share.stop");
  const question = { title: verb, text: t("kept.share.stop_about"), verb };
  const stop =
    set && button(verb, () => confirm(question, () => set(false)), { kind: "danger quiet small" });
  const running = status !== "off" && status !== "missing";
  if (!shared || !running) {
    const label = t(help ? "features.retry" : "kept.share.start");
    const start =
      running || ownerSecret()
        ? set && button(label, () => set(true), { icon: "globe", kind: "primary" })
        : html`<p>${t("kept.share.ask_owner")}</p>`;
    return html`
      <p>${t(shared && status === "off" ? "kept.share.dead" : "kept.share.about")}</p>
      <p class="callout">${t("kept.share.warning")}</p>
      ${help && html`<p class="fault" role="alert">${help}</p>`}
      ${start}${shared && stop}`;
  }
  if (!link || !svg) {
    return html`<p class="trouble" role="status">${t(`kept.share.${status}`)}</p>${stop}`;
  }
  return html`
    <div class="invitation large">${picture({ svg })}</div>
    <p class="address fine">${link}</p>
    ${button(t("pages.invite.copy"), () => share(link), { icon: "link", kind: "primary" })}
    <p class="soft fine">${t("kept.share.fine")}</p>
    ${stop}`;
}
