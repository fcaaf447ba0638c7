// Boxes are [x, y, width, height], and points [x, y]. A layer has a `matrix` to the page, and a `size`.

/** @param {{matrix: number[], size: number[]}} layer */
export function cornersOf({ matrix: [a, b, c, d, e, f], size: [width, height] }) {
  return [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ].map(([x, y]) => [a * x + c * y + e, b * x + d * y + f]);
}

/** @returns {any} A box, or null for no points. */
export function boxAround(points) {
  if (!points.length) return null;
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  return [left, top, right - left, bottom - top];
}

export const boundsOf = (layers) => boxAround(layers.flatMap(cornersOf));

export const unionOf = (boxes) =>
  boxAround(
    boxes.filter(Boolean).flatMap(([x, y, w, h]) => [
      [x, y],
      [x + w, y + h],
    ]),
  );

export function overlap(first, second) {
  const [x, y] = [Math.max(first[0], second[0]), Math.max(first[1], second[1])];
  const width = Math.min(first[0] + first[2], second[0] + second[2]) - x;
  const height = Math.min(first[1] + first[3], second[1] + second[3]) - y;
  return width > 0 && height > 0 ? [x, y, width, height] : null;
}

/** @type {(box: number[], point: number[]) => boolean} */
export const holds = ([x, y, width, height], [px, py]) => px >= x && px <= x + width && py >= y && py <= y + height;

/** @type {(box: number[], by: number) => number[]} */
export const grown = ([x, y, width, height], by) => [x - by, y - by, width + 2 * by, height + 2 * by];

export const isUpright = ({ matrix: [a, b, c, d] }) => Math.hypot(a - 1, b, c, d - 1) < 1e-6;

/** @type {(matrix: number[], point: number[]) => number[]} */
export const applied = ([a, b, c, d, e, f], [x, y]) => [a * x + c * y + e, b * x + d * y + f];

/** @type {(matrix: number[], point: number[]) => number[]} */
export function unapplied([a, b, c, d, e, f], [x, y]) {
  const determinant = a * d - b * c;
  return [(d * (x - e) - c * (y - f)) / determinant, (a * (y - f) - b * (x - e)) / determinant];
}

/** @param {number[]} box */
export const asLayer = ([x, y, ...size]) => ({ matrix: [1, 0, 0, 1, x, y], size });

/** @type {<T extends {matrix: number[]}>(layer: T, by: number[]) => T} */
export function shifted(layer, [dx, dy]) {
  const [a, b, c, d, x, y] = layer.matrix;
  return { ...layer, matrix: [a, b, c, d, x + dx, y + dy] };
}
