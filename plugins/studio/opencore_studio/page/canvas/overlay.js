// What is drawn over the design: frame titles, the hover and selection outlines, handles and the marquee.
import { rounded } from "../core/format.js";
import { asLayer, boundsOf, boxAround, cornersOf, grown, overlap } from "./geometry.js";
import { handleBox } from "./handles.js";
import { paintCaret, paintDistances, paintGesture, paintGuides } from "./marks.js";
import { badge, handle, outline } from "./strokes.js";

const TITLE_HEIGHT = 18;
const NARROWEST_TITLE = 28;

/** The titles that fit on screen, each with its `box` there. */
export function placeTitles(context, camera, layers, font) {
  context.font = `500 11px ${font}`;
  const placed = [];
  for (const layer of layers) {
    const [x, y, room] = camera.boxToScreen(boundsOf([layer]));
    const space = [x, y - TITLE_HEIGHT, room, TITLE_HEIGHT];
    const isNested = layer.ancestors.length > 2;
    if (room < NARROWEST_TITLE * (isNested ? 3 : 1) || !overlap(space, [0, 0, camera.width, camera.height])) continue;
    let text = layer.name.slice(0, 120);
    while (text.length > 1 && context.measureText(text).width > room) text = `${text.slice(0, -2)}…`;
    const box = [x, space[1], context.measureText(text).width, TITLE_HEIGHT];
    if (!placed.some((other) => overlap(grown(other.box, 2), box))) placed.push({ layer, text, box });
  }
  return placed;
}

export function paintOverlay(context, camera, state, { titles, hover, measures, gesture, proposed, typing, colors }) {
  const colorOf = (layer) => (layer.component ? colors.component : colors.accent);
  const selection = gesture?.layers ?? state.selection;
  const trace = (layer, width) => outline(context, cornersOf(layer).map(camera.toScreen), colorOf(layer), width);

  context.textBaseline = "middle";
  for (const { layer, text, box } of titles) {
    const lit = layer.component || layer.id === hover?.id || selection.some(({ id }) => id === layer.id);
    context.fillStyle = lit ? colorOf(layer) : colors.title;
    context.fillText(text, box[0], box[1] + TITLE_HEIGHT / 2 - 1);
  }
  const around = new Set(selection.flatMap((layer) => layer.ancestors));
  for (const layer of [...state.page.titles.filter(({ id }) => around.has(id)), ...state.selection])
    paintGuides(context, camera, layer);
  for (const layer of proposed)
    halo(context, grown(camera.boxToScreen(boundsOf([layer])), 3), colors.proposal, layer.isNew);
  if (typing.shape) return paintCaret(context, camera, typing, colors.accent);
  if (hover && !gesture && !selection.some(({ id }) => id === hover.id)) {
    trace(hover, 2);
    if (measures && selection.length) paintDistances(context, camera, selection, hover, colors.measure);
  }
  if (gesture) paintGesture(context, camera, gesture, colors);
  if (!selection.length) return;
  for (const layer of selection) trace(layer, 1);
  const whole = selection.length > 1 ? asLayer(boundsOf(selection)) : selection[0];
  const [corners, color] = [cornersOf(whole).map(camera.toScreen), colorOf(selection[0])];
  outline(context, corners, color, 1.5);
  if (handleBox(state) && !gesture?.shift) for (const corner of corners) handle(context, corner, color);
  const [x, y, width, height] = boxAround(corners);
  badge(context, [x + width / 2, y + height + 7], whole.size.map(rounded).join(" × "), color);
}

/** Solid around a new layer, and dashed around a changed one. */
function halo(context, box, color, isNew) {
  Object.assign(context, { strokeStyle: color, lineWidth: isNew ? 1.5 : 1 });
  context.setLineDash(isNew ? [] : [3, 3]);
  context.beginPath();
  context.roundRect(...box, 4);
  context.stroke();
  context.setLineDash([]);
}
