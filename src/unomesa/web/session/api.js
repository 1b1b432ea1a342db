// The server's HTTP routes.

import { addressOf } from "./address.js";
import { language, t } from "./i18n.js";
import { passFor, withPass } from "./passes.js";

/** @import { ClientMessage, ServerMessage } from "./wire.js" */
/**
 * @typedef {"replaced" | "revoked" | "locked" | "gone" | "outdated"} Final why there is no point in trying again
 * @typedef {{send(message: ClientMessage): void, close(): void}} Channel
 * @typedef {(
 *   who: {code: string, token: string | null, after?: number},
 *   receive: (message: ServerMessage) => void,
 *   ended: (why?: Final) => void,
 * ) => Channel} Open
 */

const PATIENCE_MS = 20_000;

/** The server said no, or could not be reached. `message` is a sentence for the player. */
export class UserError extends Error {
  /** @param {import("./wire.js").Problem} problem */
  constructor({ code, message }) {
    super(message);
    this.code = code;
    /** What was asked for may have been stored after all. */
    this.unsure = code === "unreachable" || code === "unavailable";
  }
}

/**
 * What stands in for the server, where there is none. `site/device.js` fills it, and says more.
 * @type {{ask?: (path: string, body?: object, token?: string | null) => Promise<Response>,
 *   open?: Open, arrive?: (code: string | null, url: URL) => Promise<void>,
 *   invite?: (code: string) => Promise<void>, trouble?: () => string,
 *   linkTo?: (path: string) => Promise<import("./wire.js").Qr>,
 *   atRisk?: () => {install?: () => unknown} | null}}
 */
export const localHost = {};

/**
 * GET a route, or POST `body` to it. The reply is JSON, unless `text` or a `blob` is asked for.
 * @param {string} path what follows `/api`
 * @param {{body?: object, token?: string | null, text?: boolean, blob?: boolean,
 *   signal?: AbortSignal, patience?: number}} [options]
 * @returns {Promise<any>}
 */
export async function api(path, { body, token, text, blob, signal, patience = PATIENCE_MS } = {}) {
  /** @param {Response} reply */
  const read = (reply) => (text ? reply.text() : blob ? reply.blob() : reply.json());
  const code = !token && path.match(/^\/tables\/(\d+)/)?.[1];
  const route = code ? withPass(path, passFor(code)) : path;
  if (localHost.ask) return read(await localHost.ask(route, body, token));
  /** @type {Record<string, string>} */
  const headers = { "Accept-Language": language() };
  if (body) headers["Content-Type"] = "application/json";
  if (token) headers.Authorization = `Bearer ${token}`;
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), patience);
  signal?.addEventListener("abort", () => stop.abort(), { signal: stop.signal });
  let problem;
  try {
    const reply = await fetch(addressOf(`/api${route}`), {
      method: body ? "POST" : "GET",
      body: body instanceof Blob ? body : JSON.stringify(body),
      headers,
      signal: stop.signal,
    });
    if (reply.ok) return await read(reply);
    problem = await reply.json();
  } catch {
    // No network, or a proxy's page where JSON should be: to a player, the same thing.
  } finally {
    clearTimeout(timer);
    if (signal) stop.abort(); // takes the listener off `signal`
  }
  throw new UserError(
    problem?.message ? problem : { code: "unreachable", message: t("pages.unreachable") },
  );
}

/** Whether an error is this refusal. @param {unknown} error @param {string} code */
export const refusedAs = (error, code) => error instanceof UserError && error.code === code;
