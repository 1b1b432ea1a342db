// The service worker. Each version fetches a whole copy of the site, but the oldest copy is served,
// so that files of two versions never meet. `updates.js` says when the oldest goes.

const scope = /** @type {any} */ (self);

async function copySite() {
  /** @param {string} name */
  const fresh = (name) => new Request(name, { cache: "no-cache" });
  const names = Object.keys(await (await fetch(fresh("files.json"))).json());
  // Some hosts redirect index.html to its folder.
  const all = [...names.map((name) => name.replace(/^index\.html$/, "./")), "files.json"];
  const copy = await caches.open(`${scope.registration.scope} {version}`);
  await copy.addAll(all.map(fresh));
  await scope.skipWaiting();
}

/** @param {Request} request */
async function answer(request) {
  const file = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  return (await caches.match(file, { ignoreVary: true })) ?? fetch(request);
}

scope.oninstall = (/** @type {any} */ event) => event.waitUntil(copySite());
scope.onactivate = (/** @type {any} */ event) => event.waitUntil(scope.clients.claim());
scope.onfetch = (/** @type {any} */ event) => event.respondWith(answer(event.request));
