import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["web/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["tests/readers/browser/**"],
    languageOptions: { globals: { ...globals.browser, ...globals.node, lamplight: "readonly", lastDevice: "readonly" } },
  },
];
