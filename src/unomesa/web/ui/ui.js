// Notices and dialogs. None of them lingers while it closes, so none can swallow a tap.

import { icon } from "../art/icons.js";
import { t } from "../session/i18n.js";
import { fill, h, patch } from "./dom.js";

const TOAST_MS = 4500;
const SPOKEN_KEPT = 12;

const spoken = h("div", { class: "sr-only", id: "announcer", role: "log" });
const toasts = h("div", { class: "toasts", "aria-hidden": true });
const notices = h("div", { class: "notices" }, spoken, toasts);

/** A modal dialog hides and silences the rest of the page, so notices move into the top one. */
function placeNotices() {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  document.documentElement.classList.toggle("sheet-open", top !== document.body);
  if (notices.parentNode === top) return;
  spoken.replaceChildren();
  top.append(notices);
}
placeNotices();

/**
 * Say something to a screen reader alone.
 * @param {string} text
 */
export function announce(text) {
  placeNotices();
  spoken.append(h("p", null, text));
  if (spoken.childElementCount > SPOKEN_KEPT) spoken.firstElementChild?.remove();
}

/**
 * Show and say a sentence for a moment. Taps go through it.
 * @param {string} text
 */
export function toast(text) {
  const shown = h("p", { class: "toast" }, text);
  fill(toasts, shown);
  setTimeout(() => shown.remove(), TOAST_MS + 25 * text.length);
  announce(text);
}

/**
 * Open a modal dialog: a sheet from the bottom of a phone, a panel on larger screens. Escape,
 * its close button and a tap outside all close it.
 * @param {{title: string, body: import("./dom.js").Child, kind?: string, onClose?: () => void}} parts
 */
export function sheet({ title, body, kind, onClose }) {
  const content = h("div", { class: "sheet-body", tabindex: 0 }, body);
  const heading = h("h2", { tabindex: -1, autofocus: true }, title);
  const closer = h(
    "button",
    { class: "button round quiet", "aria-label": t("pages.close"), on: { click: close } },
    icon("close"),
  );
  const dialog = h(
    "dialog",
    { class: ["sheet", kind], "aria-label": title },
    h("div", { class: "sheet-head" }, heading, closer),
    content,
  );
  function close() {
    if (!dialog.isConnected) return;
    dialog.close();
    dialog.remove();
    placeNotices();
    onClose?.();
  }
  dialog.addEventListener("close", close);
  dialog.addEventListener("mousedown", (event) => event.target === dialog && close());
  document.body.append(dialog);
  dialog.showModal();
  content.querySelector("form")?.querySelector("input")?.focus();
  placeNotices();
  /** @param {string} text */
  function retitle(text) {
    patch(heading, text);
    dialog.setAttribute("aria-label", text);
    closer.setAttribute("aria-label", t("pages.close"));
  }
  return { dialog, content, close, retitle };
}

export function closeSheets() {
  for (const dialog of document.querySelectorAll("dialog.sheet")) {
    dialog.dispatchEvent(new Event("close"));
  }
}

/**
 * Offer text as a file to keep.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {(file: File) => unknown} use */
export function chooseFile(use) {
  document.querySelector("input[type=file]")?.remove();
  const picker = h("input", { type: "file", hidden: true });
  picker.addEventListener("change", () => picker.files?.[0] && use(picker.files[0]));
  // iOS may never report the choice to an input that is not in the page.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(picker);
  picker.click();
}
