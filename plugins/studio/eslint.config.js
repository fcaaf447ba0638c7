import javascript from "@eslint/js";

export default [
  javascript.configs.recommended,
  {
    rules: {
      "no-undef": "off", // The type checker knows the browser's names.
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      eqeqeq: ["error", "always", { null: "ignore" }],
      "max-lines": ["error", { max: 260 }],
    },
  },
];
