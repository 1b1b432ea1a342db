// A QR code that the server has drawn.

import { t } from "../session/i18n.js";
import { html } from "./html.js";

/** A blank square, until it has come. @param {{svg: string} | null | undefined} qr */
export function picture(qr) {
  const src = qr && `data:image/svg+xml,${encodeURIComponent(qr.svg)}`;
  return html`<span class="qr">${src && html`<img src=${src} alt=${t("pages.invite.qr")} />`}</span>`;
}
