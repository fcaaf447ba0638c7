// Downloads the selection as pictures.
import { h } from "../core/dom.js";
import { download } from "../core/files.js";
import { icon } from "../widgets/icons.js";
import { section } from "./parts.js";

const SCALES = [0.5, 1, 2, 3, 4];
const UNSCALED = ["SVG", "PDF"];
const choice = { format: "PNG", scale: "2" };

/** @param {App} app */
export async function exportSelection(app, ids = app.selectedIds) {
  const scale = UNSCALED.includes(choice.format) ? 1 : Number(choice.scale);
  const file = await app.act("export", { ids, format: choice.format, scale });
  if (file) download(app, file);
}

/** @param {Form} form */
export function exporting({ app, layers, ids }) {
  if (!layers.length || !app.state.formats.length) return null;
  const select = (name, values, unit = "") => {
    const options = values.map((value) =>
      h("option", { value, selected: String(value) === choice[name] }, value + unit),
    );
    const onchange = (event) => (choice[name] = event.target.value);
    return h(
      "label",
      { class: "field choice" },
      h("select", { "aria-label": `Export ${name}`, onchange }, options),
      icon("down"),
    );
  };
  const run = h("button", { class: "button small", onclick: () => exportSelection(app, ids) }, "Export");
  return section(
    "Export",
    null,
    h("div", { class: "triple" }, select("scale", SCALES, "×"), select("format", app.state.formats), run),
  );
}
