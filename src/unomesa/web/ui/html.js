// Markup for Preact. What goes into a template is always text: nothing here parses it as HTML.

import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";
import "./translation.js";

export { useLayoutEffect, useRef, useState } from "../vendor/hooks.js";

/** @typedef {import("../vendor/preact.js").ComponentChildren} Markup */

/** @type {(strings: TemplateStringsArray, ...values: unknown[]) => Markup} */
export const html = htm.bind(h);

/** A class attribute, without the names that are false. @param {unknown[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @type {Map<string, Promise<unknown>>} */
const styles = new Map();

/** Add style sheets, once each. @param {string[]} paths from the web folder, without ".css" */
export const loadStyles = (...paths) =>
  Promise.all(paths.map((path) => styles.get(path) ?? addStyles(path)));

/** @param {string} path */
function addStyles(path) {
  const href = new URL(`../${path}.css`, import.meta.url).href;
  const loading = new Promise((onload, reject) => {
    const onerror = () => {
      styles.delete(path);
      reject(new Error(`could not load ${href}`));
    };
    const link = { rel: "stylesheet", href, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
  styles.set(path, loading);
  return loading;
}
