// Starts the game, or says why it cannot. This file alone is ES5, so that any browser can run it.

/** @param {string} id */
function reveal(id) {
  /** @type {HTMLElement} */ (document.getElementById(id)).removeAttribute("hidden");
}

var app = document.createElement("script");
app.type = "module";
app.src = "static/app.js";
app.onerror = reveal.bind(null, "not-loaded");

// Of all that we need, these came last: the first to Chromium, the second to Firefox and Safari.
if ("hasOwn" in Object && "HTMLDialogElement" in window) document.head.appendChild(app);
else reveal("too-old");
