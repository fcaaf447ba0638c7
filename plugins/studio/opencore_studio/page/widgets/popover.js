// A panel that opens beside an element or at a point, and is gone on Escape or a click elsewhere.
import { h } from "../core/dom.js";

const GAP = 8;

/** @param {App} app */
export function showPopover(app, at, attributes, ...children) {
  const popover = h("div", { popover: "auto", ...attributes }, children);
  popover.addEventListener("toggle", () => popover.matches(":popover-open") || popover.remove());
  app.root.append(popover);
  popover.showPopover();
  const box = at instanceof Element ? at.getBoundingClientRect() : null;
  const side = at.closest?.(".side.right")?.getBoundingClientRect();
  const [x, y] = !box
    ? at
    : side
      ? [side.left - popover.offsetWidth - GAP, box.top - GAP]
      : [box.left, box.bottom + GAP];
  const within = (start, length, room) => `${Math.max(GAP, Math.min(start, room - length - GAP))}px`;
  Object.assign(popover.style, {
    left: within(x, popover.offsetWidth, innerWidth),
    top: within(y, popover.offsetHeight, innerHeight),
  });
  return popover;
}
