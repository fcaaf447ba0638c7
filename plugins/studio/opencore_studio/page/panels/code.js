// The selected layer as code.
import { fill, h } from "../core/dom.js";
import { iconButton } from "../widgets/buttons.js";
import { whileShown } from "./while-shown.js";

const LANGUAGES = { css: "CSS", react: "React", html: "HTML", jsx: "JSX" };
const LONGEST_COLOURED = 60_000;
const TOKENS = /("(?:[^"\\\n]|\\.)*")|(<\/?[A-Za-z][\w.]*|\/?>)|([\w-]+(?==|: ))/g;

/** @param {App} app */
export const hasCode = (app) => Object.keys(LANGUAGES).some((name) => app.offers(name));

/** @param {App} app */
export function codePanel(app) {
  const output = h("pre", { class: "source", tabindex: 0, role: "region", "aria-label": "Source" });
  const note = h("p", { class: "empty" });
  const buttons = Object.entries(LANGUAGES).map(([name, label]) =>
    h("button", { "data-name": name, onclick: () => load(name) }, label),
  );
  const copy = () =>
    app.report(navigator.clipboard.writeText(output.textContent ?? "").then(() => app.notify("Copied the code.")));
  const head = h(
    "div",
    { class: "line" },
    h("div", { class: "segmented spacer" }, buttons),
    iconButton("copy", "Copy the code", copy),
  );
  const element = h("div", { class: "column code" }, head, note, output);
  let language = "";

  const ask = app.latest("code", (code, asked) => {
    if (asked.id !== app.selectedIds[0] || asked.language !== language) return;
    fill(output, code.length > LONGEST_COLOURED ? code : coloured(code));
  });

  function load(chosen = language || Object.keys(LANGUAGES).find((name) => app.offers(name))) {
    const [id, ...others] = app.selectedIds;
    const isOne = Boolean(id) && !others.length && !app.state.onlyProposed;
    language = chosen ?? "";
    for (const button of buttons) {
      button.hidden = !app.offers(button.dataset.name);
      button.ariaPressed = String(button.dataset.name === language);
    }
    fill(note, "Select one layer to see its code.").hidden = isOne;
    fill(output).hidden = !isOne;
    if (isOne) ask({ id, language });
  }
  whileShown(app, element, () => app.selectedIds, load);
  return element;
}

function coloured(code) {
  const parts = [];
  let at = 0;
  for (const match of code.matchAll(TOKENS)) {
    parts.push(
      code.slice(at, match.index),
      h("span", { class: match[1] ? "string" : match[2] ? "markup" : "key" }, match[0]),
    );
    at = match.index + match[0].length;
  }
  return [...parts, code.slice(at)];
}
