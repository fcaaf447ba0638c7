// The fields of one paint: a colour, a gradient or an image.
import { h } from "../core/dom.js";
import { chooseFiles, PICTURES, readFiles } from "../core/files.js";
import { button, iconButton } from "../widgets/buttons.js";
import { icon } from "../widgets/icons.js";
import { showPopover } from "../widgets/popover.js";
import { cssColor } from "./entries.js";
import { choiceField, numberField } from "./fields.js";
import { pair, token, variableButton } from "./parts.js";

const TYPES = {
  SOLID: "Solid",
  GRADIENT_LINEAR: "Linear gradient",
  GRADIENT_RADIAL: "Radial gradient",
  GRADIENT_ANGULAR: "Angular gradient",
  GRADIENT_DIAMOND: "Diamond gradient",
  IMAGE: "Image",
};

/** @param {Entry} entry */
export function paintRows(entry, controls) {
  const { form, noun } = entry;
  const type = entry.get("type");
  const line = (main) => h("div", { class: "line" }, main, controls && typeButton(entry), controls);
  if (type === "SOLID") {
    const variable = entry.get("boundVariables", "color", "id");
    const bind =
      controls &&
      variableButton(form, `${noun} colour`, "COLOR", variable, (id) => entry.intention("bind", ["color"], id));
    return [line(entry.color(noun, ["color"], ["opacity"], bind)), token(form.nameOf(variable))];
  }
  const name = h("span", { class: "spacer truncate" }, TYPES[type]?.split(" ")[0] ?? "Pattern");
  const head = line(
    h("div", { class: "joined" }, sample(entry, "swatch"), name, entry.percent(`${noun} opacity`, ["opacity"])),
  );
  return [head, type === "IMAGE" ? imageRows(entry) : entry.get("gradientStops") && gradientRows(entry)];
}

/** @param {Entry} entry */
function typeButton(entry) {
  const label = `${entry.noun} type`;
  const item = (text, run) => h("button", { role: "menuitem", onclick: () => (menu.hidePopover(), run()) }, text);
  const { make } = entry.form.control(label, (...parts) => entry.intention(parts[0], parts[1], parts[2]));
  let menu;
  const opener = iconButton("gradient", label, () => {
    const types = Object.entries(TYPES).map(([type, text]) =>
      item(text, () => (type === "IMAGE" ? chooseImage(entry) : make("set", ["type"], type))),
    );
    const raise = entry.index < entry.form.get(entry.name).length - 1 && [
      h("hr"),
      item("Move up", () => make("raise")),
    ];
    menu = showPopover(entry.form.app, opener, { class: "menu", role: "menu" }, types, raise);
    menu.querySelector("button")?.focus();
  });
  return opener;
}

/** @param {Entry} entry */
function chooseImage(entry) {
  const control = entry.form.control("Image", (base64) => entry.intention("image", [], base64));
  control.attempt(async () => {
    const [file] = await readFiles(entry.form.app, await chooseFiles(PICTURES));
    if (file) await control.make(file.base64);
  });
}

/** @param {Entry} entry */
function sample(entry, className) {
  const element = h("span", { class: className }, entry.get("type") === "IMAGE" && icon("image"));
  entry.form.onUpdate(() => {
    const stops = entry.get("gradientStops")?.map(({ color, position }) => `${cssColor(color)} ${position * 100}%`);
    if (stops) element.style.setProperty("--paint", `linear-gradient(90deg, ${stops})`);
  });
  return element;
}

/** @param {Entry} entry */
function imageRows(entry) {
  return pair(
    entry.field(choiceField, "Image scaling", ["scaleMode"], { options: ["FILL", "FIT", "CROP", "TILE"] }),
    button("Replace…", () => chooseImage(entry), "small"),
  );
}

/** @param {Entry} entry */
function gradientRows(entry) {
  const stops = entry.get("gradientStops");
  const angle = () =>
    (Math.atan2(entry.get("gradientTransform", 0, 1), entry.get("gradientTransform", 0, 0)) * 180) / Math.PI;
  const ramp = sample(entry, "ramp");
  ramp.append(...stops.map((_, index) => stopHandle(entry, ramp, index)));
  return [
    h("div", { class: "line" }, ramp, entry.button("plus", "Add a stop", "add_stop")),
    stops.map((_, index) =>
      h(
        "div",
        { class: "line stop" },
        entry.percent(`Stop ${index + 1} position`, ["gradientStops", index, "position"]),
        entry.color(`Stop ${index + 1}`, ["gradientStops", index, "color"]),
        stops.length > 2 && entry.button("minus", `Remove stop ${index + 1}`, "remove_stop", index),
      ),
    ),
    pair(entry.field(numberField, "Gradient angle", ["angle"], { prefix: icon("angle"), unit: "°", read: angle })),
  ];
}

/**
 * While it is dragged it stays between its neighbours, so that it is the same stop throughout.
 * @param {Entry} entry
 */
function stopHandle(entry, ramp, index) {
  const control = entry.form.control("Stop", (position) =>
    entry.intention("set", ["gradientStops", index, "position"], position),
  );
  let dragged = /** @type {number | null} */ (null);
  const handle = h("span", {
    class: "thumb",
    onpointerdown: (event) => ramp.closest("fieldset:disabled") || handle.setPointerCapture(event.pointerId),
    onpointermove(event) {
      if (!handle.hasPointerCapture(event.pointerId)) return;
      const [box, at] = [
        ramp.getBoundingClientRect(),
        (offset) => entry.get("gradientStops", index + offset, "position"),
      ];
      dragged = Math.max(
        at(-1) ?? 0,
        Math.min(at(1) ?? 1, Math.round((100 * (event.clientX - box.left)) / box.width) / 100),
      );
      handle.style.left = `${dragged * 100}%`;
      control.show(dragged);
    },
    onlostpointercapture() {
      if (dragged !== null) control.make(dragged);
      dragged = null;
    },
  });
  entry.form.onUpdate(() => {
    const { position, color } = entry.get("gradientStops", index);
    Object.assign(handle.style, { left: `${(dragged ?? position) * 100}%`, background: cssColor({ ...color, a: 1 }) });
  });
  return handle;
}
