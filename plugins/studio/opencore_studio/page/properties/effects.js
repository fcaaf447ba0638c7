// The fields of one effect, and of one layout guide.
import { h } from "../core/dom.js";
import { checkField, choiceField, numberField, percentField } from "./fields.js";
import { pair, token, variableButton } from "./parts.js";

const TYPES = ["DROP_SHADOW", "INNER_SHADOW", "LAYER_BLUR", "BACKGROUND_BLUR", "NOISE", "TEXTURE", "GLASS"];
const BLURS = { NORMAL: "Uniform", PROGRESSIVE: "Progressive" };
const NOISES = { MONOTONE: "One colour", DUOTONE: "Two colours", MULTITONE: "Many colours" };

/** @param {Entry} entry */
function helpers(entry) {
  return {
    number: (label, prefix, path, options = {}) =>
      entry.field(numberField, label, path, { prefix, least: 0, ...options }),
    percent: (label, path, prefix = label) => entry.field(percentField, label, path, { prefix }),
    choice: (label, name, options) =>
      entry.field(choiceField, label, [name], { options, read: () => entry.get(name) ?? Object.keys(options)[0] }),
  };
}

/** @param {Entry} entry */
export function effectRows(entry, controls) {
  const head = h(
    "div",
    { class: "line" },
    entry.field(choiceField, "Effect type", ["type"], { options: TYPES }),
    controls,
  );
  const type = entry.get("type");
  return [
    head,
    (type.endsWith("SHADOW") ? shadow : ({ NOISE: noise, TEXTURE: texture, GLASS: glass }[type] ?? blur))(entry),
  ];
}

/** @param {Entry} entry */
function shadow(entry) {
  const [{ number }, signed] = [helpers(entry), { least: -Infinity }];
  const variable = entry.get("boundVariables", "color", "id");
  const bind = variableButton(entry.form, "Shadow colour", "COLOR", variable, (id) =>
    entry.intention("bind", ["color"], id),
  );
  return [
    pair(
      number("Shadow x", "X", ["offset", "x"], signed),
      number("Shadow y", "Y", ["offset", "y"], signed),
      number("Blur", "Blur", ["radius"]),
      number("Spread", "Spread", ["spread"], signed),
    ),
    entry.color("Shadow", ["color"], undefined, bind),
    token(entry.form.nameOf(variable)),
    entry.get("type") === "DROP_SHADOW" && entry.field(checkField, "Show behind the layer", ["showShadowBehindNode"]),
  ];
}

/** @param {Entry} entry */
function blur(entry) {
  const { number, percent, choice } = helpers(entry);
  return pair(
    choice("Blur type", "blurType", BLURS),
    number("Blur", "Blur", ["radius"]),
    entry.get("blurType") === "PROGRESSIVE" && [
      ["start", "end"].map((end) =>
        ["x", "y"].map((axis) =>
          percent(
            `Blur ${end} ${axis}`,
            [`${end}Offset`, axis],
            `${end === "end" ? "To" : "From"} ${axis.toUpperCase()}`,
          ),
        ),
      ),
      number("Blur at the start", "Start", ["startRadius"]),
    ],
  );
}

/** @param {Entry} entry */
function noise(entry) {
  const { number, percent, choice } = helpers(entry);
  const tones = entry.get("noiseType");
  return [
    pair(
      choice("Noise type", "noiseType", NOISES),
      number("Noise size", "Size", ["noiseSize"]),
      percent("Density", ["density"]),
      tones === "MULTITONE" && percent("Noise opacity", ["opacity"], "Opacity"),
    ),
    tones !== "MULTITONE" && entry.color("Noise", ["color"]),
    tones === "DUOTONE" && entry.color("Second noise", ["secondaryColor"]),
  ];
}

/** @param {Entry} entry */
function texture(entry) {
  const { number } = helpers(entry);
  return [
    pair(number("Texture size", "Size", ["noiseSize"]), number("Texture radius", "Radius", ["radius"])),
    entry.field(checkField, "Clip to the shape", ["clipToShape"]),
  ];
}

/** @param {Entry} entry */
function glass(entry) {
  const { number, percent } = helpers(entry);
  return pair(
    percent("Light", ["lightIntensity"]),
    number("Light angle", "Angle", ["lightAngle"], { unit: "°", least: -Infinity }),
    percent("Refraction", ["refraction"], "Refract"),
    number("Depth", "Depth", ["depth"]),
    percent("Dispersion", ["dispersion"], "Disperse"),
    number("Frost", "Frost", ["radius"]),
  );
}

/** @param {Entry} entry */
export function guideRows(entry, controls) {
  const { number, choice } = helpers(entry);
  const [pattern, alignment] = [entry.get("pattern"), entry.get("alignment")];
  const [near, far] = pattern === "ROWS" ? ["Top", "Bottom"] : ["Left", "Right"];
  const size = number("Guide size", "Size", ["sectionSize"], { least: 1 });
  return [
    h(
      "div",
      { class: "line" },
      choice("Guide type", "pattern", { COLUMNS: "Columns", ROWS: "Rows", GRID: "Square grid" }),
      controls,
    ),
    pattern === "GRID"
      ? pair(size)
      : pair(
          number("Count", "Count", ["count"], { least: 1, placeholder: "Auto", read: () => entry.get("count") ?? "" }),
          choice("Guide alignment", "alignment", { STRETCH: "Stretch", MIN: near, CENTER: "Centre", MAX: far }),
          number("Gutter", "Gutter", ["gutterSize"]),
          alignment !== "CENTER" && number("Margin", "Margin", ["offset"]),
          alignment !== "STRETCH" && size,
        ),
    entry.get("color") && entry.color("Guide", ["color"]),
  ];
}
