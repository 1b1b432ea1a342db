// What the server wrote into the page.

/** The list in a `<meta>`. @param {string} name */
export const listIn = (name) =>
  document.querySelector(`meta[name=${name}]`)?.getAttribute("content")?.match(/[^,]+/g) ?? [];

// A proxy may serve the game under a prefix. Paths in this code start from the game's own root.
// Read once: the page's <base> may be relative, and would then follow the history.
const ROOT = new URL(document.baseURI);

/** The full address of a path such as "/t/123456". @param {string} path */
export const addressOf = (path) => new URL(`.${path}`, ROOT).href;

/** @param {{pathname: string}} address */
export const pathOf = ({ pathname }) => pathname.slice(ROOT.pathname.length - 1);
