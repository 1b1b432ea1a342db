// Bringing other devices to the table: its QR code, link and number, and single-use seat codes.

import { onDevice, visiting } from "../../session/address.js";
import { localHost } from "../../session/api.js";
import { spaced, t } from "../../session/i18n.js";
import { isReachable } from "../../session/invitations.js";
import { linkTo } from "../../session/links.js";
import { withPass } from "../../session/passes.js";
import { prefs } from "../../session/prefs.js";
import { attempt, button } from "../../ui/controls.js";
import { share } from "../../ui/files.js";
import { classes, html, useLayoutEffect, useState } from "../../ui/html.js";
import { openSheet, redraw } from "../../ui/navigation.js";
import { picture } from "../../ui/qr.js";
import { otherHomes } from "./other-homes.js";

/** @import { Session } from "../../session/session.js" */
/** @import { Qr } from "../../session/wire.js" */

const SEAT_CODE_MS = 300_000;
const NOBODY_MS = 60_000; // this long alone, and the usual causes are offered

/** @type {Map<string, Qr | null>} by address and path; null while it is on its way */
const qrs = new Map();

/**
 * The link and QR code of a path, if they have come. If not, the page is redrawn when they do.
 * @param {Session} session
 * @param {string} plain a path, to which the table's key is added
 */
export function qrFor(session, plain) {
  const path = withPass(plain, { key: session.state.key });
  const key = prefs.get("address") + path;
  if (!qrs.has(key) && session.front.status === "online") {
    qrs.set(key, null);
    linkTo(path).then(
      (qr) => qrs.set(key, qr) && redraw(),
      () => qrs.delete(key),
    );
  }
  return qrs.get(key);
}

/** An address as one would type it. From afar, or to a phone, it needs its secret. @param {string} link */
export const typed = (link) => (visiting || onDevice ? link : link.replace(/^http:\/\/|\?.*/g, ""));

/**
 * @param {Session} session
 * @param {boolean} [large] as a sheet or a shared screen shows it
 * @returns {import("../../ui/html.js").Markup}
 */
export function invitation(session, large = session.tv) {
  if (!isReachable(session)) return letPhonesIn(session);
  const path = `/t/${session.code}`;
  const qr = qrFor(session, path);
  const enlargeable = html`
    <button aria-label=${t("pages.invite.enlarge")} onClick=${() => openInvite(session)}>
      ${picture(qr)}
    </button>`;
  const address = qr && typed(qr.link).slice(0, -path.length);
  const byHand = html`
    <p class="soft">${t("pages.invite.how")}</p>
    <p class="address">${address?.split(/(?=:\d)/).map((part) => [part, html`<wbr />`])}</p>
    <p class="code">${spaced(session.code)}</p>`;
  const copy = () => qr && share(qr.link);
  return html`
    <div class=${classes("invitation", large && "large")}>
      ${large ? picture(qr) : enlargeable}
      <div>
        ${visiting || onDevice ? html`<p class="soft">${t("pages.visitor.invite")}</p>` : byHand}
        <div class="sending">
          ${!session.tv && button(t("pages.invite.copy"), copy, { icon: "link", kind: "small" })}
          <span class="afar">${otherHomes(session)}</span>
        </div>
      </div>
    </div>
    ${session.state.locked && html`<p class="callout">${t("pages.lock.on")}</p>`}
    ${localHost.trouble?.() && html`<p class="callout">${localHost.trouble()}</p>`}
    <${Reach} session=${session} qr=${qr} />`;
}

/** On the site, nobody is called until this is tapped. @param {Session} session */
export const letPhonesIn = ({ code }) => html`
  <p class="soft fine">${t("site.introduced")}</p>
  ${button(t("site.invite"), () => localHost.invite?.(code), { icon: "link", kind: "small" })}`;

/** Who can follow the link, and what to try if nobody does. @param {{session: Session, qr?: Qr}} props */
function Reach({ session, qr: latest }) {
  const [qr, setQr] = useState(latest); // kept while another address's is on its way
  useLayoutEffect(() => void (latest && setQr(latest)), [latest]);
  const [waited, setWaited] = useState(false);
  useLayoutEffect(() => {
    const timer = setTimeout(() => setWaited(true), NOBODY_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!qr?.local) return null;

  const { seats, watchers } = session.state;
  const devices =
    seats.filter(({ bot, beside }) => !bot && beside === null).length + watchers.length;
  const causes = html`
    <details>
      <summary>${t("pages.invite.nobody")}</summary>
      <ol>${["wifi", "firewall", "guests"].map((key) => html`<li>${t(`pages.invite.${key}`)}</li>`)}</ol>
    </details>`;
  const choose = (/** @type {any} */ { target }) =>
    attempt(() => prefs.set("address", target.value));
  const addresses = html`
    <label class="row">
      ${t("pages.invite.address")}
      <select value=${prefs.get("address") || new URL(qr.link).hostname} onChange=${choose}>
        ${qr.addresses.map((address) => html`<option value=${address}>${address}</option>`)}
      </select>
    </label>`;
  return html`
    <div class="reach soft fine">
      <p>${t("pages.invite.local")}</p>
      ${qr.addresses.length > 1 && addresses}${waited && devices < 2 && causes}
    </div>`;
}

/** @param {Session} session */
export const openInvite = (session) =>
  openSheet(
    () => session.state && { title: t("pages.invite.title"), body: invitation(session, true) },
  );

/** @param {string} code @param {string} seatCode @param {Qr | null | undefined} qr */
export const seatCodeCard = (code, seatCode, qr) => html`
  <div class="invitation large">
    ${picture(qr)}
    <div>
      <p class="soft">${t("pages.table", { code: spaced(code) })}</p>
      <p class="code">${spaced(seatCode)}</p>
    </div>
  </div>
  <p class="soft fine">${t("pages.seat_code.fine")}</p>`;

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
  const which = own ? "move" : "recover";
  openSheet((close) => {
    useLayoutEffect(() => {
      const timer = setTimeout(close, SEAT_CODE_MS);
      return () => clearTimeout(timer);
    }, []);
    // An absent player's code is spent, or void, once they are here again.
    if (!session.state || (own ? own.status === "revoked" : !session.can("seat_code", player)))
      return null;
    const body = html`
      <p class="soft">${t(`pages.seat_code.${which}_about`, { name })}</p>
      ${seatCodeCard(session.code, reply.seat_code, qrFor(session, reply.path))}`;
    return { title: t(`pages.seat_code.${which}`), body };
  }, true);
}
