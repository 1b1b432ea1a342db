// Holds the styles to the oldest browsers that we serve: `browserslist` in package.json.

// Polish that an older browser skips with no harm.
const features = [
  "properties.-webkit-tap-highlight-color",
  "properties.accent-color",
  "properties.backdrop-filter",
  "properties.forced-color-adjust",
  "properties.outline", // square around a rounded corner
  "properties.overscroll-behavior",
  "properties.text-size-adjust",
  "properties.text-wrap",
  "properties.justify-content.flex_context.safe_unsafe",
  "selectors.-webkit-inner-spin-button",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: { "plugin/browser-compat": [true, { allow: { features } }] },
};
