// Sentences that pass. They are kept outside Preact's tree, since a screen reader hears a live
// region only while it stays the same element.

const TOAST_MS = 4500;
const SPOKEN_KEPT = 12;

/** @param {string} tag @param {string} className @param {string} [textContent] */
const element = (tag, className, textContent) =>
  Object.assign(document.createElement(tag), { className, textContent });

const spoken = element("div", "sr-only");
const toasts = element("div", "toasts");
const notices = element("div", "notices");
spoken.id = "announcer";
spoken.setAttribute("role", "log");
toasts.setAttribute("aria-hidden", "true");
notices.append(spoken, toasts);

/** A modal dialog hides and silences the rest of the page. This is the element that stays active. */
export const topLayer = () =>
  [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;

export function placeNotices() {
  if (notices.parentNode === topLayer()) return;
  spoken.replaceChildren();
  topLayer().append(notices);
}

let generation = 0;

/** Empty the screen reader's log, and drop what was about to be added to it. */
export function clearAnnounced() {
  generation++;
  spoken.replaceChildren();
}

/** Say something to a screen reader alone. @param {string} text */
export function announce(text) {
  if (!text) return;
  const asked = generation;
  // Wait for any sheet that is closing, since moving the log out of it empties the log.
  setTimeout(() => {
    if (asked !== generation) return;
    spoken.append(element("p", "", text));
    if (spoken.childElementCount > SPOKEN_KEPT) spoken.firstElementChild?.remove();
  });
}

/** Show and say a sentence for a moment. Taps go through it. @param {string} text */
export function toast(text) {
  const shown = element("p", "toast", text);
  toasts.replaceChildren(shown);
  setTimeout(() => shown.remove(), TOAST_MS + 25 * text.length);
  announce(text);
}
