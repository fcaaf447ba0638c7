// The drawing tools. A drag gives the size, and a click a layer of the usual one.
import { hasMod } from "../core/dom.js";
import { asLayer, boxAround } from "./geometry.js";
import { sharedLines, snap } from "./snapping.js";

const USUAL_SIZE = 100;
const EIGHTH = Math.PI / 4;

/** @param {Board} board */
export async function drawing({ app, camera, typing }, start, type) {
  const page = app.state.page.id;
  const [x, y] = camera.toPage(start);
  const landing = await app.act("landing", { page, x, y, ids: [] });
  const draft = app.intentions.begin({ ids: [page] });

  function snapped(point, event) {
    const at = camera.toPage(point);
    const pull = snap([...at, 0, 0], hasMod(event) ? [] : (landing?.boxes ?? []), camera.zoom);
    return at.map((each, axis) => (pull[axis] === null ? Math.round(each) : each + pull[axis]));
  }
  const from = snapped(start, {});
  let [first, last] = [from, [from[0] + USUAL_SIZE, from[1] + (type === "LINE" ? 0 : USUAL_SIZE)]];

  return {
    cursor: "crosshair",
    landing: { parent: landing?.parent },
    layers: /** @type {any[]} */ ([]),
    lines: /** @type {number[][]} */ ([]),
    move(point, event) {
      last = snapped(point, event);
      if (event.shiftKey) last = regular(from, last, type === "LINE");
      first = event.altKey ? from.map((at, axis) => 2 * at - last[axis]) : from;
      this.layers = [asLayer(boxAround([first, last]))];
      this.lines = sharedLines([...last, 0, 0], landing?.boxes ?? [], [[0], [0]]);
      if (type !== "TEXT") draft.show("draw", { type, start: first, end: last, at: [x, y] });
    },
    finish() {
      app.setTool("move");
      if (type !== "TEXT") return void app.report(draft.make("draw", { type, start: first, end: last, at: [x, y] }));
      const box = this.layers.length ? boxAround([first, last]) : null;
      return typing.create(box ? box.slice(0, 2) : from, box?.[2] || null);
    },
    cancel: draft.withdraw,
  };
}

/** A square, or for a line the nearest eighth of a turn. */
function regular(from, to, isLine) {
  const [dx, dy] = to.map((at, axis) => at - from[axis]);
  const side = Math.max(Math.abs(dx), Math.abs(dy));
  const angle = Math.round(Math.atan2(dy, dx) / EIGHTH) * EIGHTH;
  const direction = isLine
    ? [Math.cos(angle), Math.sin(angle)].map(Math.round)
    : [dx, dy].map((by) => Math.sign(by) || 1);
  return from.map((at, axis) => at + side * direction[axis]);
}
