import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "build/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["static/**"], languageOptions: { globals: { ...globals.browser, htmx: "readonly" } } },
  { files: ["benchmarks/**", "tests/**"], languageOptions: { globals: globals.node } },
];
