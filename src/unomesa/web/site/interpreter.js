// Starts Python with our modules imported. The first start leaves a snapshot of its memory, from
// which later ones are far quicker. That is experimental in Pyodide, so any fault only costs time.

const ROOT = new URL("../..", import.meta.url);
const HEAVY = ["pyodide.asm.wasm", "python_stdlib.zip", "unomesa.zip", "pyodide-lock.json"];
const SNAPSHOT = `${ROOT}python/snapshot`;
const download = fetch.bind(self);

/** @typedef {Record<string, ArrayBuffer>} Files */

/** Fail with a reason that the page has a sentence for. @param {string} why */
export const failAs = (why) => (/** @type {unknown} */ cause) => {
  console.warn(cause);
  return Promise.reject(why);
};

/** @param {(share: number) => void} progress @returns {Promise<Files>} */
async function fetchAll(progress) {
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
      progress(arrived / total);
    }
    return [name, await new Blob(pieces).arrayBuffer()];
  }
  return Object.fromEntries(await Promise.all(HEAVY.map(fetchOne)));
}

/** @param {Files} files @param {object} options */
async function load(files, options) {
  const modules = ["pyodide.js", "pyodide.asm.js"].map((name) => import(`${ROOT}python/${name}`));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(modules).catch(
    (error) => failAs(error instanceof SyntaxError ? "too_old" : "not_loaded")(error),
  );
  // It asks for the files that are already here, and needs a type that not every host gives.
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(files[`${url}`.replace(/.*\//, "")], { headers });
  const python = await loadPyodide({ indexURL: `${ROOT}python/`, createPyodideModule, ...options });
  // A snapshot has no files. Modules are imported from the archive, which costs nothing to write.
  python.FS.writeFile("/unomesa.zip", new Uint8Array(files["unomesa.zip"]));
  return python;
}

/** A snapshot's own sum, and that of the files which it is good for. @param {Files} files @param {ArrayBuffer} memory */
async function sumOf(files, memory) {
  const parts = [memory, files["unomesa.zip"], files["pyodide-lock.json"]];
  const sums = await Promise.all(parts.map((part) => crypto.subtle.digest("SHA-1", part)));
  return sums.map((sum) => new Uint8Array(sum)).join();
}

const snapshots = () => caches.open(`python ${ROOT}`);

/** @param {Files} files */
async function restore(files) {
  const kept = await (await snapshots()).match(SNAPSHOT);
  const memory = await kept?.arrayBuffer();
  if (!memory || kept?.headers.get("sum") !== (await sumOf(files, memory))) return null;
  return load(files, { _loadSnapshot: new Uint8Array(memory) });
}

/** @param {Files} files @param {any} python */
async function keepSnapshot(files, python) {
  const memory = python.makeMemorySnapshot().buffer;
  const headers = { sum: await sumOf(files, memory) };
  await (await snapshots()).put(SNAPSHOT, new Response(memory, { headers }));
}

/** Python, and its module `site/host.py`. @param {(share: number) => void} progress of the download */
export async function startInterpreter(progress) {
  const files = await fetchAll(progress).catch(failAs("not_loaded"));
  let python = await restore(files).catch(console.warn);
  if (!python) {
    // Pyodide itself would wait for ever on code that this browser cannot compile.
    if (!WebAssembly.validate(files["pyodide.asm.wasm"])) throw "too_old";
    python = await load(files, { _makeSnapshot: true });
    python.runPython("import sys; sys.path.insert(0, '/unomesa.zip'); import unomesa.site.host");
    keepSnapshot({ ...files }, python).catch(console.warn);
  }
  for (const name of HEAVY) delete files[name];
  return { python, module: python.pyimport("unomesa.site.host") };
}
