// Bringing other devices to the table: its QR code, link and number, and single-use seat codes.

import { api } from "../core/api.js";
import { h } from "../core/dom.js";
import { spaced, t } from "../core/i18n.js";
import { prefs } from "../core/prefs.js";
import { toast } from "../core/ui.js";
import { button, toggle } from "./controls.js";
import { go } from "./router.js";

/** @import { Sitting } from "./sitting.js" */
/** @typedef {{link: string, svg: string}} Qr The server knows the address that others can reach. */

/** @type {Map<string, Qr | null>} by path; null while it is on its way */
const qrs = new Map();

/**
 * The link and QR code of a path, if they have come. If not, the table is redrawn when they do.
 * @param {Sitting} sitting
 * @param {string} path
 */
function qrFor(sitting, path) {
  if (!qrs.has(path) && sitting.front.status === "online") {
    qrs.set(path, null);
    api("/qr", { body: { path } }).then(
      (qr) => qrs.set(path, qr) && sitting.changed(),
      () => qrs.delete(path),
    );
  }
  return qrs.get(path);
}

/** @param {Qr | null | undefined} qr */
function picture(qr) {
  const src = qr && `data:image/svg+xml,${encodeURIComponent(qr.svg)}`;
  return h("span", { class: "qr" }, src && h("img", { src, alt: t("shell.invite.qr") }));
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
  toast(copied ? t("shell.copied") : url);
}

/**
 * @param {Sitting} sitting
 * @param {boolean} [large] as a sheet or a shared screen shows it
 * @returns {HTMLElement}
 */
export function invitation(sitting, large = sitting.tv) {
  const qr = qrFor(sitting, `/t/${sitting.code}`);
  const enlarge = {
    "aria-label": t("shell.invite.enlarge"),
    on: { click: () => openInvite(sitting) },
  };
  const copy = () => qr && share(qr.link);
  return h(
    "div",
    { class: ["invitation", large && "large"] },
    large ? picture(qr) : h("button", enlarge, picture(qr)),
    h(
      "div",
      null,
      h("p", { class: "soft" }, t("shell.invite.how")),
      h("p", { class: "address" }, qr && typed(new URL(qr.link).origin)),
      h("p", { class: "code" }, spaced(sitting.code)),
      !sitting.tv && button(t("shell.invite.copy"), copy, { icon: "link", kind: "small" }),
    ),
  );
}

/** @param {Sitting} sitting */
export const openInvite = (sitting) =>
  sitting.sheet("shell.invite.title", () => invitation(sitting, true));

/** @param {Sitting} sitting */
export function openSharedScreen(sitting) {
  const path = `/tv/${sitting.code}`;
  sitting.sheet("shell.tv.title", () => {
    const qr = qrFor(sitting, path);
    const [name, about] = [t("shell.tv.hand_only"), t("shell.tv.hand_only_about")];
    return [
      h("p", { class: "soft" }, t("shell.tv.how")),
      h(
        "div",
        { class: "invitation large" },
        picture(qr),
        h("p", { class: "address" }, qr && typed(qr.link)),
      ),
      toggle({ key: "hand-only", name, about, on: prefs.get("handOnly") }, (on) =>
        prefs.set("handOnly", on),
      ),
      button(t("shell.tv.here"), () => go(path), { icon: "tv", kind: "quiet" }),
    ];
  });
}

/**
 * Show a single-use code for a seat: one's own, to change device, or an absent player's.
 * @param {Sitting} sitting
 * @param {{player: number, name: string}} seat
 */
export async function openSeatCode(sitting, { player, name }) {
  const own = sitting.of(player);
  const reply = await (own
    ? own.send({ type: "seat_code" })
    : sitting.send({ type: "seat_code", player }));
  const asked = sitting.state.seq;
  const which = own ? "move" : "recover";
  sitting.sheet(`shell.seat_code.${which}`, () => {
    const used = sitting.state.events.some(
      (event) => event.notice === "claimed" && event.player === player && event.seq > asked,
    );
    if (used || own?.status === "revoked") return null;
    return [
      h("p", { class: "soft" }, t(`shell.seat_code.${which}_about`, { name })),
      h(
        "div",
        { class: "invitation large" },
        picture(qrFor(sitting, reply.path)),
        h("p", { class: "code" }, spaced(reply.seat_code)),
      ),
      h("p", { class: "soft fine" }, t("shell.seat_code.fine")),
    ];
  });
}
