// The overlay's passing marks: layout guides, snapping lines, where a drop lands, distances, and the text caret.
import { rounded } from "../core/format.js";
import { caretBox, spanBoxes } from "./carets.js";
import { applied, asLayer, boundsOf, boxAround, cornersOf } from "./geometry.js";
import { badge, outline } from "./strokes.js";

const CLOSEST_GRID = 4;

const onScreen = (camera, matrix, box) => cornersOf(asLayer(box)).map((at) => camera.toScreen(applied(matrix, at)));
const IDENTITY = [1, 0, 0, 1, 0, 0];

function shade(context, points, color) {
  context.fillStyle = color;
  context.beginPath();
  for (const point of points) context.lineTo(...point);
  context.fill();
}

export function paintGuides(context, camera, layer) {
  for (const guide of layer.guides ?? []) {
    const { r, g, b, a = 0.1 } = guide.color ?? { r: 1, g: 0, b: 0 };
    for (const box of bandsOf(guide, layer.size, camera.zoom))
      shade(context, onScreen(camera, layer.matrix, box), `rgb(${r * 255} ${g * 255} ${b * 255} / ${a})`);
  }
}

function bandsOf({ pattern, alignment, count, sectionSize = 10, gutterSize = 0, offset = 0 }, size, zoom) {
  const band = (axis, at, length) => (axis ? [0, at, size[0], length] : [at, 0, length, size[1]]);
  const times = (number, make) =>
    Array.from({ length: Math.max(0, Math.min(1000, Math.floor(number))) }, (_, index) => make(index));
  if (pattern === "GRID") {
    if (sectionSize * zoom < CLOSEST_GRID) return [];
    return [0, 1].flatMap((axis) =>
      times(size[axis] / sectionSize, (at) => band(axis, (at + 1) * sectionSize, 1 / zoom)),
    );
  }
  const axis = Number(pattern === "ROWS");
  const number = count ?? Math.floor((size[axis] - offset + gutterSize) / (sectionSize + gutterSize));
  const length = alignment === "STRETCH" ? (size[axis] - 2 * offset - (number - 1) * gutterSize) / number : sectionSize;
  const free = size[axis] - number * (length + gutterSize) + gutterSize;
  const start = { CENTER: free / 2, MAX: free - offset }[alignment] ?? offset;
  return times(number, (index) => band(axis, start + index * (length + gutterSize), length));
}

export function paintGesture(context, camera, { marquee, lines = [], landing }, colors) {
  if (landing?.parent) outline(context, cornersOf(landing.parent).map(camera.toScreen), colors.accent, 1.5);
  if (landing?.mark) outline(context, onScreen(camera, IDENTITY, landing.mark), colors.accent, 2.5);
  for (const line of lines) outline(context, onScreen(camera, IDENTITY, line), colors.measure, 1);
  if (!marquee) return;
  context.globalAlpha = 0.1;
  shade(context, onScreen(camera, IDENTITY, marquee), colors.accent);
  context.globalAlpha = 1;
  outline(context, onScreen(camera, IDENTITY, marquee), colors.accent, 1);
}

/** The gaps between the selection and another layer, or to its edges where one lies in the other. */
export function paintDistances(context, camera, selection, other, color) {
  const [own, its] = [boundsOf(selection), boundsOf([other])];
  for (const axis of [0, 1]) {
    const [a, b, c, d] = [own[axis], own[axis] + own[axis + 2], its[axis], its[axis] + its[axis + 2]];
    const across = own[1 - axis] + own[3 - axis] / 2;
    for (const ends of b <= c
      ? [[b, c]]
      : d <= a
        ? [[d, a]]
        : [
            [a, c],
            [b, d],
          ]) {
      if (Math.abs(ends[1] - ends[0]) < 0.01) continue;
      const points = ends.map((at) => camera.toScreen(axis ? [across, at] : [at, across]));
      const [x, y, width, height] = boxAround(points);
      outline(context, points, color, 1);
      badge(context, [x + width / 2, y + height / 2 - 8], rounded(Math.abs(ends[1] - ends[0])), color);
    }
  }
}

export function paintCaret(context, camera, { shape: { layer, lines }, input }, color) {
  const { selectionStart: start, selectionEnd: end } = input;
  outline(context, cornersOf(layer).map(camera.toScreen), color, 1);
  if (start === end) {
    const caret = onScreen(camera, layer.matrix, caretBox(lines, end));
    outline(context, caret, "#ffffffb0", 3.5); // So that it shows on any colour.
    return outline(context, caret, color, 1.5);
  }
  context.globalAlpha = 0.35;
  for (const box of spanBoxes(lines, start, end)) shade(context, onScreen(camera, layer.matrix, box), color);
  context.globalAlpha = 1;
}
