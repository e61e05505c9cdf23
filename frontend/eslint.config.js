// From the repository's root, `eslint -c frontend/eslint.config.js DIR` lints any other folder as Node code.

import js from "@eslint/js";
import globals from "globals";
import oldestBrowsers from "./eslint.browsers.js";
import bothDirections from "./eslint.direction.js";

const pages = "**/static/**/*.js";
/** Parts that serve every page. They may keep caches, such as pictures of tiles. */
const parts = ["**/static/js/board/*.js", "**/static/js/ui/*.js", "**/static/js/*.js"];

/** A string, or a piece of a template, that matches. */
const text = (pattern) => `:matches(Literal[value=${pattern}]:not([regex]), TemplateElement[value.cooked=${pattern}])`;
/** Where strings with spaces or capitals are for the browser, or for a programmer. */
const CODE = [
  "Property[key.name='class'] *",
  "Property[key.name='transform'] *",
  "Property[key.name='Authorization'] *",
  "AssignmentExpression[left.property.name='font'] *",
  "NewExpression[callee.name='TypeError'] *",
  "CallExpression[callee.name='matchMedia'] *",
  "CallExpression[callee.property.name=/^(closest|querySelector|querySelectorAll)$/] > *",
  "BinaryExpression[left.property.name='code'] > *",
];
/** A capitalised word, or a word beside a space. */
const PROSE = text(String.raw`/(^|\s)[A-Z][a-z]+($|[\s.,:!?…'])|\s[a-z]+($|[\s.,:!?…])|^[a-z]+\s/`);
/** Where any letter would be shown. */
const SHOWN = [
  "CallExpression[callee.name='el'] > :not(:nth-child(1), :nth-child(2))",
  "CallExpression[callee.name=/^(fill|setText)$/] > :not(:first-child)",
  "CallExpression[callee.name=/^(toast|announce|field|facts|sentences)$/] > *",
  "CallExpression[callee.property.name=/^(append|replaceChildren|setCustomValidity)$/] > *",
  "AssignmentExpression[left.property.name=/^(textContent|title|placeholder|ariaLabel|ariaValueText)$/] > .right",
  "Property:matches([key.name=/^(title|text|action|cancel|placeholder|alt|label|ariaLabel)$/], [key.value='aria-label']) > .value",
];
/** Letters that are not a text's id. */
const LETTERS = text(String.raw`/^(?![a-z]\w*(\.\w+)+$).*[A-Za-z]/`);
const WAYS_IN = ["", "TemplateLiteral", "ConditionalExpression", "LogicalExpression"];

const noProse = [
  `${PROSE}:not(${CODE})`,
  ...SHOWN.flatMap((place) => WAYS_IN.map((way) => (way ? `${place}:matches(${way}) > ${LETTERS}` : `${place}${LETTERS}`))),
].map((selector) => ({ selector, message: "Put the text in internal/words/languages/en.json, and show it with t()." }));

const TOP = ":matches(Program, Program > ExportNamedDeclaration) > VariableDeclaration";
const CONSTANT = "/^[A-Z][A-Z_]+$/";
const noLooseState = [
  `${TOP}[kind!='const']`,
  `${TOP} > VariableDeclarator > NewExpression[callee.name!='Loop']`,
  `${TOP} > VariableDeclarator[id.name!=${CONSTANT}] > :matches(ArrayExpression, ObjectExpression)`,
  `:matches(AssignmentExpression[left.object.name=${CONSTANT}], UpdateExpression[argument.object.name=${CONSTANT}])`,
  `CallExpression[callee.object.name=${CONSTANT}][callee.property.name=/^(push|pop|shift|unshift|splice|sort|reverse|fill)$/]`,
  "PropertyDefinition[static=true]",
].map((selector) => ({ selector, message: "Keep it in the page's state, or in a view if it is an element." }));

export default [
  { ignores: ["**/node_modules/", "**/test-results/"] },
  { files: ["**/*.js"], rules: { ...js.configs.recommended.rules, eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: [pages], languageOptions: { globals: globals.node } },
  // Tests and tools hand functions to the browser.
  { files: [pages, "**/test/**/*.js", "**/tools/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: [pages],
    languageOptions: { globals: { catalogue: "readonly" } },
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "Users' text must stay text." })),
      ],
      "no-restricted-syntax": ["error", ...noProse, ...noLooseState],
    },
  },
  { files: parts, rules: { "no-restricted-syntax": ["error", ...noProse] } },
  ...oldestBrowsers,
  ...bothDirections,
];
