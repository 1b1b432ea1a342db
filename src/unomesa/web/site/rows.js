// The tables' logs, in IndexedDB. `site/logs.py` describes each function.

/** @typedef {{code: string, seq: number, mark: string, body: string}} Row */

/** @type {<Result>(request: IDBRequest<Result>) => Promise<Result>} */
const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {Row[]} rows */
const bodies = (rows) => `[${rows.map(({ body }) => body)}]`;

function connect() {
  const opening = indexedDB.open("unomesa", 1);
  opening.onupgradeneeded = () => {
    const log = opening.result.createObjectStore("log", { keyPath: ["code", "seq"] });
    log.createIndex("marked", ["code", "mark", "seq"]);
  };
  return settled(opening);
}

/** @param {(code: string) => void} stored called after each change */
export async function openRows(stored) {
  /** @type {any} */
  let database = await connect();

  /**
   * A browser may close the connection by itself, as an iPhone does to a page in the background.
   * @param {IDBTransactionMode} mode
   * @param {(log: IDBObjectStore) => Promise<string>} work
   */
  async function transact(mode, work) {
    // Without "strict", a browser may say that it has stored what is not yet on the disk.
    const begin = () => database.transaction("log", mode, { durability: "strict" });
    try {
      let transaction;
      try {
        transaction = begin();
      } catch {
        database = await connect();
        transaction = begin();
      }
      return await work(transaction.objectStore("log"));
    } catch (error) {
      if (/** @type {any} */ (error)?.name === "ConstraintError") return "taken";
      database.close(); // so that the next try has a new connection
      return "failed";
    }
  }

  /** @param {string} code @param {(log: IDBObjectStore) => void} change */
  const write = (code, change) =>
    transact("readwrite", async (log) => {
      await new Promise((resolve, reject) => {
        log.transaction.oncomplete = resolve;
        log.transaction.onabort = () => reject(log.transaction.error);
        change(log);
      });
      stored(code);
      return "stored";
    });

  return {
    /** @param {string} text */
    add(text) {
      /** @type {Row[]} */
      const rows = JSON.parse(text);
      return write(rows[0].code, (log) => rows.map((row) => log.add(row)));
    },
    /** @type {(code: string, first: number, last: number) => Promise<string>} */
    between: (code, first, last) =>
      transact("readonly", (log) =>
        settled(log.getAll(IDBKeyRange.bound([code, first], [code, last]))).then(bodies),
      ),
    /** @type {(code: string, mark: string, most: number) => Promise<string>} */
    marked: (code, mark, most) =>
      transact("readonly", async (log) => {
        const range = IDBKeyRange.bound([code, mark, 0], [code, mark, Infinity]);
        const keys = await settled(log.index("marked").getAllKeys(range));
        const rows = keys.slice(-most).map((key) => settled(log.get(key)));
        return bodies(await Promise.all(rows));
      }),
    /** @param {string} code */
    remove: (code) =>
      write(code, (log) => log.delete(IDBKeyRange.bound([code, -Infinity], [code, Infinity]))),
  };
}
