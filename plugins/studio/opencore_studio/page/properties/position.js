// Alignment, position, size and constraints.
import { h } from "../core/dom.js";
import { actionButton } from "../widgets/action-buttons.js";
import { icon } from "../widgets/icons.js";
import { checkField, choiceField, numberField } from "./fields.js";
import { bindable, bound, more, pair, section } from "./parts.js";

const ALIGNS = ["toLeft", "toCentre", "toRight", "toTop", "toMiddle", "toBottom"];
const CONSTRAINTS = {
  horizontal: { MIN: "Left", MAX: "Right", STRETCH: "Left and right", CENTER: "Centre", SCALE: "Scale" },
  vertical: { MIN: "Top", MAX: "Bottom", STRETCH: "Top and bottom", CENTER: "Centre", SCALE: "Scale" },
};
const LIMITS = { minWidth: "Min W", minHeight: "Min H", maxWidth: "Max W", maxHeight: "Max H" };

/** @param {Form} form */
export function position(form) {
  if (!form.has("x")) return null;
  const { layers, app } = form;
  const disabled = layers.some((layer) => layer.inFlow || layer.fixed);
  const isInFrame = layers.every((layer) => layer.ancestors.length > 2);
  const canHug = layers.every(({ type, layout }) => type === "TEXT" || layout !== "NONE");
  const canFill = layers.every((layer) => layer.inFlow);
  const number = (name, label, prefix, options) => bound(form, numberField, name, label, { prefix, ...options });
  const sizing = (name, side) =>
    bound(form, choiceField, name, `Sizing of ${side}`, {
      options: {
        FIXED: `Fixed ${side}`,
        ...(canHug && { HUG: "Hug contents" }),
        ...(canFill && { FILL: "Fill container" }),
      },
    });
  const aligns = layers.length > 2 ? [...ALIGNS, "spreadAcross", "spreadDown"] : ALIGNS;
  return section(
    "Position and size",
    null,
    !disabled &&
      (isInFrame || layers.length > 1) &&
      h(
        "div",
        { class: "segmented", role: "group", "aria-label": "Align" },
        aligns.map((name) => actionButton(app, name)),
      ),
    pair(
      number("x", "X", "X", { disabled }),
      number("y", "Y", "Y", { disabled }),
      bindable(form, "width", "Width", "W", { least: 1 }),
      bindable(form, "height", "Height", "H", { least: 1 }),
      (canHug || canFill) && [sizing("layoutSizingHorizontal", "width"), sizing("layoutSizingVertical", "height")],
      number("rotation", "Rotation", icon("angle"), { unit: "°" }),
      bound(form, checkField, "constrainProportions", "Keep ratio"),
      number("gridColumnSpan", "Column span", "Cols", { least: 1 }),
      number("gridRowSpan", "Row span", "Rows", { least: 1 }),
    ),
    !disabled &&
      isInFrame &&
      form.has("constraints") &&
      more(
        "Constraints",
        Object.values(form.get("constraints") ?? {}).some((each) => each !== "MIN"),
        pair(Object.keys(CONSTRAINTS).map((axis) => constraint(form, axis))),
      ),
    ![null, "NONE"].includes(form.get("parentLayout")) &&
      bound(form, checkField, "layoutPositioning", "Ignore auto layout", {
        read: () => form.get("layoutPositioning") && form.get("layoutPositioning") === "ABSOLUTE",
        write: (isOn) => ["set", { props: { layoutPositioning: isOn ? "ABSOLUTE" : "AUTO" } }],
      }),
    (canHug || canFill) && limits(form),
  );
}

/** @param {Form} form */
function constraint(form, axis) {
  return choiceField(form, {
    label: `Constraint, ${axis}`,
    options: CONSTRAINTS[axis],
    read: () => form.get("constraints")?.[axis] ?? null,
    write: (value) => ["constrain", { axis, value }],
  });
}

/** @param {Form} form */
function limits(form) {
  const read = (name) => () => (form.data.mixed.includes(name) ? null : (form.get(name) ?? ""));
  const fields = Object.entries(LIMITS).map(([name, label]) =>
    bindable(form, name, label, label, { placeholder: "–", read: read(name) }),
  );
  return more("Size limits", Object.keys(LIMITS).some(form.get), pair(fields));
}
