// Holds the scripts to the oldest browsers that we serve: `browserslist` in package.json.
// tsc does the same for methods, with the library types of that time. Biome lints the rest.

import compat from "eslint-plugin-compat";

export default [
  { ...compat.configs["flat/recommended"], settings: { lintAllEsApis: true } },
  {
    languageOptions: { ecmaVersion: 2022 },
    rules: {
      "no-restricted-syntax": [
        "error",
        { selector: "StaticBlock", message: "Static blocks need Safari 16.4." },
        {
          selector: "Literal[regex.pattern=/\\(\\?<[=!]/]",
          message: "Lookbehind needs Safari 16.4.",
        },
      ],
    },
  },
  { files: ["**/web/start.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
