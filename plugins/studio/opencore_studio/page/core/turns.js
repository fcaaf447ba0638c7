// Keeps the user's input in order. A click must first ask what lies under it, and the key after it waits for that.

export function makeTurns() {
  let last = null;
  /** Runs `step` at once if none is under way, so that it can still act on its event. */
  return function inTurn(step) {
    const result = last ? last.then(step) : step();
    if (!(result instanceof Promise)) return;
    const turn = (last = result.catch(reportError).then(() => {
      if (last === turn) last = null;
    }));
  };
}
