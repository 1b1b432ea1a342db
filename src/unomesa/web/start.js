// Starts the game, or says why it cannot. This file alone is ES5, so that any browser can run it.

/** @param {string} id */
function reveal(id) {
  /** @type {HTMLElement} */ (document.getElementById(id)).removeAttribute("hidden");
}

// The message stays in English, and in the browser's language or else Spanish.
var sentences = document.querySelectorAll(".unable [lang]");
var second = (navigator.language.match(/^(pt|fr|de|it)/) || ["es"])[0];
var place = sentences.length;
while (place--) {
  if (sentences[place].getAttribute("lang") !== second) sentences[place].setAttribute("hidden", "");
}

var app = document.createElement("script");
app.type = "module";
app.src = "static/app.js";
app.onerror = reveal.bind(null, "not-loaded");

// The newest features that we need: `hasOwn` in Chromium, dialogs in Firefox and Safari.
if ("hasOwn" in Object && "HTMLDialogElement" in window) document.head.appendChild(app);
else reveal("too-old");
