// What the sections are put together from.
import { h } from "../core/dom.js";
import { iconButton } from "../widgets/buttons.js";
import { icon } from "../widgets/icons.js";
import { showPicker } from "../widgets/picker.js";
import { numberField } from "./fields.js";

const STYLE_TYPES = { fill: "PAINT", stroke: "PAINT", text: "TEXT", effect: "EFFECT", grid: "GRID" };
const opened = new Set();

export function section(title, actions, ...rows) {
  const head = h("header", { class: "section-head" }, h("h2", { class: "spacer" }, title), actions);
  return h("section", { class: "group" }, head, rows);
}

export const pair = (...fields) => h("div", { class: "pair" }, fields);

export const labelled = (label, field) =>
  h("div", { class: "labelled" }, h("span", { class: "truncate", title: label }, label), field);

/** Rarer fields. It stays open from one layer to the next. */
export function more(title, isInUse, ...rows) {
  const details = h("details", { class: "more", open: isInUse || opened.has(title) });
  const onclick = () => opened[details.open ? "delete" : "add"](title);
  details.append(h("summary", { onclick }, icon("right"), title), h("div", { class: "entry" }, rows));
  return details;
}

/**
 * A field of some kind for one property, if the selection has it.
 * @param {Form} form
 */
export function bound(form, kind, name, label, options = {}) {
  const write = (value) => ["set", { props: { [name]: value } }];
  return form.has(name) && kind(form, { label, read: () => form.get(name), write, ...options });
}

/**
 * A number that a variable can stand for.
 * @param {Form} form
 */
export function bindable(form, name, label, prefix, options = {}, kind = numberField) {
  const current = form.data.bound[name] ?? (name === "cornerRadius" ? form.data.bound.topLeftRadius : undefined);
  const suffix = variableButton(form, label, "FLOAT", current, (variable) => ["bind", { fields: [name], variable }]);
  return bound(form, kind, name, label, { prefix, suffix, least: 0, ...options });
}

/** @param {Form} form */
export function variableButton(form, label, type, current, write) {
  const open = () =>
    showPicker(form.app, button, {
      title: "Find a variable",
      request: ["variables", { type, id: form.ids[0] }],
      current,
      none: "Detach the variable",
      empty: `This file has no ${type === "COLOR" ? "colour" : "number"} variables.`,
      choose: form.control(label, write).make,
    });
  const button = iconButton("variable", `Variable for ${label.toLowerCase()}`, open, {
    class: `icon-button bind ${current ? "bound" : ""}`,
    title: form.nameOf(current) ?? "Use a variable",
    tabindex: -1,
  });
  return button;
}

/**
 * `kind` is fill, stroke, text, effect or grid.
 * @param {Form} form
 */
export function styleButton(form, kind) {
  const name = `${kind}StyleId`;
  const open = () =>
    showPicker(form.app, button, {
      title: "Find a style",
      request: ["styles", { type: STYLE_TYPES[kind] }],
      current: form.get(name),
      none: "Detach the style",
      empty: `This file has no ${STYLE_TYPES[kind] === "PAINT" ? "colour" : kind} styles.`,
      choose: (id) => form.send("Style", "set", { props: { [name]: id ?? "" } }),
    });
  const button = iconButton("styles", `Choose a ${kind} style`.replace("a effect", "an effect"), open);
  return button;
}

/** The name of the variable or style that a value comes from. */
export function token(name, kind = "variable") {
  return name && h("span", { class: "token", title: name }, icon(kind), h("span", { class: "truncate" }, name));
}

/** @param {Form} form */
export const styleToken = (form, kind) => token(form.nameOf(form.get(`${kind}StyleId`)), "styles");
