// The arrow keys. While one is held the move is only shown, so that it is one step when the key comes up.

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const BIG_NUDGE = 10;

/** @param {App} app */
export function makeNudge(app) {
  let held = null;

  function release() {
    const finished = held;
    held = null;
    if (finished) app.report(finished.draft.make("nudge", finished.args));
  }
  addEventListener("keyup", (event) => event.key in ARROWS && app.inTurn(release));
  addEventListener("keydown", (event) => event.key in ARROWS || event.key === "Shift" || app.inTurn(release), true);
  addEventListener("pointerdown", () => app.inTurn(release), true);
  addEventListener("blur", release);
  app.on("commit", release);

  return (event) => {
    if (!held && !(app.hasTarget && app.mayEdit())) return;
    held ??= { draft: app.intentions.begin(), args: { dx: 0, dy: 0, steps: [0, 0] } };
    const [{ dx, dy, steps }, [right, down]] = [held.args, ARROWS[event.key]];
    const distance = event.shiftKey ? BIG_NUDGE : 1;
    held.args = { dx: dx + right * distance, dy: dy + down * distance, steps: [steps[0] + right, steps[1] + down] };
    held.draft.show("nudge", held.args);
  };
}
