// Two ways to carry a table's messages: a WebSocket, and HTTP for networks that drop those.

import { addressOf } from "./address.js";
import { api } from "./api.js";
import { language } from "./i18n.js";
import { passFor } from "./passes.js";
import { patched } from "./patches.js";

/** @import { Final, Open } from "./api.js" */
/** @import { Ack, ClientMessage, State } from "./wire.js" */

/** @type {Record<string, Final>} by a socket's close code, or a refusal's */
const FINAL = {
  4001: "replaced",
  4401: "revoked",
  4404: "gone",
  bad_token: "revoked",
  locked: "locked",
  no_such_table: "gone",
  table_damaged: "gone",
};
const POLL_MS = 33_000; // the server answers within 25 s
const REPOLL_MS = 200;

/** @type {Open} */
export function openSocket({ code, token, after }, receive, ended) {
  const socket = new WebSocket(addressOf(`/api/tables/${code}/socket`).replace("http", "ws"));
  /** @param {ClientMessage} message */
  const send = (message) =>
    socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
  const who = token ? { token } : passFor(code);
  /** @type {State} */
  let state;
  /** @type {Final | undefined} A refused hello says more than the close code after it. */
  let refused;
  socket.onopen = () =>
    send({ type: "hello", ...who, lang: language(), after, patches: true, pad_patches: true });
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (!state) refused = FINAL[message.code];
    if (message.type !== "state" && message.type !== "patch") return receive(message);
    state = message.state ?? patched(state, message);
    receive({ type: "state", state });
  };
  socket.onclose = ({ code }) => ended(refused ?? FINAL[code]);
  return { send, close: () => socket.close() };
}

/** The same messages, made of long polls and posted commands. @type {Open} */
export function openPoll({ code, token }, receive, ended) {
  const table = `/tables/${code}`;
  let polling = new AbortController();
  let seq = -1;
  /** @type {Ack[]} */
  const acks = [];

  // As on a socket, the state that shows a command comes before its answer.
  function acknowledge() {
    while (acks[0]?.seq <= seq) receive(acks.splice(0, 1)[0]);
  }

  async function poll() {
    polling.abort();
    polling = new AbortController();
    const { signal } = polling;
    try {
      for (let query = ""; !signal.aborted; query = `?after=${seq}`) {
        /** @type {State} */
        const state = await api(table + query, { token, signal, patience: POLL_MS });
        const unchanged = state.seq === seq;
        seq = state.seq;
        receive({ type: "state", state });
        acknowledge();
        // A server that is stopping answers at once.
        if (unchanged) await new Promise((resolve) => setTimeout(resolve, REPOLL_MS));
      }
    } catch (error) {
      if (!signal.aborted) ended(FINAL[/** @type {any} */ (error).code]);
    }
  }

  /** @param {{id: string}} body */
  async function post(body) {
    try {
      const { seq, reply } = await api(`${table}/commands`, { body, token });
      acks.push({ type: "ack", id: body.id, seq, reply });
      acknowledge();
    } catch (error) {
      const { code, message, unsure } = /** @type {import("./api.js").UserError} */ (error);
      if (unsure) ended();
      else receive({ type: "refused", id: body.id, code, message });
    }
  }

  poll();
  return {
    send(message) {
      // A dead poll runs out of patience by itself, so a ping need not travel.
      if (message.type === "ping") queueMicrotask(() => receive({ type: "pong" }));
      else if (message.type === "lang") poll();
      else if (message.type !== "hello") post(message);
    },
    close: () => polling.abort(),
  };
}
