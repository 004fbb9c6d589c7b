import { createRequire } from "node:module";
import css from "@eslint/css";
import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

// As docs/playing.md states them.
const OLDEST = { safari: 15.4, safari_ios: 15.4, chrome: 108, firefox: 121 };
// Used only where they are present.
const OPTIONAL = ["userActivation", "vibrate", "wakeLock"];
// A linter cannot tell a value's type, so the new members of these are refused on any value.
const EVERYDAY_TYPES = "Array Map Object Promise Set String Document Element HTMLElement HTMLFormElement Navigator".split(" ");
// Classic scripts define these.
const FROM_THE_PAGE = ["ace", "htmx", "gettext", "ngettext", "pgettext", "interpolate"];
const MESSAGE = "The oldest browsers that we support lack it.";
// What every browser had by 2021, and these, which the oldest either have or do well without.
const STYLES = {
  available: 2021,
  allowMediaConditions: ["forced-colors"],
  allowProperties: "accent-color appearance color-scheme forced-color-adjust mask outline rotate scale text-wrap translate user-select".split(" "),
  allowPropertyValues: { "align-content": ["start"], "overflow-wrap": ["anywhere"] },
  allowSelectors: ["backdrop", "focus-visible", "has"],
  allowUnits: ["dvh", "svh"],
};

function isTooNew({ __compat: { support } }) {
  const since = (browser) => Math.min(...[support[browser]].flat().map(({ version_added: added }) => parseFloat(String(added).replace("≤", "")) || Infinity));
  return Object.entries(OLDEST).some(([browser, version]) => since(browser) > version);
}

/** The compat plugin sees globals, but not such members as AbortSignal.timeout or form.requestSubmit. */
function tooNewMembers() {
  const types = { ...mdn.api, ...mdn.javascript.builtins };
  const newIn = (type) => Object.keys(type).filter((name) => type[name].__compat && isTooNew(type[name]));
  const statics = Object.entries(mdn.api).flatMap(([object, type]) =>
    newIn(type).filter((name) => name.endsWith("_static")).map((name) => ({ object, property: name.replace("_static", "") })),
  );
  const others = [...new Set(EVERYDAY_TYPES.flatMap((name) => newIn(types[name])))].filter((name) => !OPTIONAL.includes(name));
  return [...statics, ...others.map((property) => ({ property }))].map((member) => ({ ...member, message: MESSAGE }));
}

export default [
  { ignores: [".venv/", "build/"] },
  {
    files: ["**/*.js"],
    rules: { ...js.configs.recommended.rules, eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    files: ["static/**/*.js"],
    languageOptions: { ecmaVersion: 2022, globals: { ...globals.browser, ...Object.fromEntries(FROM_THE_PAGE.map((name) => [name, "readonly"])) } },
    plugins: { compat },
    settings: {
      targets: Object.entries(OLDEST).map(([browser, version]) => `${browser.replace("safari_ios", "ios_saf")} >= ${version}`),
      polyfills: OPTIONAL.map((name) => `navigator.${name}`),
    },
    rules: {
      "compat/compat": "error",
      "no-restricted-properties": ["error", ...tooNewMembers()],
      "no-restricted-syntax": [
        "error",
        { selector: "StaticBlock", message: MESSAGE },
        { selector: "Literal[regex.pattern=/\\(\\?<[=!]/]", message: MESSAGE },
      ],
    },
  },
  {
    files: ["static/**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: { "css/use-baseline": ["error", STYLES] },
  },
  { files: ["benchmarks/**/*.js", "tests/**/*.js"], languageOptions: { globals: globals.node } },
];
