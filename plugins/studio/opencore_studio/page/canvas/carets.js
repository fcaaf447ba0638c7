// Places in a text, and where they are. `lines` come from the engine: each has `start`, `top`, `height` and `xs`.

const lineOf = (lines, index) => lines.findLast((line) => line.start <= index) ?? lines[0];

const xOf = (line, index) => line.xs[Math.max(0, Math.min(line.xs.length - 1, index - line.start))];

/** The last place at which the caret is still on this line. */
function endOf(lines, line) {
  const next = lines[lines.indexOf(line) + 1];
  return Math.min(line.start + line.xs.length - 1, next ? next.start - 1 : Infinity);
}

export function caretBox(lines, index) {
  const line = lineOf(lines, index);
  return [xOf(line, index), line.top, 0, line.height];
}

/** @type {(lines: any[], point: number[]) => number} */
export function indexAt(lines, [x, y]) {
  const line = lines.findLast((each) => each.top <= y) ?? lines[0];
  const distances = line.xs.slice(0, endOf(lines, line) - line.start + 1).map((at) => Math.abs(at - x));
  return line.start + Math.max(0, distances.indexOf(Math.min(...distances)));
}

/** Where a key puts the caret. A textarea's lines are not the engine's, so the keys that go by lines are worked out here. */
export function movedBy(key, shape, text, caret) {
  if (!["Home", "End", "ArrowUp", "ArrowDown"].includes(key)) return undefined;
  const lines = shape.text === text ? shape.lines : estimatedLines(shape, text);
  const line = lineOf(lines, caret);
  if (key === "Home") return line.start;
  if (key === "End") return line === lines.at(-1) ? text.length : endOf(lines, line);
  const next = lines[lines.indexOf(line) + (key === "ArrowUp" ? -1 : 1)];
  if (next) return indexAt(lines, [caretBox(lines, caret)[0], next.top]);
  return key === "ArrowUp" ? 0 : text.length;
}

/** For typing that the engine has yet to lay out: its earlier breaks and the typed ones, with letters of one width. */
function estimatedLines(shape, text) {
  const [from, to, typed] = spliceBetween(shape.text, text, 0);
  const old = shape.lines.map(({ start }) => start);
  const starts = [
    ...old.filter((start) => start <= from),
    ...Array.from(typed.matchAll(/\n/g), ({ index }) => from + index + 1),
    ...old.filter((start) => start > to).map((start) => start + text.length - shape.text.length),
  ];
  return starts.map((start, top) => {
    const length = (starts[top + 1] ?? text.length) - start + 1;
    return { start, top, height: 1, xs: Array.from({ length }, (_, x) => x) };
  });
}

export function spanBoxes(lines, start, end) {
  return lines.flatMap((line) => {
    const xs = line.xs.slice(Math.max(0, start - line.start), Math.max(0, end - line.start + 1));
    return xs.length ? [[Math.min(...xs), line.top, Math.max(...xs) - Math.min(...xs), line.height]] : [];
  });
}

export function wordAt(text, index) {
  const word = new Intl.Segmenter(undefined, { granularity: "word" })
    .segment(text)
    .containing(Math.min(index, text.length - 1));
  return word ? [word.index, word.index + word.segment.length] : [0, 0];
}

/** The one replacement that turns `before` into `after` and ends at the caret, as `[from, to, text]`. */
export function spliceBetween(before, after, caret) {
  let [head, tail] = [0, 0];
  const longestTail = Math.min(before.length, after.length - caret);
  while (tail < longestTail && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  while (head < Math.min(before.length, after.length) - tail && before[head] === after[head]) head++;
  if (/[\ud800-\udbff]/.test(before[head - 1] ?? "")) head--;
  if (tail && /[\udc00-\udfff]/.test(before.at(-tail))) tail--;
  return [head, before.length - tail, after.slice(head, after.length - tail)];
}
