// Loads Python, and hands the page's messages to `site/host.py`.

import { openRows } from "./rows.js";

const ROOT = new URL("../..", import.meta.url);
const HEAVY = ["pyodide.asm.wasm", "python_stdlib.zip", "unomesa.zip", "pyodide-lock.json"];
const download = fetch.bind(self);

/** @param {object} news */
const report = (news) => postMessage(JSON.stringify(news));

/** Fail with a reason that the page has a sentence for. @param {string} why */
const failAs = (why) => (/** @type {unknown} */ cause) => {
  console.warn(cause);
  return Promise.reject(why);
};

/** Python's files by name, with a report as each piece arrives. */
async function fetchAll() {
  const sizes = await (await download(new URL("files.json", ROOT))).json();
  const total = HEAVY.reduce((sum, name) => sum + sizes[`python/${name}`], 0);
  let arrived = 0;
  /** @param {string} name */
  async function fetchOne(name) {
    const reply = await download(new URL(`python/${name}`, ROOT));
    if (!reply.ok || !reply.body) throw new Error(`${name}: ${reply.status}`);
    const reader = reply.body.getReader();
    const pieces = [];
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      pieces.push(piece.value);
      arrived += piece.value.length;
      report({ progress: arrived / total });
    }
    return [name, await new Blob(pieces).arrayBuffer()];
  }
  return Object.fromEntries(await Promise.all(HEAVY.map(fetchOne)));
}

async function start() {
  const files = await fetchAll().catch(failAs("not_loaded"));
  // Pyodide itself would wait for ever on code that this browser cannot compile.
  if (!WebAssembly.validate(files["pyodide.asm.wasm"])) throw "too_old";
  const modules = ["pyodide.js", "pyodide.asm.js"].map((name) => import(`${ROOT}python/${name}`));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(modules).catch(
    (error) => failAs(error instanceof SyntaxError ? "too_old" : "not_loaded")(error),
  );
  // It asks for the files that are already here, and needs a type that not every host gives.
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(files[`${url}`.replace(/.*\//, "")], { headers });
  const python = await loadPyodide({ indexURL: `${ROOT}python/`, createPyodideModule });
  python.unpackArchive(files["unomesa.zip"], "zip");
  for (const name of HEAVY) delete files[name];

  const tabs = new BroadcastChannel("unomesa");
  const rows = await openRows((code) => tabs.postMessage(code)).catch(failAs("no_storage"));
  const host = python.pyimport("unomesa.site.host").DeviceHost(rows, postMessage.bind(self));
  host.keep_time().catch(console.error);
  tabs.onmessage = ({ data: code }) => host.hear(JSON.stringify({ kind: "stored", code }));
  return { host, python };
}

const started = start();
started.then(
  () => report({ ready: true }),
  (error) => {
    console.warn(error);
    report({ failed: typeof error === "string" ? error : "too_old" });
  },
);

self.onmessage = async ({ data: [text, file] }) => {
  const { host, python } = await started.catch(() => new Promise(() => {}));
  await (file ? host.hear(text, python.toPy(new Uint8Array(file))) : host.hear(text));
};
