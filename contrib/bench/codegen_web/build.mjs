// Builds generated code as a project would: node build.mjs FOLDER
// FOLDER/pages.json gives each page's screen and theme. It fails on a type error, and writes FOLDER/dist/NAME.html.
import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import tailwind from "@tailwindcss/vite";
import vue from "@vitejs/plugin-vue";
import { build } from "vite";

const root = process.argv[2];
const packages = join(import.meta.dirname, "node_modules");
const pages = JSON.parse(readFileSync(join(root, "pages.json"), "utf8"));
const write = (name, text) => writeFileSync(join(root, name), text);

symlinkSync(packages, join(root, "node_modules"), "junction");
const compilerOptions = {
  strict: true,
  noUnusedLocals: true,
  noUnusedParameters: true,
  verbatimModuleSyntax: true,
  noEmit: true,
  skipLibCheck: true,
  target: "es2022",
  module: "esnext",
  moduleResolution: "bundler",
  types: ["vite/client"],
};
for (const [checker, jsx, files] of [["tsc", "react-jsx", "**/*.tsx"], ["vue-tsc", "preserve", "**/*.vue"]]) {
  write(`${checker}.json`, JSON.stringify({ compilerOptions: { ...compilerOptions, jsx }, include: [files] }));
  execFileSync(join(packages, ".bin", checker), ["-p", `${checker}.json`], { cwd: root, stdio: "inherit" });
}

const mounts = {
  tsx: 'import { createElement } from "react"; import { createRoot } from "react-dom/client";' +
    'createRoot(document.getElementById("app")).render(createElement(Screen));',
  vue: 'import { createApp } from "vue"; createApp(Screen).mount("#app");',
};
const style = (theme) => (theme ? theme.replaceAll("/", "-") : "tailwind.css");
for (const theme of new Set(Object.values(pages).map((page) => page.theme))) {
  write(style(theme), `@import "tailwindcss" source(none);\n@source "./**/*.{tsx,vue}";\n${theme ? `@import "./${theme}";` : ""}`);
}
for (const [name, { screen, theme }] of Object.entries(pages)) {
  write(`${name}.js`, `import "./${style(theme)}"; import Screen from "./${screen}"; ${mounts[screen.slice(-3)]}`);
  const head = `<!doctype html><html lang="en"><meta charset="utf-8"><title>${name}</title>`;
  write(`${name}.html`, `${head}<div id="app"></div><script type="module" src="./${name}.js"></script>`);
}
await build({
  root,
  base: "./",
  configFile: false,
  logLevel: "error",
  plugins: [vue(), tailwind()],
  build: { minify: false, rollupOptions: { input: Object.keys(pages).map((name) => join(root, `${name}.html`)) } },
});
