// Where the player is: one page, and the sheets open over it. Each has an entry in the browser's
// history, so Back closes the top sheet before it leaves the page.

import { addressOf } from "../session/address.js";
import { prefs } from "../session/prefs.js";
import { randomHex } from "../session/random.js";
import { render } from "../vendor/preact.js";
import { html } from "./html.js";
import { placeNotices } from "./notices.js";
import { Sheet } from "./sheet.js";
import { ignoreSecondTap } from "./taps.js";

/** @import { Markup } from "./html.js" */
/** @import { SheetView } from "./sheet.js" */
/**
 * @typedef {{view: () => Markup, address?: string}} Page `address` replaces the one that led to it.
 * @typedef {{deal?: boolean, configure?: {rules_name?: string, real_cards?: boolean},
 *   claimed?: string}} Intent What to do on arriving at a table. `claimed` is the token that a seat code has just given.
 * @typedef {(url: URL, intent: Intent) => Promise<Page>} Router Loads all that a page needs.
 */

/** @type {Router} */
let router;
/** @type {Required<Page> & {visit: string, key: number}} `visit` marks its entries in the history. */
let page;
/** @type {{view: SheetView, close: () => void, key: string, lasting: boolean}[]} */
let sheets = [];
let requests = 0;
let drawing = false;
/** @type {Promise<void> | null} our own step back through the history, until it lands */
let unwinding = null;
let unwound = () => {};

/** @param {Router} pageAt @param {(action: () => unknown) => unknown} attempt reports a failure */
export async function start(pageAt, attempt) {
  router = pageAt;
  await reopen();
  addEventListener("popstate", ({ state }) => {
    if (unwinding) unwound();
    else if (state?.visit !== page.visit) return attempt(reopen);
    else sheets = sheets.slice(0, state.sheets);
    setAddress(page.address);
    redraw();
  });
  // Coming back from another site may thaw a page whose sockets are long dead.
  addEventListener("pageshow", ({ persisted }) => persisted && attempt(reopen));
  prefs.watch("language", redraw);
}

/** Go to another page. @param {string} path @param {Intent} [intent] */
export const go = (path, intent = {}) => show(addressOf(path), intent, true);

/** Show, afresh, the page that the address names. */
export const reopen = () => show(location.href, {}, false);

/** @param {string} href @param {Intent} intent @param {boolean} isNew to the history */
async function show(href, intent, isNew) {
  const key = ++requests;
  const { view, address = href } = await router(new URL(href), intent);
  if (key !== requests) return;
  sheets = [];
  if (isNew) {
    while (matchHistory()) await unwinding;
    history.pushState(null, "", address);
  }
  const entry = { visit: randomHex(4), sheets: 0, ...history.state };
  history.replaceState(entry, "", address);
  if (!page) document.body.replaceChildren();
  else focusHeading();
  page = { view, address, visit: entry.visit, key };
  document.title = "unomesa";
  draw();
}

/** Change the address of the page that is showing. @param {string} address */
export function setAddress(address) {
  page.address = address;
  if (location.href !== address) history.replaceState(history.state, "", address);
}

/**
 * Open a sheet over whatever is showing.
 * @param {SheetView} view
 * @param {boolean} [lasting] it holds something typed, or a code, that a deal must not sweep away
 */
export function openSheet(view, lasting = false) {
  const close = () => closeWhere((sheet) => sheet.close === close);
  sheets = [...sheets, { view, close, key: randomHex(4), lasting }];
  ignoreSecondTap();
  redraw();
}

export const underSheet = () => sheets.length > 0;
export const closeSheets = () => closeWhere(() => true);
export const closePassingSheets = () => closeWhere(({ lasting }) => !lasting);

/** @param {(sheet: (typeof sheets)[0]) => boolean} closing */
function closeWhere(closing) {
  if (!sheets.some(closing)) return;
  sheets = sheets.filter((sheet) => !closing(sheet));
  ignoreSecondTap();
  redraw();
}

/** Draw the page and its sheets again, once, before the next event. */
export function redraw() {
  if (drawing || !page) return;
  queueMicrotask(draw);
  drawing = true;
}

function draw() {
  drawing = false;
  const open = sheets.map((sheet) => html`<${Sheet} ...${sheet} />`);
  render([html`<main><${page.view} key=${page.key} /></main>`, open], document.body);
  document.documentElement.classList.toggle("sheet-open", sheets.length > 0);
  placeNotices();
  matchHistory();
}

/** Give the history one entry for each open sheet. Returns the step back, if one is under way. */
function matchHistory() {
  if (unwinding || history.state?.visit !== page.visit) return unwinding;
  let depth = history.state.sheets;
  while (depth < sheets.length) history.pushState({ visit: page.visit, sheets: ++depth }, "");
  if (depth === sheets.length) return null;
  unwinding = new Promise((resolve) => {
    unwound = () => {
      unwinding = null;
      resolve();
    };
  });
  history.go(sheets.length - depth);
  return unwinding;
}

/** A screen reader starts a new screen at its heading, or its one field, once it is drawn. */
export function focusHeading() {
  queueMicrotask(() => {
    scrollTo(0, 0);
    const heading = document.querySelector(".layer h1") ?? document.querySelector("main h1");
    if (!(heading instanceof HTMLElement) || sheets.length) return;
    // The felt may already have put the keyboard on a choice that it is waiting for.
    if (heading.closest("uno-table")?.contains(document.activeElement)) return;
    heading.tabIndex = -1;
    const field = document.querySelector("main form input");
    (field instanceof HTMLElement ? field : heading).focus({ preventScroll: true });
  });
}
