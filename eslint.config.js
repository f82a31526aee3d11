import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["crates/cli/web/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["crates/audio/**/*.js"], languageOptions: { globals: globals.audioWorklet } },
  { files: ["tests/**/*.js", "benches/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
