// Which sections the Design panel has, for the properties that the selection has.
import { h } from "../core/dom.js";
import { toNumber } from "../core/format.js";
import { icon } from "../widgets/icons.js";
import { instance, modes } from "./components.js";
import { effectRows, guideRows } from "./effects.js";
import { entryList, entrySection } from "./entries.js";
import { choiceField, percentField, textField } from "./fields.js";
import { layout } from "./layout.js";
import { paintRows } from "./paints.js";
import { bindable, bound, more, pair, section } from "./parts.js";
import { position } from "./position.js";
import { typography } from "./typography.js";

const BLEND_MODES = `PASS_THROUGH NORMAL DARKEN MULTIPLY LINEAR_BURN COLOR_BURN LIGHTEN SCREEN LINEAR_DODGE COLOR_DODGE
  OVERLAY SOFT_LIGHT HARD_LIGHT DIFFERENCE EXCLUSION HUE SATURATION COLOR LUMINOSITY`.split(/\s+/);
const CORNERS = { topLeft: "Top left", topRight: "Top right", bottomLeft: "Bottom left", bottomRight: "Bottom right" };
const CAPS = { NONE: "No ends", ROUND: "Round ends", SQUARE: "Square ends", ARROW_LINES: "Arrows" };

/** @param {Form} form */
export function sections(form) {
  const all = [instance, position, layout, typography, fill, stroke, appearance, effects, guides, background, modes];
  return all.map((each) => each(form));
}

/** @param {Form} form */
function appearance(form) {
  const corners = Object.entries(CORNERS).map(([name, label]) =>
    bindable(form, `${name}Radius`, `${label} radius`, icon(name)),
  );
  return (
    form.has("opacity") &&
    section(
      "Appearance",
      null,
      pair(
        bindable(form, "opacity", "Opacity", icon("opacity"), {}, percentField),
        bindable(form, "cornerRadius", "Corner radius", icon("topLeft")),
        bound(form, choiceField, "blendMode", "Blend mode", { options: BLEND_MODES }),
      ),
      form.has("topLeftRadius") && more("Each corner", form.get("cornerRadius") === null, pair(corners)),
    )
  );
}

const fill = (form) => entrySection(form, { name: "fills", noun: "Fill", style: "fill", rows: paintRows });

const effects = (form) =>
  entrySection(form, { name: "effects", noun: "Effect", title: "Effects", style: "effect", rows: effectRows });

const guides = (form) =>
  entrySection(form, { name: "layoutGrids", noun: "Guide", title: "Layout guides", style: "grid", rows: guideRows });

/** @param {Form} form */
function stroke(form) {
  const isOpenPath = form.layers.every(({ type }) => type === "LINE" || type === "VECTOR");
  const dashes = {
    prefix: icon("dashes"),
    placeholder: "Solid",
    read: () => form.get("dashPattern")?.join(" ") ?? null,
    write: (text) => [
      "set",
      {
        props: {
          dashPattern: text
            .split(/,?\s+|,/)
            .filter(Boolean)
            .map((each) => toNumber(each)),
        },
      },
    ],
  };
  return entrySection(
    form,
    { name: "strokes", noun: "Stroke", style: "stroke", rows: paintRows },
    form.get("strokes")?.length !== 0 &&
      pair(
        bound(form, choiceField, "strokeAlign", "Stroke position", {
          options: { INSIDE: "Inside", CENTER: "Centre", OUTSIDE: "Outside" },
        }),
        bindable(form, "strokeWeight", "Stroke weight", icon("weight")),
        bound(form, textField, "dashPattern", "Dashes and gaps", dashes),
        isOpenPath && bound(form, choiceField, "strokeCap", "Stroke ends", { options: CAPS }),
      ),
  );
}

/** @param {Form} form */
function background(form) {
  return (
    form.has("backgrounds") &&
    section(
      "Background",
      null,
      entryList(form, { name: "backgrounds", noun: "Background", rows: paintRows }),
      h("p", { class: "hint" }, "Select a layer to see its properties."),
    )
  );
}
