// Turns the pointer into hovering, selecting and the gestures of a drag.
import { hasMod } from "../core/dom.js";
import { drawing } from "./drawing.js";
import { holds } from "./geometry.js";
import { enclosing, moving, panning } from "./gestures.js";
import { gripAt, handleBox, resizing, rotating } from "./handles.js";
import { bindNavigation } from "./navigation.js";

const SLACK = 3;
const DRAG_DISTANCE = 4;
const TOOL_CURSORS = { move: "", hand: "grab", TEXT: "text" };

/** Of the layers under the pointer, outermost first, the one that a click means in Figma. */
function targetOf(chain, selection, deep = false) {
  if (deep) return chain.at(-1);
  const entered = new Set(selection.flatMap((layer) => layer.ancestors));
  return chain.find((layer) => !layer.board && !entered.has(layer.id)) ?? chain.at(-1);
}

/**
 * Sets the scene's `hover`, `measures` and `gesture`, and reads its `titles`.
 * @param {Board} board
 */
export function bindPointer(board) {
  const { app, canvas, camera, scene, repaint, typing } = board;
  let press = /** @type {any} */ (null);
  let hovering = /** @type {any} */ (null);
  const navigation = bindNavigation(board, {
    isHovering: () => hovering,
    onChange: showCursor,
    onMove: () => setHover(null),
  });

  const pointOf = (event) => [event.offsetX, event.offsetY];
  const titleAt = (point) => scene.titles.find(({ box }) => holds(box, point))?.layer;
  const gripUnder = (point) =>
    !typing.shape && handleBox(app.state) ? gripAt(camera, handleBox(app.state), point) : null;
  const where = (point) => {
    const [x, y] = camera.toPage(point);
    return { page: app.state.page.id, x, y, slack: SLACK / camera.zoom };
  };
  const chainAt = async (point) => (await app.act("pick", where(point))) ?? [];
  const inTurn = (step) =>
    app.inTurn(async () => {
      await step();
      showCursor();
      repaint();
    });

  const askHover = app.latest("pick", (chain) => {
    if (hovering) setHover(titleAt(hovering.point) ?? targetOf(chain, app.state.selection, hovering.isDeep));
  });

  function setHover(layer) {
    scene.hover = layer;
    app.emit("hovered", layer?.id);
    repaint();
  }

  function showCursor() {
    const tool = navigation.isPanning ? "hand" : app.tool;
    const under = hovering && (typing.holds(hovering.point) ? "text" : gripUnder(hovering.point)?.cursor);
    canvas.style.cursor = scene.gesture?.cursor ?? ((TOOL_CURSORS[tool] ?? "crosshair") || under || "");
  }
  app.on("tool", showCursor);

  async function choose(pressed, event) {
    const title = titleAt(pressed.start);
    const chain = title ? [title] : await chainAt(pressed.start);
    const ids = app.selectedIds;
    const target = targetOf(chain, app.state.selection, hasMod(event));
    // A click inside a selected top-level frame means its child, unless that is only its background.
    const held = chain.some((layer) => ids.includes(layer.id) && (!layer.board || layer === target));
    const toggled = () => (ids.includes(target.id) ? ids.filter((id) => id !== target.id) : [...ids, target.id]);
    const select = () => app.select(event.shiftKey ? (target ? toggled() : ids) : target ? [target.id] : []);
    if (!held && (!target || (target.board && !title && target.hasChildren))) {
      pressed.click = select;
      pressed.drag = () => enclosing(board, pressed.start, event.shiftKey ? ids : []);
      return;
    }
    pressed.drag = () => mayMove() && moving(board, pressed.start, event);
    if (held) pressed.click = select;
    else await select();
  }

  function mayMove() {
    const isFixed = app.state.selection.some((layer) => layer.fixed);
    if (isFixed) app.notify("A layer that is locked, or inside an instance, cannot be moved.");
    return !isFixed && app.state.selection.length && app.mayEdit();
  }

  async function startDrawing(pressed, type) {
    const text = type === "TEXT" && (await chainAt(pressed.start)).findLast((layer) => layer.type === "TEXT");
    pressed.drag = () => drawing(board, pressed.start, type);
    pressed.click = async () => {
      if (!text) return (await pressed.drag()).finish();
      app.setTool("move");
      await app.select([text.id]);
      await typing.edit(text, pressed.start);
    };
  }

  async function begin(pressed, event) {
    const { start } = pressed;
    if (typing.holds(start)) {
      const gesture = typing.press(start, { detail: 1, shiftKey: event.shiftKey });
      return (pressed.drag = () => gesture);
    }
    typing.end();
    if (app.tool !== "move") return startDrawing(pressed, app.tool);
    await app.intentions.selected();
    const [box, grip] = [handleBox(app.state), gripUnder(start)];
    if (!grip?.sides) await choose(pressed, event);
    else pressed.drag = () => resizing(board, start, box, grip);
    if (grip?.turns && pressed.click) pressed.drag = () => rotating(board, start, box);
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (!app.state || event.button > 1 || press) return;
    event.preventDefault();
    const start = pointOf(event);
    if (!typing.holds(start)) canvas.focus();
    canvas.setPointerCapture(event.pointerId);
    const pressed = (press = /** @type {any} */ ({ start, id: event.pointerId }));
    const isTouch = event.pointerType === "touch" && app.tool === "move";
    if (navigation.isPanning || app.tool === "hand" || event.button === 1 || isTouch)
      pressed.drag = () => panning(board, start);
    else inTurn(() => begin(pressed, event));
    if (isTouch)
      pressed.click = async () => app.select([targetOf(await chainAt(start), app.state.selection)?.id].filter(Boolean));
  });

  canvas.addEventListener("pointermove", (event) => {
    if (!app.state) return;
    const [pressed, point] = [press, pointOf(event)];
    if (!pressed) {
      hovering = { point, isDeep: hasMod(event) };
      scene.measures = event.altKey;
      if (app.tool === "move") askHover(where(point));
      return showCursor();
    }
    if (event.pointerId !== pressed.id) return;
    inTurn(async () => {
      if (!pressed.dragged && Math.hypot(point[0] - pressed.start[0], point[1] - pressed.start[1]) >= DRAG_DISTANCE) {
        pressed.dragged = true;
        scene.gesture = (await pressed.drag()) || null;
      }
      scene.gesture?.move(point, event);
    });
  });

  function release(completed) {
    const pressed = press;
    press = null;
    if (!pressed) return;
    const mayOpenText = app.tool === "TEXT";
    inTurn(async () => {
      if (!completed) scene.gesture?.cancel?.();
      else await (pressed.dragged ? scene.gesture?.finish?.() : pressed.click?.());
      scene.gesture = null;
    });
    if (mayOpenText) app.typeAhead.begin();
  }
  canvas.addEventListener("pointerup", () => release(true));
  canvas.addEventListener("pointercancel", () => release(false));
  canvas.addEventListener("pointerleave", () => setHover((hovering = null)));
  addEventListener(
    "keydown",
    (event) => event.key === "Escape" && press && (event.preventDefault(), release(false)),
    true,
  );

  canvas.addEventListener("click", (event) => {
    const [point, { detail }] = [pointOf(event), event];
    if (!app.state || detail < 2 || navigation.isPanning) return;
    inTurn(async () => {
      if (typing.holds(point)) return typing.press(point, { detail });
      if (detail % 2) return;
      if (titleAt(point)) return app.actions.rename.run();
      const chain = await chainAt(point);
      const at = chain.findIndex(({ id }) => app.selectedIds.includes(id));
      const target = at < 0 ? null : (chain[at + 1] ?? chain[at]);
      if (target) await app.select([target.id]);
      if (target?.type === "TEXT") await typing.edit(target);
    });
    app.typeAhead.begin();
  });

  return {
    /** For a right click: selects what is there, unless it is selected already. */
    async selectAt(point) {
      const chain = titleAt(point) ? [titleAt(point)] : await chainAt(point);
      const target = targetOf(chain, app.state.selection);
      if (!chain.some((layer) => app.selectedIds.includes(layer.id) && (!layer.board || layer === target)))
        await app.select(target ? [target.id] : []);
    },
  };
}
