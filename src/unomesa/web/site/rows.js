// The tables' logs, in IndexedDB. `site/store.py` describes each function.

/** @typedef {{code: string, seq: number, mark: string, body: string}} Row */

/** @type {<Result>(request: IDBRequest<Result>) => Promise<Result>} */
const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {Row[]} rows */
const bodies = (rows) => `[${rows.map(({ body }) => body)}]`;

/** @param {(code: string) => void} stored called after each change */
export async function openRows(stored) {
  const opening = indexedDB.open("unomesa", 1);
  opening.onupgradeneeded = () => {
    const log = opening.result.createObjectStore("log", { keyPath: ["code", "seq"] });
    log.createIndex("marked", ["code", "mark", "seq"]);
  };
  const database = await settled(opening);
  const reading = () => database.transaction("log").objectStore("log");

  /** @param {string} code @param {(log: IDBObjectStore) => void} change */
  const write = (code, change) =>
    new Promise((resolve) => {
      // Without "strict", a browser may say that it has stored what is not yet on the disk.
      const strictly = /** @type {any} */ (database);
      const writing = strictly.transaction("log", "readwrite", { durability: "strict" });
      writing.oncomplete = () => {
        resolve("stored");
        stored(code);
      };
      writing.onabort = () =>
        resolve(writing.error?.name === "ConstraintError" ? "taken" : "failed");
      change(writing.objectStore("log"));
    }).catch(() => "failed");

  return {
    /** @param {string} text */
    add(text) {
      /** @type {Row[]} */
      const rows = JSON.parse(text);
      return write(rows[0].code, (log) => rows.map((row) => log.add(row)));
    },
    /** @type {(code: string, first: number, last: number) => Promise<string>} */
    between: (code, first, last) =>
      settled(reading().getAll(IDBKeyRange.bound([code, first], [code, Number(last)]))).then(
        bodies,
      ),
    /** @type {(code: string, mark: string, most: number) => Promise<string>} */
    async marked(code, mark, most) {
      const range = IDBKeyRange.bound([code, mark, 0], [code, mark, Infinity]);
      const keys = await settled(reading().index("marked").getAllKeys(range));
      const log = reading();
      return bodies(
        await Promise.all(keys.slice(-Number(most)).map((key) => settled(log.get(key)))),
      );
    },
    /** @param {string} code */
    remove: (code) =>
      write(code, (log) => log.delete(IDBKeyRange.bound([code, 0], [code, Infinity]))),
  };
}
