import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

// The TypeScript example is linted by this file too.
export default [
  { ignores: ["types"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["**/*.jest.cjs"], languageOptions: { globals: globals.jest } },
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
];
