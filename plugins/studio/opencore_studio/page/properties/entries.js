// Lists of fills, strokes, effects and layout guides. An edit names one field of one entry, and never sends the list.
import { h } from "../core/dom.js";
import { toHex } from "../core/format.js";
import { iconButton } from "../widgets/buttons.js";
import { showColorPicker } from "../widgets/color-picker.js";
import { percentField, textField } from "./fields.js";
import { section, styleButton, styleToken } from "./parts.js";

/** @param {Form} form */
export function entrySection(form, { name, noun, title = noun, style, rows }, ...rest) {
  if (!form.has(name)) return null;
  const label = `Add ${noun.toLowerCase()}`;
  const add = iconButton("plus", label, () => form.send(label, "add_entry", { name }));
  return section(
    title,
    [styleButton(form, style), add],
    styleToken(form, style),
    entryList(form, { name, noun, rows }),
    rest,
  );
}

/**
 * Frontmost first. `rows(entry, controls)` builds the fields of one.
 * @param {Form} form
 */
export function entryList(form, { name, noun, rows }) {
  if (form.get(name) === null) return h("p", { class: "hint" }, "Mixed. Adding one replaces them all.");
  const built = form.get(name).map(({ visible = true }, index) => {
    const entry = new Entry(form, name, noun, index);
    const controls = name !== "backgrounds" && [
      entry.button(visible ? "eye" : "hidden", `${visible ? "Hide" : "Show"} ${noun.toLowerCase()}`, "toggle"),
      entry.button("minus", `Remove ${noun.toLowerCase()}`, "remove"),
    ];
    return h("div", { class: `entry ${visible ? "" : "dimmed"}` }, rows(entry, controls));
  });
  return built.reverse();
}

export class Entry {
  /** @param {Form} form */
  constructor(form, name, noun, index) {
    this.form = form;
    this.name = name;
    this.noun = noun;
    this.index = index;
  }

  /** The entry, or what a path leads to in it. */
  get(...path) {
    return path.reduce((value, key) => value?.[key], this.form.get(this.name)[this.index]);
  }

  intention(action, path = /** @type {any[]} */ ([]), value = /** @type {any} */ (null)) {
    const place = [this.name, this.index, this.form.get(this.name).length, this.get()];
    return ["change_entry", { place, action, path, value }];
  }

  button(iconName, label, action, value = /** @type {any} */ (null)) {
    return iconButton(iconName, label, () => this.form.control(label, () => this.intention(action, [], value)).make());
  }

  field(kind, label, path, options = {}) {
    const write = (value) => this.intention("set", path, value);
    return kind(this.form, { label, read: () => this.get(...path) ?? 0, write, ...options });
  }

  /** A swatch that opens the picker, the colour as text, and its opacity. */
  color(noun, path, opacityPath = [...path, "a"], suffix = /** @type {any} */ (null)) {
    const label = `${noun} colour`;
    const now = () => ({ ...this.get(...path), a: this.get(...opacityPath) ?? 1 });
    const control = this.form.control(label, (text) => this.intention("set", path, text));
    const onclick = () => showColorPicker(this.form.app, swatch, now(), control);
    const swatch = h("button", { class: "swatch", "aria-label": `Pick ${label.toLowerCase()}`, onclick });
    this.form.onUpdate(() => swatch.style.setProperty("--color", cssColor(now())));
    const text = this.field(textField, label, path, { read: () => toHex(now()), suffix });
    return h("div", { class: "joined" }, swatch, text, this.percent(`${noun} opacity`, opacityPath));
  }

  percent(label, path) {
    const field = this.field(percentField, label, path, { read: () => this.get(...path) ?? 1 });
    field.classList.add("percent");
    return field;
  }
}

export const cssColor = (color) => `rgb(from #${toHex(color)} r g b / ${color.a})`;
