// Inputs for the Design panel. Each shows `read()` whenever the form updates, and makes the intention that `write`
// gives. `read` gives null for a mixed value.
import { h } from "../core/dom.js";
import { rounded, sentence, toNumber } from "../core/format.js";
import { iconButton } from "../widgets/buttons.js";
import { icon } from "../widgets/icons.js";

const BIG_STEP = 10;

/**
 * Its `defaultValue` is the text last shown or saved: any other is still being typed. `write` gets both.
 * With `stepped(text, by)`, the arrows and a drag on the prefix change it, which is one edit when they are let go.
 * @param {Form} form
 * @param {FieldOptions} options
 */
export function textField(form, { label, prefix, suffix, read, write, multiline, disabled, placeholder, stepped }) {
  const input = h(multiline ? "textarea" : "input", { "aria-label": label, spellcheck: "false", disabled });
  const control = form.control(label, write);
  const handle = prefix && h("span", { class: `prefix ${stepped && !disabled ? "scrubs" : ""}` }, prefix);
  let isStepping = false;

  function show() {
    const hadAll =
      document.activeElement === input &&
      Number(input.selectionEnd) - Number(input.selectionStart) === input.value.length;
    input.value = read() ?? "";
    input.placeholder = read() === null ? "Mixed" : (placeholder ?? "");
    input.defaultValue = input.value;
    if (hadAll) input.select();
  }

  function unsaved() {
    const { value, defaultValue, placeholder } = input;
    return value === defaultValue ? [] : [value, placeholder === "Mixed" ? null : defaultValue];
  }

  async function commit() {
    const [text, values] = [input.value, unsaved()];
    isStepping = false;
    control.typing();
    if (!values.length) return control.withdraw();
    input.defaultValue = text;
    await control.make(...values);
    if (input.value === text) show();
  }

  const step = (from, by) =>
    control.attempt(() => {
      if (!from || !stepped) return;
      input.value = stepped(from, by);
      isStepping = true;
      control.show(input.value);
    });

  function onkeydown(event) {
    const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.isComposing) return;
    if (sign && stepped) step(input.value, sign * (event.shiftKey ? BIG_STEP : 1));
    else if (event.key === "Escape" || (event.key === "Enter" && !(multiline && event.shiftKey))) {
      if (event.key === "Escape") show();
      input.blur();
    } else return;
    event.preventDefault();
  }

  for (const name of ["blur", "commit"]) input.addEventListener(name, commit);
  input.addEventListener("focus", () => multiline || input.select());
  input.addEventListener("input", () => control.typing(...unsaved()));
  input.addEventListener("keydown", onkeydown);
  input.addEventListener("keyup", () => isStepping && commit());
  if (handle && stepped) scrub(handle, input, step, commit);
  form.onUpdate(() => input.value === input.defaultValue && !isStepping && show()); // What the user is typing stays.
  return h("label", { class: "field", title: label }, handle, input, suffix);
}

function scrub(handle, input, step, commit) {
  let start = /** @type {any} */ (null);
  handle.addEventListener("pointerdown", (event) => {
    if (input.matches(":disabled")) return;
    handle.setPointerCapture(event.pointerId);
    start = { x: event.clientX, text: input.value, moved: false };
  });
  handle.addEventListener("pointermove", (event) => {
    if (!handle.hasPointerCapture(event.pointerId)) return;
    start.moved ||= Math.abs(event.clientX - start.x) > 2;
    if (start.moved) step(start.text, Math.round((event.clientX - start.x) / 2) * (event.shiftKey ? BIG_STEP : 1));
  });
  handle.addEventListener("lostpointercapture", commit);
  handle.addEventListener("click", (event) => start?.moved && event.preventDefault());
}

/**
 * Stepping stops at `least` and `most`. With a `placeholder` it may be empty, which is null.
 * @param {Form} form
 * @param {FieldOptions & {unit?: string, least?: number, most?: number}} options
 */
export function numberField(form, { read, write, unit = "px", least = -Infinity, most = Infinity, ...rest }) {
  const shown = (number) => rounded(number) + (unit === "px" ? "" : unit);
  return textField(form, {
    ...rest,
    read: () => (typeof read() === "number" ? shown(read()) : read()),
    write: (text) => write(rest.placeholder && !text.trim() ? null : toNumber(text, unit)),
    stepped: (text, by) => shown(Math.min(most, Math.max(least, toNumber(text, unit) + by))),
  });
}

/**
 * For a value from 0 to 1.
 * @param {Form} form
 * @param {FieldOptions} options
 */
export function percentField(form, { read, write, ...rest }) {
  return numberField(form, {
    ...rest,
    unit: "%",
    least: 0,
    most: 100,
    read: () => read() && read() * 100,
    write(percent) {
      if (percent < 0 || percent > 100) throw new Error("It is from 0% to 100%.");
      return write(percent / 100);
    },
  });
}

/**
 * `options` is a list of constants, or an object or a Map of labels by value.
 * @param {Form} form
 */
export function choiceField(form, { label, options, read, write }) {
  const pairs = Array.isArray(options)
    ? options.map((each) => [each, sentence(each)])
    : options instanceof Map
      ? [...options]
      : Object.entries(options);
  const other = h("option", { hidden: true });
  const control = form.control(label, write);
  let byPointer = false;
  const select = h(
    "select",
    { "aria-label": label, onchange, onpointerdown: () => (byPointer = true), onblur: () => (byPointer = false) },
    other,
    pairs.map(([value, text]) => h("option", { value }, text)),
  );

  function onchange() {
    control.make(select.value).then(show);
    if (byPointer) select.blur(); // The keys go back to the canvas.
  }

  function show() {
    other.textContent = read() === null ? "Mixed" : sentence(read());
    select.selectedIndex = pairs.findIndex(([value]) => value === read()) + 1;
  }
  form.onUpdate(show);
  return h("label", { class: "field choice", title: label }, select, icon("down"));
}

/**
 * `options` has an icon's name and a label for each value.
 * @param {Form} form
 */
export function segmentedField(form, { label, options, read, write }) {
  const control = form.control(label, write);
  const buttons = Object.entries(options).map(([value, [name, title]]) => {
    const button = iconButton(name, title, () => control.make(value));
    form.onUpdate(() => (button.ariaPressed = String(read() === value)));
    return button;
  });
  return h("div", { class: "segmented", role: "group", "aria-label": label }, buttons);
}

/** @param {Form} form */
export function checkField(form, { label, read, write }) {
  const control = form.control(label, write);
  const input = h("input", { type: "checkbox", onchange: () => control.make(input.checked).then(show) });
  const show = () => Object.assign(input, { checked: Boolean(read()), indeterminate: read() === null });
  form.onUpdate(show);
  return h("label", { class: "check" }, input, h("span", { class: "truncate" }, label));
}

/**
 * A button that shows a name, and opens a picker.
 * @param {Form} form
 */
export function pickField(form, { label, read, open }) {
  const text = h("span", { class: "spacer truncate" });
  const button = h(
    "button",
    { class: "field pick", "aria-label": label, title: label, onclick: () => open(button) },
    text,
    icon("down"),
  );
  form.onUpdate(() => (text.textContent = read() ?? "Mixed"));
  return button;
}
