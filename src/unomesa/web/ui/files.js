// What enters and leaves the page: files and links.

import { t } from "../session/i18n.js";
import { toast, topLayer } from "./notices.js";

/** Offer a file to keep. @param {string} name @param {string | Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {(file: File) => unknown} use */
export function chooseFile(use) {
  document.querySelector("input[type=file]")?.remove();
  const picker = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  picker.addEventListener("change", () => picker.files?.[0] && use(picker.files[0]));
  topLayer().append(picker); // iOS may never report the choice to an input outside the page
  picker.click();
}

/** Share or copy. Over plain http there is only the old way. @param {string} value @param {"url" | "text"} kind */
export async function share(value, kind = "url") {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    return navigator.share({ [kind]: value }).catch(() => null); // closing the chooser is no failure
  }
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const field = document.createElement("textarea");
  topLayer().append(Object.assign(field, { className: "sr-only", readOnly: true, value }));
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, value.length);
  const copied = document.execCommand("copy");
  field.remove();
  focused.focus({ preventScroll: true });
  toast(copied ? t(kind === "url" ? "pages.copied" : "alone.daily.copied") : value);
}
