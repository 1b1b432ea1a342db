// Requests and connections, as messages to `site/clients.py`: in this phone's worker, or another's.
//
// To it go `request`, and a connection's `hello`, `command` and `goodbye`. Each request and each
// connection has a `line`, a number that comes back on whatever answers it.

import { UserError } from "../session/api.js";
import { language } from "../session/i18n.js";
import { passFor } from "../session/passes.js";
import { patched } from "../session/patches.js";

/** @import { Final, Open } from "../session/api.js" */
/** @import { Problem, State } from "../session/wire.js" */
/** @typedef {(text: string, file?: ArrayBuffer) => unknown} Post */

/** @type {Record<string, Final>} */
const FINAL = {
  replaced: "replaced",
  bad_token: "revoked",
  locked: "locked",
  no_such_table: "gone",
  table_damaged: "gone",
  table_newer: "outdated",
};

const PATIENCE_MS = 12_000;

export class Lines {
  /** @type {Post | null} */
  #post = null;
  /** @type {Map<number, {hear: (message: any) => void, unsent?: Parameters<Post>}>} */
  #lines = new Map();
  #last = 0;
  #problem;

  /** @param {() => Problem} problem why the other end cannot be reached, while it cannot */
  constructor(problem) {
    this.#problem = problem;
  }

  /** From now on messages go this way, starting with those that have waited. @param {Post} post */
  attach(post) {
    this.#post = post;
    for (const line of this.#lines.values()) {
      if (line.unsent) post(...line.unsent);
      line.unsent = undefined;
    }
  }

  /** Requests under way fail, and connections try again. */
  detach() {
    const problem = this.#problem();
    for (const { hear } of [...this.#lines.values()]) hear({ problem, type: "closed" });
    this.#post = null;
  }

  /** @param {{line: number}} message */
  hear(message) {
    this.#lines.get(message.line)?.hear(message);
  }

  /** @type {(path: string, body?: object, token?: string | null) => Promise<Response>} */
  async ask(path, body, token) {
    const bytes = body instanceof Blob ? await body.arrayBuffer() : undefined;
    let line = 0;
    const { reply, file, problem } = await new Promise((hear) => {
      line = this.#begin({ kind: "request", path, body, token }, hear, bytes);
      const giveUp = () => this.#lines.get(line)?.unsent && hear({ problem: this.#problem() });
      setTimeout(giveUp, PATIENCE_MS);
    });
    this.#lines.delete(line);
    if (problem) throw new UserError(problem);
    if (file === undefined) return new Response(JSON.stringify(reply));
    return new Response(Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0)));
  }

  /** @type {Open} */
  open({ code, token, after }, receive, ended) {
    const hello = { type: "hello", ...(token ? { token } : passFor(code)), after, patches: true };
    /** @type {State} */
    let state;
    const line = this.#begin({ kind: "hello", code, hello }, (message) => {
      if (message.type === "closed") return ended(FINAL[message.why]);
      if (message.type !== "state" && message.type !== "patch") return receive(message);
      state = message.state ?? patched(state, message);
      receive({ type: "state", state });
    });
    /** @param {object} message */
    const send = (message) => this.#post?.(JSON.stringify({ line, ...message }));
    return {
      send(command) {
        // Whatever carries the lines watches over itself, so a ping need not travel.
        if (command.type === "ping") queueMicrotask(() => receive({ type: "pong" }));
        else send({ kind: "command", command });
      },
      close: () => this.#lines.delete(line) && send({ kind: "goodbye" }),
    };
  }

  /** @param {object} message @param {(answer: any) => void} hear @param {ArrayBuffer} [file] */
  #begin(message, hear, file) {
    const line = ++this.#last;
    const text = JSON.stringify({ line, lang: language(), ...message });
    this.#lines.set(line, { hear, unsent: this.#post ? undefined : [text, file] });
    this.#post?.(text, file);
    return line;
  }
}
