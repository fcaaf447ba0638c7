// Pulls the edges and centre of a dragged box onto those of its neighbours, and says which lines to show.

const REACH = 5;
const ALL = [0, 0.5, 1];

const linesOf = (box, axis, parts = ALL) => parts.map((part) => box[axis] + part * box[axis + 2]);

/**
 * How far to move `box` on each axis, or null where nothing is near. `parts` are its lines that may snap, on each
 * axis: 0 for the near edge, 0.5 for the centre and 1 for the far edge.
 */
export function snap(box, neighbours, zoom, parts = [ALL, ALL]) {
  return [0, 1].map((axis) => {
    const own = linesOf(box, axis, parts[axis]);
    let best = null;
    for (const line of neighbours.flatMap((other) => linesOf(other, axis))) {
      for (const at of own) if (Math.abs(line - at) < Math.abs(best ?? REACH / zoom)) best = line - at;
    }
    return best;
  });
}

/** A flat box for each line that `box` shares with neighbours, from end to end of all that lie on it. */
export function sharedLines(box, neighbours, parts = [ALL, ALL]) {
  return [0, 1].flatMap((axis) =>
    linesOf(box, axis, parts[axis]).flatMap((at) => {
      const on = neighbours.filter((other) => linesOf(other, axis).some((line) => Math.abs(line - at) < 0.01));
      if (!on.length) return [];
      const ends = [box, ...on].flatMap((each) => linesOf(each, 1 - axis, [0, 1]));
      const [from, to] = [Math.min(...ends), Math.max(...ends)];
      return [axis ? [from, at, to - from, 0] : [at, from, 0, to - from]];
    }),
  );
}
