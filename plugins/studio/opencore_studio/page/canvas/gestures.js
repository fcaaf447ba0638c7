// What a drag can do. Each has `move(point, event)`, and may have `finish()` and `cancel()`; points are on screen.
// The overlay draws a gesture's `layers` in place of the selection, and its `marquee`, `lines`, `landing` and `ghost`.
import { hasMod, pngBlob } from "../core/dom.js";
import { boundsOf, boxAround, shifted } from "./geometry.js";
import { sharedLines, snap } from "./snapping.js";

export function panning({ camera }, start) {
  let last = start;
  return {
    cursor: "grabbing",
    move(point) {
      camera.pan(point[0] - last[0], point[1] - last[1]);
      last = point;
    },
  };
}

/** @param {Board} board */
export function enclosing({ app, camera }, start, kept) {
  const from = camera.toPage(start);
  return {
    marquee: /** @type {number[] | null} */ (null),
    move(point) {
      this.marquee = boxAround([from, camera.toPage(point)]);
    },
    async finish() {
      const ids = await app.act("enclosed", { page: app.state.page.id, box: this.marquee });
      if (ids) await app.select([...kept, ...ids]);
    },
  };
}

/**
 * The layers are lifted off the canvas, and a picture of them follows the pointer.
 * @param {Board} board
 */
export async function moving({ app, camera, repaint }, start, { altKey }) {
  const [from, layers, ids] = [camera.toPage(start), app.state.selection, app.selectedIds];
  const [bounds, draft] = [boundsOf(layers), app.intentions.begin({ ids })];
  /** @param {number[]} point */
  const where = ([x, y]) => ({ page: app.state.page.id, x, y, ids });
  const picture = await app.request("ghost", { ids, scale: camera.zoom * devicePixelRatio }).catch(() => null);
  app.isLifting = !altKey;
  if (app.isLifting) draft.show("set", { props: { opacity: 0 } });
  let [at, keys] = [from, /** @type {any} */ ({})];

  const gesture = {
    cursor: altKey ? "copy" : "",
    layers,
    shift: [0, 0],
    lines: /** @type {number[][]} */ ([]),
    landing: await app.act("landing", where(from)),
    ghost: picture && { image: await createImageBitmap(pngBlob(picture.png)), box: picture.box },
    move(point, event) {
      [at, keys] = [camera.toPage(point), event];
      askLanding(where(at));
      place();
    },
    async finish() {
      gesture.landing = await app.act("landing", where(at));
      place();
      const args = { dx: gesture.shift[0], dy: gesture.shift[1], at, copy: altKey };
      app.isLifting = false;
      draft.show("move", args);
      app.report(draft.make("move", args));
    },
    cancel() {
      app.isLifting = false;
      draft.withdraw();
    },
  };
  const askLanding = app.latest("landing", (landing) => {
    gesture.landing = landing;
    place();
    repaint();
  });

  function place() {
    const raw = at.map((to, axis) => to - from[axis]);
    const locked = keys.shiftKey ? Number(Math.abs(raw[0]) >= Math.abs(raw[1])) : -1;
    const neighbours = hasMod(keys) || gesture.landing?.mark ? [] : (gesture.landing?.boxes ?? []);
    /** @param {number[]} by */
    const boxAt = ([dx, dy]) => [bounds[0] + dx, bounds[1] + dy, bounds[2], bounds[3]];
    const pull = snap(boxAt(raw), neighbours, camera.zoom);
    gesture.shift = raw.map((by, axis) =>
      axis === locked ? 0 : pull[axis] === null ? Math.round(by) : by + pull[axis],
    );
    gesture.layers = layers.map((layer) => shifted(layer, gesture.shift));
    gesture.lines = sharedLines(boxAt(gesture.shift), neighbours);
  }
  return gesture;
}
