// From the repository's root, `eslint -c frontend/eslint.config.js DIR` lints any other folder as Node code.

import js from "@eslint/js";
import globals from "globals";

const pages = "**/static/**/*.js";

export default [
  { ignores: ["**/node_modules/", "**/test-results/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: [pages], languageOptions: { globals: globals.node } },
  // Tests and tools hand functions to the browser.
  { files: [pages, "**/test/**/*.js", "**/tools/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: [pages],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "Users' text must stay text." })),
      ],
    },
  },
];
