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
}

/** The page asks when it finds no copy: the first has failed, or the browser has emptied it. */
async function copyIfMissing() {
  if (!(await caches.match(scope.registration.scope))) await copySite();
}

/** A first version's copy is made when the page asks, so that it hears if that fails. */
async function install() {
  if (scope.registration.active) await copySite();
  await scope.skipWaiting();
}

/** @param {Request} request */
async function answer(request) {
  const file = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  return (await caches.match(file, { ignoreVary: true })) ?? fetch(request);
}

scope.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
scope.onmessage = (/** @type {any} */ event) => {
  const copied = copyIfMissing().then(
    () => true,
    () => false,
  );
  event.waitUntil(copied.then((whole) => event.ports[0].postMessage(whole)));
};
scope.onactivate = (/** @type {any} */ event) => event.waitUntil(scope.clients.claim());
scope.onfetch = (/** @type {any} */ event) => event.respondWith(answer(event.request));
