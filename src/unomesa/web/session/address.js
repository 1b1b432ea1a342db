// What the server wrote into the page.

/** The list in a `<meta>`. @param {string} name @returns {string[]} */
export const listIn = (name) =>
  document.querySelector(`meta[name=${name}]`)?.getAttribute("content")?.match(/[^,]+/g) ?? [];

// A proxy may serve the game under a prefix. Paths in this code start from the game's own root.
// Read once: the page's <base> may be relative, and would then follow the history.
const ROOT = new URL(document.baseURI);

/** There is no server: the pages are plain files, and this device is the host. */
export const onDevice = listIn("host").length > 0;

/** The page came through the tunnel, where only a table's own link leads anywhere. */
export const visiting = listIn("visitor").length > 0;

/** A static host has only the first page, so there a screen is named by the query. */
const SCREEN = /^\/(t|tv|rules)\b/;

/** The full address of a path such as "/t/123456". @param {string} path */
export const addressOf = (path) =>
  new URL(
    onDevice && SCREEN.test(path) ? `./?${path.replace(/^([^#?]*)\?/, "$1&")}` : `.${path}`,
    ROOT,
  ).href;

/** @param {{pathname: string, search: string}} address */
export const pathOf = ({ pathname, search }) =>
  onDevice ? (search.match(/^\?(\/[\w/]*)/)?.[1] ?? "/") : pathname.slice(ROOT.pathname.length - 1);
