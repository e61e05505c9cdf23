// Holds the pages' scripts and styles to the oldest browsers, which package.json's browserslist names.

import { createRequire } from "node:module";
import css from "@eslint/css";
import browserslist from "browserslist";
import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const MDN_NAMES = { ios_saf: "safari_ios" };
const BROWSERS = browserslist(undefined, { path: import.meta.dirname }).map((entry) => entry.split(" "));

function isEverywhere({ __compat: { support } }) {
  return BROWSERS.every(([name, version]) =>
    [support[MDN_NAMES[name] ?? name]].flat().some(({ version_added: added, prefix, alternative_name: alias, flags }) => {
      const since = added && !prefix && !alias && !flags ? added.replace("≤", "") : "";
      return parseFloat(since) <= parseFloat(version);
    }),
  );
}

/**
 * eslint-plugin-compat sees globals, but not the methods of an object, such as a canvas's roundRect.
 * These are the names that newer browsers added to old objects, and that no old object has.
 */
function newMethods() {
  const owners = [api, javascript.builtins, javascript.builtins.Intl].flatMap(Object.entries).filter(([, owner]) => owner.__compat && isEverywhere(owner));
  const members = owners.flatMap(([ownerName, owner]) =>
    Object.entries(owner)
      .filter(([, member]) => member.__compat)
      .map(([key, member]) => ({ name: key.replace(/(.*)_static$/, `${ownerName}.$1`), old: isEverywhere(member), ...member.__compat.status })),
  );
  const oldNames = new Set(members.filter(({ old }) => old).map(({ name }) => name));
  const settled = members.filter((member) => member.standard_track && !member.experimental && !member.deprecated);
  return new Set(settled.map(({ name }) => name).filter((name) => !oldNames.has(name)));
}

const NEW_METHODS = newMethods();

/** A page is as usable in a browser that ignores these properties. */
const MAY_BE_IGNORED = ["print-color-adjust", "forced-color-adjust", "hyphens", "mask", "resize", "text-wrap", "user-select"];

const noNewMethods = {
  create: (context) => ({
    ":matches(CallExpression[optional=false], NewExpression) > MemberExpression.callee[computed=false][property.type='Identifier']"(node) {
      const name = [node.property.name, `${node.object.name}.${node.property.name}`].find((name) => NEW_METHODS.has(name));
      if (name) context.report({ node, message: `One of the oldest browsers lacks ${name}. Do without it, or call it with ?.().` });
    },
  }),
};

export default [
  {
    files: ["**/static/**/*.js"],
    plugins: { compat, "es-x": esX, browsers: { rules: { "no-new-methods": noNewMethods } } },
    languageOptions: { ecmaVersion: 2022 },
    rules: {
      "compat/compat": "error",
      "browsers/no-new-methods": "error",
      ...esX.configs["flat/restrict-to-es2022"].rules,
      // Of ES2022 and before, Safari 15 lacks these.
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "es-x/no-top-level-await": "error",
    },
  },
  {
    files: ["**/static/browser-check.js"],
    languageOptions: { ecmaVersion: 3, sourceType: "script" },
    rules: { "no-var": "off" },
  },
  {
    files: ["**/static/**/*.css"],
    plugins: { css },
    language: "css/css",
    rules: {
      // Baseline 2021 ends at Safari 15.2. Anything newer goes inside @supports, or is listed here
      // once MDN shows that all the oldest browsers have it.
      "css/use-baseline": [
        "error",
        {
          available: 2021,
          allowProperties: ["accent-color", "color-scheme", "contain", "outline", "rotate", "scale", "translate", ...MAY_BE_IGNORED],
          allowPropertyValues: { "overflow-wrap": ["anywhere"], "align-content": ["start"], "align-self": ["start"] },
          allowSelectors: ["backdrop", "focus-visible", "has", "marker"],
          allowUnits: ["dvh", "svh"],
          allowMediaConditions: ["forced-colors"],
        },
      ],
    },
  },
];
