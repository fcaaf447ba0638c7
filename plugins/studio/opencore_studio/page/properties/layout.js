// A frame's auto layout: in a row, a column or a grid.
import { h } from "../core/dom.js";
import { rounded, toNumber } from "../core/format.js";
import { actionButton } from "../widgets/action-buttons.js";
import { icon } from "../widgets/icons.js";
import { checkField, numberField, segmentedField, textField } from "./fields.js";
import { bindable, bound, more, pair, section } from "./parts.js";

const DIRECTIONS = {
  NONE: ["frame", "Free"],
  VERTICAL: ["column", "Vertical"],
  HORIZONTAL: ["row", "Horizontal"],
  GRID: ["grid", "Grid"],
};
const PLACES = ["MIN", "CENTER", "MAX"];
const [ACROSS, DOWN] = [
  ["left", "centre", "right"],
  ["Top", "Middle", "Bottom"],
];
const MOST_TRACKS_SHOWN = 24;

/** @param {Form} form */
export function layout(form) {
  const add = actionButton(form.app, "addAutoLayout", "plus");
  if (!form.has("layoutMode"))
    return form.has("x") && (form.layers.length > 1 || form.layers[0].type === "GROUP") && section("Auto layout", add);
  const mode = form.get("layoutMode");
  const isInstance = form.layers.some(({ type, id }) => type === "INSTANCE" || id.startsWith("I"));
  const paddings = ["Left", "Right", "Top", "Bottom"].map((side) =>
    bindable(form, `padding${side}`, `${side} padding`, icon(`pad${side}`)),
  );
  return section(
    "Auto layout",
    mode === "NONE" && !isInstance && add,
    !isInstance &&
      bound(form, segmentedField, "layoutMode", "Direction", {
        options: DIRECTIONS,
        write: (chosen) => ["set_direction", { mode: chosen }],
      }),
    mode === "GRID" ? grid(form) : mode && mode !== "NONE" && flow(form, mode === "VERTICAL"),
    mode && mode !== "NONE" && pair(paddings),
    bound(form, checkField, "clipsContent", "Clip content"),
  );
}

/** @param {Form} form */
function flow(form, isVertical) {
  const toggle = (name, label, on, off) =>
    bound(form, checkField, name, label, {
      read: () => form.get(name) && form.get(name) === on,
      write: (isOn) => ["set", { props: { [name]: isOn ? on : off } }],
    });
  return pair(
    alignmentPad(form, isVertical),
    h(
      "div",
      { class: "entry" },
      bindable(form, "itemSpacing", "Gap", icon(isVertical ? "gapDown" : "gap"), { least: -Infinity }),
      form.get("layoutWrap") === "WRAP" &&
        bindable(form, "counterAxisSpacing", "Gap between lines", icon(isVertical ? "gap" : "gapDown")),
      toggle("primaryAxisAlignItems", "Space between", "SPACE_BETWEEN", "MIN"),
      !isVertical && toggle("layoutWrap", "Wrap", "WRAP", "NO_WRAP"),
    ),
  );
}

/** @param {Form} form */
function alignmentPad(form, isVertical) {
  const isSpread = () => form.get("primaryAxisAlignItems")?.startsWith("SPACE");
  const cells = DOWN.flatMap((row, y) =>
    ACROSS.map((column, x) => {
      const [along, across] = (isVertical ? [y, x] : [x, y]).map((index) => PLACES[index]);
      const props = () => ({ counterAxisAlignItems: across, ...(!isSpread() && { primaryAxisAlignItems: along }) });
      const label = `${row} ${column}`;
      const cell = h("button", {
        title: label,
        "aria-label": label,
        onclick: () => form.send("Alignment", "set", { props: props() }),
      });
      form.onUpdate(
        () => (cell.ariaPressed = String(Object.entries(props()).every(([name, value]) => form.get(name) === value))),
      );
      return cell;
    }),
  );
  return h("div", { class: "pad", role: "group", "aria-label": "Alignment" }, cells);
}

/** @param {Form} form */
function grid(form) {
  const count = (name, label) => bound(form, numberField, name, label, { prefix: label, least: 1 });
  const tracks = (axis) =>
    h(
      "div",
      { class: "entry" },
      form
        .get(`grid${axis}Sizes`)
        ?.slice(0, MOST_TRACKS_SHOWN)
        .map((_, index) => track(form, axis, index)),
    );
  return [
    pair(
      count("gridColumnCount", "Columns"),
      count("gridRowCount", "Rows"),
      bindable(form, "gridColumnGap", "Column gap", icon("gap")),
      bindable(form, "gridRowGap", "Row gap", icon("gapDown")),
    ),
    more("Column and row sizes", false, pair(tracks("Column"), tracks("Row"))),
  ];
}

/**
 * Pixels, a share such as `2fr`, or "Hug".
 * @param {Form} form
 */
function track(form, axis, index) {
  const name = `grid${axis}Sizes`;
  const shown = ({ type, value }) => (type === "HUG" ? "Hug" : rounded(value) + (type === "FLEX" ? "fr" : ""));
  const parsed = (text) => {
    if (/^\s*(hug|auto)\s*$/i.test(text)) return { type: "HUG" };
    return { type: /fr\s*$/i.test(text) ? "FLEX" : "FIXED", value: toNumber(text.replace(/fr\s*$/i, "")) };
  };
  return textField(form, {
    label: `${axis} ${index + 1}`,
    prefix: `${axis[0]}${index + 1}`,
    read: () => shown(form.get(name)[index]),
    write: (text) => ["set_track", { name, index, track: parsed(text) }],
  });
}
