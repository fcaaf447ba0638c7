// The box around the selection: dragging its edges resizes, and dragging just outside a corner rotates.
import { hasMod } from "../core/dom.js";
import { applied, asLayer, boundsOf, isUpright, shifted, unapplied } from "./geometry.js";
import { sharedLines, snap } from "./snapping.js";

const GRIP = 5;
const TURN_REACH = 18;
const TURN_STEP = 15;
const CURSORS = ["ew-resize", "nwse-resize", "ns-resize", "nesw-resize"];

/**
 * One layer's own box, or an upright one around several. Null where they cannot be resized.
 * @param {State} state
 */
export function handleBox({ selection, readOnly, onlyProposed }) {
  if (!selection.length || readOnly || onlyProposed || selection.some((layer) => layer.fixed)) return null;
  return selection.length > 1 ? asLayer(boundsOf(selection)) : selection[0];
}

/** Which edges lie under a point: for each axis, -1 for the near one, 1 for the far one, or 0. */
export function gripAt(camera, box, point) {
  const [local, reach] = [unapplied(box.matrix, camera.toPage(point)), GRIP / camera.zoom];
  const beyond = local.map((at, axis) => Math.max(-at, at - box.size[axis]));
  if (Math.max(...beyond) > reach) {
    const isAtCorner = Math.min(...beyond) > 0 && Math.hypot(...beyond) * camera.zoom < TURN_REACH;
    return isAtCorner && box.id && box.type !== "SECTION" ? { turns: true, cursor: "alias" } : null;
  }
  const sides = [0, 1].map((axis) => {
    const inward = Math.min(reach, box.size[axis] / 4);
    return !box.size[axis] ? 0 : local[axis] > box.size[axis] - inward ? 1 : local[axis] < inward ? -1 : 0;
  });
  const [x, y] = applied([...box.matrix.slice(0, 4), 0, 0], sides);
  return sides.some(Boolean)
    ? { sides, cursor: CURSORS[(Math.round((Math.atan2(y, x) * 4) / Math.PI) + 8) % 4] }
    : null;
}

/** @param {Board} board */
export async function resizing({ app, camera }, start, box, { sides, cursor }) {
  const from = camera.toPage(start);
  const [ids, bounds] = [app.selectedIds, boundsOf([box])];
  const draft = app.intentions.begin({ ids });
  const centre = { x: bounds[0] + bounds[2] / 2, y: bounds[1] + bounds[3] / 2 };
  const around = isUpright(box) && (await app.act("landing", { page: app.state.page.id, ...centre, ids }));
  const parts = sides.map((side) => (side ? [(side + 1) / 2] : []));
  let args;

  return {
    cursor,
    layers: [box],
    lines: /** @type {number[][]} */ ([]),
    move(point, event) {
      const [now, then] = [camera.toPage(point), from].map((each) => unapplied(box.matrix, each));
      const dragged = now.map((at, axis) => at - then[axis]);
      const neighbours = (!hasMod(event) && around?.boxes) || [];
      const pull = snap([bounds[0] + dragged[0], bounds[1] + dragged[1], ...box.size], neighbours, camera.zoom, parts);
      let size = box.size.map((length, axis) => {
        const grown = length + sides[axis] * (dragged[axis] + (pull[axis] ?? 0)) * (event.altKey ? 2 : 1);
        return sides[axis] ? Math.max(1, pull[axis] === null ? Math.round(grown) : grown) : length;
      });
      const keepsRatio = event.shiftKey !== Boolean(box.keepsRatio) && box.size.every(Boolean);
      if (keepsRatio) {
        const factor = Math.max(...[0, 1].filter((axis) => sides[axis]).map((axis) => size[axis] / box.size[axis]));
        size = box.size.map((length) => Math.round(length * factor * 100) / 100);
      }
      const held = sides.map((side) => (event.altKey ? 0.5 : (1 - side) / 2));
      const origin = size.map((length, axis) => (box.size[axis] - length) * held[axis]);
      const [dx, dy] = applied([...box.matrix.slice(0, 4), 0, 0], origin);
      const [width, height] = size.map((length, axis) => (sides[axis] || keepsRatio ? length : null));
      this.layers = [{ ...shifted(box, [dx, dy]), size }];
      this.lines = sharedLines(boundsOf(this.layers), neighbours, parts);
      draft.show("resize", (args = { width, height, dx, dy }));
    },
    finish: () => void app.report(draft.make("resize", args)),
    cancel: draft.withdraw,
  };
}

/** @param {Board} board */
export function rotating({ app, camera }, start, layer) {
  const centre = camera.toScreen(
    applied(
      layer.matrix,
      layer.size.map((length) => length / 2),
    ),
  );
  const angleAt = ([x, y]) => (Math.atan2(centre[1] - y, x - centre[0]) * 180) / Math.PI;
  const [before, draft] = [app.state.properties.values.rotation, app.intentions.begin({ ids: [layer.id] })];
  let args;
  return {
    cursor: "alias",
    move(point, event) {
      const step = event.shiftKey ? TURN_STEP : 1;
      args = { props: { rotation: Math.round((before + angleAt(point) - angleAt(start)) / step) * step } };
      draft.show("set", args);
    },
    finish: () => void app.report(draft.make("set", args)),
    cancel: draft.withdraw,
  };
}
