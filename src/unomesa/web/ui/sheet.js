// A modal dialog: a sheet from the bottom of a phone, a panel on larger screens. Escape, Back, its
// close button and a tap outside all close it. It never lingers, so it cannot swallow a tap.

import { icon } from "../art/icons.js";
import { t } from "../session/i18n.js";
import { classes, html, useLayoutEffect, useRef } from "./html.js";

/** @import { Markup } from "./html.js" */
/**
 * @typedef {{title: string, body: Markup, kind?: string, tools?: Markup, calm?: boolean}} Parts A
 *   `calm` sheet does not start on its field, which would bring up a phone's keyboard.
 * @typedef {(close: () => void) => Parts | null | undefined | false} SheetView Called at each
 *   drawing, and may use hooks. The sheet closes when it has nothing to show.
 */

/** @param {{view: SheetView, close: () => void}} props */
export function Sheet({ view, close }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const pressed = useRef(/** @type {EventTarget | null} */ (null));
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    /** @type {HTMLElement | null | undefined} */
    const first =
      element?.querySelector(":not([data-calm]) > .sheet-body form input") ??
      element?.querySelector("h2");
    first?.focus();
    return () => element?.close(); // which gives the focus back
  }, []);
  const parts = view(close);
  useLayoutEffect(() => void (parts || close()));
  if (!parts) return null;
  // A press counts as outside by where it began, since a text selection may end outside.
  const press = (/** @type {Event} */ { target }) => {
    pressed.current = target;
  };
  const outside = (/** @type {Event} */ { target }) =>
    void (target === dialog.current && target === pressed.current && close());
  return html`
    <dialog ref=${dialog} class=${classes("sheet", parts.kind)} aria-label=${parts.title}
      data-calm=${parts.calm} onClose=${close} onMouseDown=${press} onClick=${outside}>
      <div class="sheet-head">
        <h2 tabindex="-1" autofocus>${parts.title}</h2>
        ${parts.tools}
        <button class="button round quiet" aria-label=${t("pages.close")} onClick=${close}>
          ${icon("close")}
        </button>
      </div>
      <div class="sheet-body" tabindex="0">${parts.body}</div>
    </dialog>`;
}
