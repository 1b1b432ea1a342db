// This phone's own tables, in Python, in a worker. It is started only when they are wanted.
//
// Besides the page's lines, it takes what is passed on for a `guest`, who is `measured` and at last
// has `left`, and the news that a table is `cut_off` from them all. What is for a guest has a `peer`.

import { addressOf } from "../session/address.js";
import { UserError } from "../session/api.js";
import { t } from "../session/i18n.js";
import { recall, remember } from "../session/storage.js";
import { Lines } from "./lines.js";
import { askForLastingStorage } from "./persistence.js";
import { keepOffline } from "./updates.js";

/** @import { Open } from "../session/api.js" */
/** @import { State } from "../session/wire.js" */

const DOWNLOADED = 0.8; // of the progress bar: the rest is Python starting

/** @type {Worker | undefined} */
let worker;
/** @type {UserError | null} */
let failure = null;
const lines = new Lines(() => /** @type {UserError} */ (failure));

const strip = Object.assign(document.createElement("aside"), { className: "python" });
const bar = Object.assign(document.createElement("progress"), { value: 0 });

/** Whoever has guests sets this. @type {{send?: (peer: string, text: string) => void}} */
export const guests = {};

export function startPython() {
  if (worker) return;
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
    else if (message.peer) guests.send?.(message.peer, message.text);
    else lines.hear(message);
  };
  lines.attach(post);
}

/** @param {string} text @param {ArrayBuffer} [file] */
export const post = (text, file) => worker?.postMessage([text, file]);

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
  lines.detach();
}

/** @type {Lines["ask"]} */
export async function ask(path, body, token) {
  startPython();
  if (failure) throw failure;
  return lines.ask(path, body, token);
}

/** Until Python has started, the last state that was stored stands in, and commands wait. @type {Open} */
export function open(who, receive, ended) {
  startPython();
  const { token } = who;
  const last = strip.isConnected && !failure && token && shown()[token];
  if (last) queueMicrotask(() => receive({ type: "state", state: last }));
  /** @type {typeof receive} */
  const keepAndReceive = (message) => {
    if (message.type === "state" && token) {
      keep(token, message.state);
      askForLastingStorage(message.state);
    }
    receive(message);
  };
  return lines.open({ ...who, after: undefined }, keepAndReceive, ended);
}

/** The latest table's states, by token. */
const shown = () => recall("shown", /** @type {Record<string, State>} */ ({}));

/** @param {string} token @param {State} state */
function keep(token, state) {
  const others = Object.entries(shown()).filter(([, { code }]) => code === state.code);
  const still = { ...state, recap: true, deadline: null };
  remember("shown", { ...Object.fromEntries(others), [token]: still });
}
