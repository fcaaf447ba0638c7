// The wheel, and Space for panning.
import { hasMod, isField } from "../core/dom.js";

const LINE_PIXELS = 20;
const WIDEST_ZOOM_STEP = 30;

/** @param {Board} board */
export function bindNavigation({ app, canvas, camera }, { isHovering, onChange, onMove }) {
  const navigation = { isPanning: false };

  function onwheel(event) {
    event.preventDefault();
    const point = [event.offsetX, event.offsetY];
    app.inTurn(() => scroll(event, point)); // A click that still waits must find the view that it was made in.
  }

  function scroll(event, point) {
    const [right, down] = [event.deltaX, event.deltaY].map((delta) => delta * (event.deltaMode ? LINE_PIXELS : 1));
    const step = Math.max(-WIDEST_ZOOM_STEP, Math.min(WIDEST_ZOOM_STEP, down));
    if (hasMod(event)) camera.zoomTo(camera.zoom * Math.exp(-step / 100), point);
    else if (event.shiftKey && !right) camera.pan(-down, 0);
    else camera.pan(-right, -down);
    onMove();
  }

  function holdSpace(isHeld) {
    navigation.isPanning = isHeld;
    onChange();
  }

  function onkeydown(event) {
    if (event.key !== " " || isField(event.target) || !(isHovering() || event.target === canvas)) return;
    event.preventDefault();
    holdSpace(true);
  }

  canvas.addEventListener("wheel", onwheel, { passive: false });
  addEventListener("keydown", onkeydown, true);
  addEventListener("keyup", (event) => event.key === " " && holdSpace(false));
  addEventListener("blur", () => holdSpace(false));
  return navigation;
}
