// An instance's component, variants and properties, and a frame's variable modes.
import { actionButton } from "../widgets/action-buttons.js";
import { iconButton } from "../widgets/buttons.js";
import { showPicker } from "../widgets/picker.js";
import { checkField, choiceField, pickField, textField } from "./fields.js";
import { labelled, section } from "./parts.js";

/** @param {Form} form */
function pickComponent(form, choose) {
  const options = { title: "Find a component", empty: "This file has no components.", choose };
  return (anchor) => showPicker(form.app, anchor, { ...options, request: ["components"] });
}

/** @param {Form} form */
export function instance(form) {
  if (!form.has("mainComponent")) return null;
  const swap = pickComponent(form, (component) => form.send("Component", "swap", { component }));
  return section(
    "Instance",
    [
      iconButton("component", "Go to the main component", () =>
        form.app.goTo([form.get("mainComponentId")].filter(Boolean)),
      ),
      iconButton("undo", "Reset overrides", () => form.send("Reset", "reset")),
      actionButton(form.app, "detach"),
    ],
    pickField(form, { label: "Component", read: () => form.get("mainComponent"), open: swap }),
    form.data.instance.map((property, index) => propertyRow(form, property, index)),
  );
}

/** @param {Form} form */
function propertyRow(form, { key, type, options }, index) {
  const label = key.replace(/#[^#]*$/, "");
  const field = {
    label,
    read: () => form.data.instance[index].value,
    write: (value) => ["set_property", { key, value }],
  };
  if (type === "BOOLEAN") return checkField(form, field);
  if (type === "TEXT") return labelled(label, textField(form, { ...field, multiline: true }));
  if (type === "VARIANT")
    return labelled(label, choiceField(form, { ...field, options: new Map(options.map((each) => [each, each])) }));
  return labelled(
    label,
    pickField(form, { ...field, open: pickComponent(form, form.control(label, field.write).make) }),
  );
}

/** @param {Form} form */
export function modes(form) {
  const rows = form.data.modes.map(({ id, name, options }, index) =>
    labelled(
      name,
      choiceField(form, {
        label: `Mode of ${name}`,
        options: new Map([["", "Auto"], ...Object.entries(options)]),
        read: () => form.data.modes[index].mode,
        write: (mode) => ["set_mode", { collection: id, mode }],
      }),
    ),
  );
  return rows.length > 0 && section("Modes", null, rows);
}
