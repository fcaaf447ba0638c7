// Picks a colour by hue, saturation and brightness.
import { h } from "../core/dom.js";
import { toHex } from "../core/format.js";
import { iconButton } from "./buttons.js";
import { showPopover } from "./popover.js";

const clamped = (fraction) => Math.max(0, Math.min(1, fraction));

function toHsv({ r, g, b }) {
  const [most, range] = [Math.max(r, g, b), Math.max(r, g, b) - Math.min(r, g, b)];
  const sixths = !range ? 0 : most === r ? (g - b) / range : most === g ? 2 + (b - r) / range : 4 + (r - g) / range;
  return { hue: ((sixths + 6) % 6) / 6, saturation: most && range / most, value: most };
}

function toRgb({ hue, saturation, value }) {
  const channel = (offset) => {
    const at = (offset + hue * 6) % 6;
    return value * (1 - saturation * clamped(Math.min(at, 4 - at)));
  };
  return { r: channel(5), g: channel(3), b: channel(1) };
}

/**
 * `show` gets the colour as CSS during a drag, and `make` at its end.
 * @param {App} app
 */
export function showColorPicker(app, anchor, color, { show, make }) {
  const now = { ...toHsv(color), alpha: color.a };
  const css = () =>
    `#${toHex(toRgb(now))}${Math.round(now.alpha * 255)
      .toString(16)
      .padStart(2, "0")}`;
  // Only the alpha slider names an opacity, which else stays exactly what it is.
  const typed = (names) => css().slice(0, names.includes("alpha") ? 9 : 7);

  function surface(label, ...names) {
    function take(event) {
      const box = element.getBoundingClientRect();
      const at = [(event.clientX - box.left) / box.width, 1 - (event.clientY - box.top) / box.height];
      names.forEach((name, axis) => (now[name] = clamped(at[axis])));
      draw();
      show(typed(names));
    }
    function step(event) {
      const [axis, sign] =
        { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowDown: [1, -1], ArrowUp: [1, 1] }[event.key] ?? [];
      if (!sign) return;
      const name = names[axis] ?? names[0];
      now[name] = clamped(now[name] + sign * (event.shiftKey ? 0.1 : 0.01));
      draw();
      show(typed(names));
    }
    const element = h(
      "div",
      {
        class: `surface ${names[0]}`,
        role: "slider",
        "aria-label": label,
        tabindex: 0,
        onpointerdown: (event) => (element.setPointerCapture(event.pointerId), take(event)),
        onpointermove: (event) => element.hasPointerCapture(event.pointerId) && take(event),
        onlostpointercapture: () => make(typed(names)),
        onkeydown: step,
        onkeyup: (event) => event.key.startsWith("Arrow") && make(typed(names)),
      },
      h("span", { class: "thumb" }),
    );
    return element;
  }

  async function sample() {
    const picked = await new window.EyeDropper().open().catch(() => null);
    if (picked) make(picked.sRGBHex);
    popover.hidePopover();
  }

  function draw() {
    for (const [name, value] of Object.entries({ ...now, color: css().slice(0, 7) }))
      popover.style.setProperty(`--${name}`, String(value));
  }

  const popover = showPopover(
    app,
    anchor,
    { class: "popover color-picker" },
    surface("Saturation and brightness", "saturation", "value"),
    h(
      "div",
      { class: "line" },
      window.EyeDropper && iconButton("dropper", "Take a colour from the screen", sample),
      h("div", { class: "sliders" }, surface("Hue", "hue"), surface("Alpha", "alpha")),
    ),
  );
  draw();
}
