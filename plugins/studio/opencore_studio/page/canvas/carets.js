// Places in a text, and where they are. `lines` come from the engine: each has `start`, `top`, `height` and `xs`.

export const lineOf = (lines, index) => lines.findLast((line) => line.start <= index) ?? lines[0];

const xOf = (line, index) => line.xs[Math.max(0, Math.min(line.xs.length - 1, index - line.start))];

/** The last place at which the caret is still on this line. */
export function endOf(lines, line) {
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
