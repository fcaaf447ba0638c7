// A text's words and type. While part of it is selected on the canvas, the type is that part's.
import { h } from "../core/dom.js";
import { rounded, toNumber } from "../core/format.js";
import { icon } from "../widgets/icons.js";
import { showPicker } from "../widgets/picker.js";
import { choiceField, pickField, segmentedField, textField } from "./fields.js";
import { bindable, bound, pair, section, styleButton, styleToken } from "./parts.js";

const ALIGNS = {
  LEFT: ["alignLeft", "Left"],
  CENTER: ["alignCenter", "Centre"],
  RIGHT: ["alignRight", "Right"],
  JUSTIFIED: ["justify", "Justified"],
};
const VERTICALS = {
  TOP: ["textTop", "At the top"],
  CENTER: ["textMiddle", "In the middle"],
  BOTTOM: ["textBottom", "At the bottom"],
};
const DECORATIONS = {
  NONE: ["minus", "No line"],
  UNDERLINE: ["underline", "Underline"],
  STRIKETHROUGH: ["strike", "Strike through"],
};
const SIZING = { WIDTH_AND_HEIGHT: "Auto width", HEIGHT: "Auto height", NONE: "Fixed size", TRUNCATE: "Truncate" };
const CASES = {
  ORIGINAL: "As typed",
  UPPER: "Upper case",
  LOWER: "Lower case",
  TITLE: "Title case",
  SMALL_CAPS: "Small caps",
};

/** @param {Form} form */
export function typography(form) {
  if (!form.has("characters")) return null;
  const styles = [...new Set([...form.data.fontStyles, form.get("fontStyle")].filter(Boolean))];
  const open = (anchor) =>
    showPicker(form.app, anchor, {
      title: "Find a font",
      request: ["fonts"],
      current: form.get("fontFamily"),
      empty: "There are no fonts.",
      choose: (family) => form.send("Font", "set_font", { family }),
    });
  return section(
    "Text",
    styleButton(form, "text"),
    bound(form, textField, "characters", "Text", { multiline: true, write: (text, was) => ["reword", { text, was }] }),
    styleToken(form, "text"),
    pickField(form, { label: "Font family", read: () => form.get("fontFamily"), open }),
    form.get("hasMissingFont") && h("p", { class: "hint warn" }, icon("warning"), "This font is not installed here."),
    pair(
      bound(form, choiceField, "fontStyle", "Font style", {
        options: new Map((styles.length ? styles : ["Regular", "Medium", "Bold"]).map((each) => [each, each])),
        write: (style) => ["set_font", { style }],
      }),
      bindable(form, "fontSize", "Font size", icon("fontSize"), { least: 1 }),
      measure(form, "lineHeight", "Line height"),
      measure(form, "letterSpacing", "Letter spacing"),
      bound(form, segmentedField, "textAlignHorizontal", "Text alignment", { options: ALIGNS }),
      bound(form, segmentedField, "textAlignVertical", "Vertical alignment", { options: VERTICALS }),
      bound(form, segmentedField, "textDecoration", "Decoration", { options: DECORATIONS }),
      bound(form, choiceField, "textCase", "Case", { options: CASES }),
      bound(form, choiceField, "textAutoResize", "Resizing", { options: SIZING }),
    ),
  );
}

/**
 * Pixels, a percentage, or "Auto".
 * @param {Form} form
 */
function measure(form, name, label) {
  const show = ({ unit, value }) => (unit === "AUTO" ? "Auto" : rounded(value) + (unit === "PERCENT" ? "%" : ""));
  const parse = (text) => {
    if (/^\s*(auto)?\s*$/i.test(text)) return name === "lineHeight" ? { unit: "AUTO" } : { unit: "PERCENT", value: 0 };
    return text.includes("%")
      ? { unit: "PERCENT", value: toNumber(text, "%") }
      : { unit: "PIXELS", value: toNumber(text) };
  };
  const stepped = (text, by) => {
    const { unit, value = Math.round(1.2 * form.get("fontSize")) } = parse(text);
    return show({ unit: unit === "AUTO" ? "PIXELS" : unit, value: value + by });
  };
  const options = {
    read: () => form.get(name) && show(form.get(name)),
    write: (text) => ["set", { props: { [name]: parse(text) } }],
    stepped,
  };
  return bindable(form, name, label, icon(name), options, textField);
}
