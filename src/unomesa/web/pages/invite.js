// Bringing other devices to the table: its QR code, link and number, and single-use seat codes.

import { api } from "../session/api.js";
import { spaced, t } from "../session/i18n.js";
import { prefs } from "../session/prefs.js";
import { button, toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { go } from "../ui/navigation.js";
import { toast } from "../ui/ui.js";

/** @import { Session } from "../session/session.js" */
/** @typedef {{link: string, svg: string}} Qr The server knows the address that others can reach. */

/** @type {Map<string, Qr | null>} by path; null while it is on its way */
const qrs = new Map();

/**
 * The link and QR code of a path, if they have come. If not, the table is redrawn when they do.
 * @param {Session} session
 * @param {string} path
 */
function qrFor(session, path) {
  if (!qrs.has(path) && session.front.status === "online") {
    qrs.set(path, null);
    api("/qr", { body: { path } }).then(
      (qr) => qrs.set(path, qr) && session.changed(),
      () => qrs.delete(path),
    );
  }
  return qrs.get(path);
}

/** @param {Qr | null | undefined} qr */
function picture(qr) {
  const src = qr && `data:image/svg+xml,${encodeURIComponent(qr.svg)}`;
  return h("span", { class: "qr" }, src && h("img", { src, alt: t("pages.invite.qr") }));
}

/** An address as one would type it. @param {string} link */
const typed = (link) => link.replace(/^http:\/\//, "");

/** Share or copy a link. Over plain http there is only the old way. @param {string} url */
export async function share(url) {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    return navigator.share({ url }).catch(() => null); // closing the chooser is no failure
  }
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const field = h("textarea", { class: "sr-only", readonly: true }, url);
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, url.length);
  const copied = document.execCommand("copy");
  field.remove();
  focused.focus({ preventScroll: true });
  toast(copied ? t("pages.copied") : url);
}

/**
 * @param {Session} session
 * @param {boolean} [large] as a sheet or a shared screen shows it
 * @returns {HTMLElement}
 */
export function invitation(session, large = session.tv) {
  const qr = qrFor(session, `/t/${session.code}`);
  const enlarge = {
    "aria-label": t("pages.invite.enlarge"),
    on: { click: () => openInvite(session) },
  };
  const copy = () => qr && share(qr.link);
  return h(
    "div",
    { class: ["invitation", large && "large"] },
    large ? picture(qr) : h("button", enlarge, picture(qr)),
    h(
      "div",
      null,
      h("p", { class: "soft" }, t("pages.invite.how")),
      h("p", { class: "address" }, qr && typed(qr.link.replace(/\/t\/\d+$/, ""))),
      h("p", { class: "code" }, spaced(session.code)),
      !session.tv && button(t("pages.invite.copy"), copy, { icon: "link", kind: "small" }),
    ),
  );
}

/** @param {Session} session */
export const openInvite = (session) =>
  session.sheet("pages.invite.title", () => invitation(session, true));

/** @param {Session} session */
export function openSharedScreen(session) {
  const path = `/tv/${session.code}`;
  session.sheet("pages.tv.title", () => {
    const qr = qrFor(session, path);
    const [name, about] = [t("pages.tv.hand_only"), t("pages.tv.hand_only_about")];
    return [
      h("p", { class: "soft" }, t("pages.tv.how")),
      h(
        "div",
        { class: "invitation large" },
        picture(qr),
        h("p", { class: "address" }, qr && typed(qr.link)),
      ),
      toggle({ key: "hand-only", name, about, on: prefs.get("handOnly") }, (on) =>
        prefs.set("handOnly", on),
      ),
      button(t("pages.tv.here"), () => go(path), { icon: "tv", kind: "quiet" }),
    ];
  });
}

/**
 * Show a single-use code for a seat: one's own, to change device, or an absent player's.
 * @param {Session} session
 * @param {{player: number, name: string}} seat
 */
export async function openSeatCode(session, { player, name }) {
  const own = session.of(player);
  const reply = await (own
    ? own.send({ type: "seat_code" })
    : session.send({ type: "seat_code", player }));
  const asked = session.state.seq;
  const which = own ? "move" : "recover";
  session.sheet(`pages.seat_code.${which}`, () => {
    const used = session.state.events.some(
      (event) => event.notice === "claimed" && event.player === player && event.seq > asked,
    );
    if (used || own?.status === "revoked") return null;
    return [
      h("p", { class: "soft" }, t(`pages.seat_code.${which}_about`, { name })),
      h(
        "div",
        { class: "invitation large" },
        picture(qrFor(session, reply.path)),
        h("p", { class: "code" }, spaced(reply.seat_code)),
      ),
      h("p", { class: "soft fine" }, t("pages.seat_code.fine")),
    ];
  });
}
