// With no server, this device is the host: requests and connections go to Python, in a worker.
//
// To it go `request`, and a connection's `hello`, `command` and `goodbye`. Each request and each
// connection has a `line`, a number that comes back on whatever answers it.

import { addressOf } from "../session/address.js";
import { localHost, UserError } from "../session/api.js";
import { language, loadArea, t } from "../session/i18n.js";
import { recall, remember } from "../session/storage.js";
import { keepOffline, takeUpdate } from "./updates.js";

/** @import { Open } from "../session/api.js" */
/** @import { State } from "../session/wire.js" */

const DOWNLOADED = 0.8; // of the progress bar: the rest is Python starting

/** @type {Record<string, import("../session/api.js").Final>} */
const FINAL = {
  replaced: "replaced",
  bad_token: "revoked",
  no_such_table: "gone",
  table_damaged: "gone",
  table_newer: "outdated",
};

/** @type {Map<number, (message: any) => void>} */
const lines = new Map();
let lastLine = 0;
/** @type {Worker} */
let worker;
/** @type {UserError | null} */
let failure = null;

const strip = Object.assign(document.createElement("aside"), { className: "python" });
const bar = Object.assign(document.createElement("progress"), { value: 0 });

/** Start Python, and take the server's place. */
export async function hostOnDevice() {
  await Promise.all([takeUpdate(), loadArea("site")]);
  Object.assign(localHost, { ask, open });
  strip.ariaLabel = bar.ariaLabel = t("site.loading");
  strip.append(bar);
  document.documentElement.append(strip); // the body is the pages' own
  worker = new Worker(addressOf("/static/site/worker.js"), { type: "module" });
  worker.onerror = () => strip.isConnected && fail(navigator.onLine ? "too_old" : "not_loaded");
  worker.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.progress) bar.value = message.progress * DOWNLOADED;
    else if (message.failed) fail(message.failed);
    else if (message.ready) begin();
    else lines.get(message.line)?.(message);
  };
}

function begin() {
  strip.remove();
  keepOffline();
}

/** @param {"too_old" | "not_loaded" | "no_storage"} why */
function fail(why) {
  failure = new UserError({ code: why, message: t(`site.${why}`) });
  const sentence = Object.assign(document.createElement("p"), { textContent: failure.message });
  sentence.setAttribute("role", "alert");
  strip.replaceChildren(sentence);
  for (const hear of lines.values()) hear({ problem: failure });
}

/** @param {object} message @param {ArrayBuffer} [file] */
const post = (message, file) => worker.postMessage([JSON.stringify(message), file]);

/** @type {(path: string, body?: object, token?: string | null) => Promise<Response>} */
async function ask(path, body, token) {
  // The lobby's choices are a file, so that a table can be shown before Python has started.
  if (path.startsWith("/rules?")) return fetch(addressOf(`/api/rules/${language()}`));
  const bytes = body instanceof Blob ? await body.arrayBuffer() : undefined;
  if (failure) throw failure;
  const line = ++lastLine;
  post({ kind: "request", line, path, body, token, lang: language() }, bytes);
  const { reply, file, problem } = await new Promise((resolve) => lines.set(line, resolve));
  lines.delete(line);
  if (problem) throw new UserError(problem);
  if (file === undefined) return new Response(JSON.stringify(reply));
  return new Response(Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0)));
}

/** Until Python has started, the last state that was stored stands in, and commands wait. @type {Open} */
function open({ code, token }, receive, ended) {
  const line = ++lastLine;
  lines.set(line, (message) => {
    if (message.type === "closed") return ended(FINAL[message.why]);
    if (message.type === "state" && token) keep(token, message.state);
    if (message.type) receive(message);
  });
  post({ kind: "hello", line, code, hello: { type: "hello", token, lang: language() } });
  const last = strip.isConnected && token && shown()[token];
  if (last) queueMicrotask(() => receive({ type: "state", state: last }));
  return {
    send(command) {
      if (command.type === "ping") queueMicrotask(() => receive({ type: "pong" }));
      else post({ kind: "command", line, command });
    },
    close: () => lines.delete(line) && post({ kind: "goodbye", line }),
  };
}

/** The latest table's states, by token. */
const shown = () => recall("shown", /** @type {Record<string, State>} */ ({}));

/** @param {string} token @param {State} state */
function keep(token, state) {
  const others = Object.entries(shown()).filter(([, { code }]) => code === state.code);
  const still = { ...state, recap: true, deadline: null };
  remember("shown", { ...Object.fromEntries(others), [token]: still });
}
