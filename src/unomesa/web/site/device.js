// With no server, a table is on a phone: this one, or the one that a link leads to.

import { addressOf } from "../session/address.js";
import { localHost } from "../session/api.js";
import { language, loadArea } from "../session/i18n.js";
import { invitationTo, isElsewhere, noteInvitation } from "../session/invitations.js";
import { forgetTable, tokensAt } from "../session/tickets.js";
import { redraw } from "../ui/navigation.js";
import { atRisk } from "./persistence.js";
import * as python from "./python.js";
import { takeUpdate } from "./updates.js";

/** @import { Lines } from "./lines.js" */
/** @import { Meeting } from "./peers.js" */

/** The phones that this one is with, only while their table is on show. @type {Meeting | null} */
let meeting = null;

/** Take the server's place. */
export async function hostOnDevice() {
  await Promise.all([takeUpdate(), loadArea("site")]);
  Object.assign(localHost, { ask, open, arrive, invite, linkTo, atRisk });
  localHost.trouble = () => meeting?.trouble() ?? "";
}

/** @type {Lines["ask"]} */
async function ask(path, body, token) {
  // The lobby's choices are a file, so that a table can be shown before Python has started.
  if (path.startsWith("/rules?")) return fetch(addressOf(`/api/rules/${language()}`));
  const code = path.match(/^\/tables\/(\d+)/)?.[1];
  // A guest's questions about rules go to the host too, so that they need no Python.
  const theirs = code ? code === meeting?.code : /^\/rul(es|ings)$/.test(path);
  if (theirs && meeting?.lines) return meeting.lines.ask(path, body, token);
  if (code && isElsewhere(code)) throw new Error("that table is on another phone");
  return python.ask(path, body, token);
}

/** @type {Lines["open"]} */
const open = (who, receive, ended) => (meeting?.lines ?? python).open(who, receive, ended);

/** A page is about to be shown: a table's, or another. @param {string | null} code @param {URL} url */
async function arrive(code, url) {
  const secret = new URLSearchParams(url.hash.slice(1)).get("join");
  const changed = code && secret && follow(code, secret);
  if (!code || !isElsewhere(code)) python.startPython();
  if (meeting?.code === code && !changed) return;
  meeting?.close();
  meeting = null;
  if (code && invitationTo(code)) await meet(code);
}

/**
 * Anyone can make a link with any code, so a token goes only to the phone that gave it.
 * @param {string} code
 * @param {string} secret
 */
function follow(code, secret) {
  const known = invitationTo(code);
  const ours = known ? known.keys : Object.keys(tokensAt(code)).length > 0;
  if (ours || secret === known?.secret) return false;
  forgetTable(code);
  noteInvitation(code, { secret, host: "" });
  return true;
}

/** @param {string} code */
async function meet(code) {
  meeting = isElsewhere(code)
    ? (await import("./guest.js")).joinTable(code)
    : (await import("./host.js")).openTable(code);
  redraw();
}

/** Let other phones come to a table on this one. Nobody is called before this. @param {string} code */
async function invite(code) {
  if (!invitationTo(code)) noteInvitation(code, await (await import("./proof.js")).newKeys());
  if (meeting?.code !== code) await meet(code);
}

/** @param {string} path @returns {Promise<import("../session/wire.js").Qr>} */
async function linkTo(path) {
  const { renderSVG } = await import("../vendor/uqr.js");
  const link = `${addressOf(path)}${path.includes("#") ? "&" : "#"}join=${invitationTo(meeting?.code ?? "")?.secret}`;
  const svg = renderSVG(link, { ecc: "M", border: 4, pixelSize: 1 });
  return { link, svg, rows: [], addresses: [], local: false };
}
