// Figma's transitions, as web animations.

const EASINGS = {
  LINEAR: "linear",
  EASE_IN: "ease-in",
  EASE_OUT: "ease-out",
  EASE_IN_AND_OUT: "ease-in-out",
  EASE_IN_BACK: "cubic-bezier(.3,-.05,.7,-.5)",
  EASE_OUT_BACK: "cubic-bezier(.45,1.45,.8,1)",
  EASE_IN_AND_OUT_BACK: "cubic-bezier(.7,-.4,.4,1.4)",
  BOUNCY: "cubic-bezier(.3,1.6,.5,1)",
};
const SPRING = "cubic-bezier(.25,1,.4,1)";
const DIRECTIONS = { LEFT: [-1, 0], RIGHT: [1, 0], TOP: [0, -1], BOTTOM: [0, 1] };

function timing({ duration, easing }) {
  const curve = easing.type === "CUSTOM_CUBIC_BEZIER" && easing.easingFunctionCubicBezier;
  const unit = (x) => Math.min(1, Math.max(0, x));
  return {
    duration: matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : duration * 1000,
    easing: curve
      ? `cubic-bezier(${unit(curve.x1)},${curve.y1},${unit(curve.x2)},${curve.y2})`
      : (EASINGS[easing.type] ?? SPRING),
  };
}

/** Animate from one element to another, either of which may be null. It resolves at the end. */
function transit(transition, leaving, entering, [width, height], backwards = false) {
  if (!transition) return Promise.resolve();
  if (backwards) [leaving, entering] = [entering, leaving];
  const [x, y] = DIRECTIONS[transition.direction] ?? [0, 0];
  const at = (share) => ({ translate: `${share * x * width}px ${share * y * height}px` });
  const still = [at(0), at(0)];
  const [out, into] = {
    PUSH: [[at(0), at(1)], [at(-1), at(0)]],
    MOVE_IN: [still, [at(-1), at(0)]],
    MOVE_OUT: [[at(0), at(1)], still],
    SLIDE_IN: [[at(0), at(0.3)], [at(-1), at(0)]],
    SLIDE_OUT: [[at(0), at(1)], [at(-0.3), at(0)]],
  }[transition.type] ?? [still, [{ opacity: 0 }, { opacity: 1 }]];
  const leavesOnTop = transition.type.endsWith("_OUT");
  const options = { ...timing(transition), direction: backwards ? "reverse" : "normal" };
  const play = (element, frames, onTop) =>
    element?.animate(frames.map((frame) => ({ ...frame, zIndex: Number(onTop) })), options).finished;
  return Promise.allSettled([play(leaving, out, leavesOnTop), play(entering, into, !leavesOnTop)]);
}
