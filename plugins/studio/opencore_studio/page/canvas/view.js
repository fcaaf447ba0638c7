// The canvas: keeps a camera for each page, and paints tiles and overlay when either changes.
import { fill, h } from "../core/dom.js";
import { fromHex } from "../core/format.js";
import { Camera } from "./camera.js";
import { boundsOf, grown, holds, unionOf } from "./geometry.js";
import { paintOverlay, placeTitles } from "./overlay.js";
import { bindPointer } from "./pointer.js";
import { Tiles } from "./tiles.js";
import { Typing } from "./typing.js";

const CLOSEST_FIT = 8;
const NEARBY = 1.6; // A page at most this many views wide is revealed whole.

/** @param {App} app */
export function canvasView(app) {
  const canvas = h("canvas", { tabindex: 0, role: "application", "aria-label": "Canvas", "aria-busy": true });
  const hint = h("div", { class: "canvas-hint" });
  const element = h("div", { class: "canvas" }, canvas, hint, h("div", { class: "progress" }));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const camera = new Camera();
  /** @type {Board["scene"]} */
  const scene = { titles: [], hover: null, measures: false, gesture: null, proposed: [] };
  const board = /** @type {Board} */ ({ app, canvas, camera, scene, repaint });
  const typing = (board.typing = new Typing(board));
  element.append(typing.input);
  const viewpoints = new Map();
  let tiles = null;
  let unfitted = true;
  let revealed = null;
  let frame = 0;

  function repaint() {
    frame ||= requestAnimationFrame(paint);
  }

  /** For a change that may need new tiles. */
  function invalidate() {
    canvas.ariaBusy = "true";
    repaint();
  }

  function paint() {
    cancelAnimationFrame(frame);
    frame = 0;
    const { state } = app;
    if (!tiles || !camera.width) return;
    if (unfitted) camera.resize(canvas.clientWidth, canvas.clientHeight); // The first state can widen a panel.
    if (unfitted && state.page.bounds) camera.fit(state.page.bounds, 1);
    unfitted &&= !state.page.bounds;
    const ratio = devicePixelRatio;
    const origin = [camera.x, camera.y].map((at) => Math.round(at * ratio));
    context.reset();
    tiles.paint(context, camera.zoom * ratio, origin);
    context.setTransform(ratio, 0, 0, ratio, origin[0] - camera.x * ratio, origin[1] - camera.y * ratio);
    if (scene.gesture?.ghost) paintGhost(scene.gesture);
    const style = getComputedStyle(element);
    const colors = Object.fromEntries(
      ["accent", "component", "title", "proposal", "measure"].map((name) => [
        name,
        style.getPropertyValue(`--${name}`),
      ]),
    );
    scene.titles = placeTitles(context, camera, state.page.titles, style.fontFamily);
    paintOverlay(context, camera, state, { ...scene, typing, colors });
    canvas.ariaBusy = String(tiles.busy);
    app.emit("zoom", camera.zoom);
  }

  function paintGhost({ ghost: { image, box }, shift, landing }) {
    const [x, y, width, height] = camera.boxToScreen([box[0] + shift[0], box[1] + shift[1], box[2], box[3]]);
    context.globalAlpha = landing?.mark ? 0.7 : 1;
    context.drawImage(image, x, y, width, height);
    context.globalAlpha = 1;
  }

  function turnTo(page) {
    if (tiles && !unfitted) viewpoints.set(tiles.page, { x: camera.x, y: camera.y, zoom: camera.zoom });
    tiles?.stop();
    tiles = new Tiles(app, page, repaint);
    Object.assign(camera, viewpoints.get(page));
    unfitted = !viewpoints.has(page);
    scene.hover = null;
  }

  function fit(box, most) {
    if (box) camera.fit(box, most);
    unfitted &&= !box;
    invalidate();
  }

  /** Moves only if it must: not when the box is in view, nor, unless it should show `whole`, when the view is on it. */
  function reveal(box, whole = false) {
    if (!box) return;
    if (unfitted) return fit(box, 1);
    const view = grown(camera.view, 1);
    const inView = holds(view, box) && holds(view, [box[0] + box[2], box[1] + box[3]]);
    if (inView || (!whole && holds(box, camera.toPage([camera.width / 2, camera.height / 2])))) return;
    const withRest = unionOf([box, app.state.page.bounds]);
    const isNear = withRest[2] < NEARBY * view[2] && withRest[3] < NEARBY * view[3];
    fit(isNear ? withRest : box, camera.zoom);
  }

  const askHover = app.latest("outlines", ([layer]) => {
    scene.hover = layer;
    repaint();
  });
  const askProposed = app.latest("outlines", (layers) => {
    const { proposal } = app.conversation;
    const created = new Set(proposal?.changes.filter(({ action }) => action === "created").map(({ id }) => id));
    const here = layers.filter((layer) => layer.ancestors.includes(app.state.page.id));
    scene.proposed = here.map((layer) => ({ ...layer, isNew: created.has(layer.id) }));
    if (scene.proposed.length && proposal !== revealed) {
      revealed = proposal;
      reveal(boundsOf(scene.proposed), created.size > 0);
    }
    repaint();
  });

  function markProposal() {
    const changes = app.state?.preview?.side === "after" ? app.conversation.proposal?.changes : null;
    askProposed({ ids: changes?.map(({ id }) => id) ?? [] });
  }

  app.watch(
    (state) => state.page.id,
    (state) => turnTo(state.page.id),
  );
  app.watch((state) => [state.version, state.page.id], markProposal);
  app.on("conversation", markProposal);
  app.on("state", ({ page, models, readOnly }) => {
    element.style.background = page.background ?? "";
    element.dataset.theme = page.background ? (isDark(page.background) ? "dark" : "light") : "";
    const canAsk = models && !readOnly && app.options.show === "all";
    const advice = canAsk
      ? "Press F and drag to draw a frame, or describe a design in the chat."
      : readOnly
        ? "What an agent or a command adds to this file appears here at once."
        : "Press F and drag to draw a frame. What an agent adds appears here too.";
    fill(hint, !page.bounds && [h("strong", {}, "This page is empty"), advice]);
    invalidate();
  });
  app.on("damage", ({ pages }) => {
    const boxes = pages[tiles?.page];
    if (boxes === undefined) return;
    tiles.damage(boxes);
    scene.hover = null;
    if (boxes && app.conversation.running && app.conversation.changed && !scene.gesture) reveal(unionOf(boxes));
    invalidate();
  });
  app.on("hover", (id) => askHover({ ids: id ? [id] : [] }));
  app.on("reveal", (layers) => reveal(boundsOf(layers)));
  app.on("theme", repaint);

  // Watching the size in device pixels also catches a move to a screen of another density.
  const observer = new ResizeObserver(([entry]) => {
    const { width, height } = entry.contentRect;
    [canvas.width, canvas.height] = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (width && height) camera.resize(width, height);
    paint();
  });
  observer.observe(
    canvas,
    "devicePixelContentBoxSize" in ResizeObserverEntry.prototype ? { box: "device-pixel-content-box" } : {},
  );
  const pointer = bindPointer(board);
  // What the user draws or drops on an empty page must stay under their hand.
  for (const name of ["pointerdown", "drop"])
    element.addEventListener(name, () => (unfitted &&= app.tool === "move" && name !== "drop"));

  function zoomTo(zoom) {
    camera.zoomTo(zoom);
    invalidate();
  }
  return {
    element,
    view: () => camera.view,
    focus: () => canvas.focus(),
    pointOf: (event) => camera.toPage([event.offsetX, event.offsetY]),
    selectAt: (event) => pointer.selectAt([event.offsetX, event.offsetY]),
    editText: (layer) => typing.edit(layer),
    zoomTo,
    zoomBy: (factor) => zoomTo(2 ** (factor > 1 ? Math.floor : Math.ceil)(Math.log2(camera.zoom * factor))),
    fitPage: () => fit(app.state.page.bounds, CLOSEST_FIT),
    fitLayers: (layers) => fit(boundsOf(layers), CLOSEST_FIT),
  };
}

function isDark(hex) {
  const { r, g, b } = fromHex(hex);
  return 0.3 * r + 0.59 * g + 0.11 * b < 0.5;
}
