// Turns pointer, key and timer events into the reactions of hotspots.

const ACTIVATING = ["ON_CLICK", "ON_PRESS", "ON_DRAG", "MOUSE_DOWN", "MOUSE_UP"];
const HOVERING = ["ON_HOVER", "MOUSE_ENTER"];
const MODIFIERS = { 16: "shiftKey", 17: "ctrlKey", 18: "altKey", 91: "metaKey" };
const DRAG_DISTANCE = 12;

const reactionsTo = (made, ...types) => (made.reactions ?? []).filter((each) => types.includes(each.trigger.type));

function listen(made, part) {
  made.reactions = part.reactions ?? [];
  const isControl = reactionsTo(made, ...ACTIVATING, ...HOVERING).length > 0;
  made.classList.toggle("reacts", made.reactions.length > 0 || made.states !== undefined);
  made.classList.toggle("control", isControl);
  made.classList.toggle("drags", reactionsTo(made, "ON_DRAG").length > 0);
  if (isControl) {
    made.tabIndex = 0;
    made.setAttribute("role", made.querySelector(".control") ? "group" : "button");
    made.setAttribute("aria-label", part.label);
  }
  made.onpointerenter = (event) => event.pointerType !== "touch" && enter(made);
  made.onpointerleave = () => leave(made);
  made.onfocus = () => made.matches(":focus-visible") && enter(made);
  made.onblur = () => leave(made);
  made.timers?.forEach(clearTimeout);
  made.timers = reactionsTo(made, "AFTER_TIMEOUT").map((each) => later(made, each, each.trigger.timeout));
}

function later(made, reaction, seconds) {
  return setTimeout(() => made.isConnected && !made.closest(".leaving") && react(made, reaction), seconds * 1000);
}

/** Run a hotspot's reactions to a trigger, and give a function that takes them back. */
function fire(made, ...types) {
  const undos = reactionsTo(made, ...types).flatMap((each) => {
    if (!each.trigger.delay) return react(made, each);
    made.timers.push(later(made, each, each.trigger.delay));
    return [];
  });
  return () => undos.reverse().forEach((undo) => undo?.());
}

function enter(made) {
  if (made.endHover) return;
  made.endHover = fire(made, "ON_HOVER");
  fire(made, "MOUSE_ENTER");
}

function leave(made) {
  if (!made.endHover) return;
  made.endHover();
  made.endHover = null;
  fire(made, "MOUSE_LEAVE");
}

const hotspotsAround = (target) => {
  const found = [];
  for (let each = target.closest(".reacts"); each; each = each.parentElement?.closest(".reacts")) found.push(each);
  return found;
};

const innermost = (hotspots, ...types) => hotspots.find((each) => reactionsTo(each, ...types).length);

function watchPointer(stage) {
  let press = null;
  const release = () => {
    press?.end?.();
    press = null;
  };
  stage.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || event.target.closest(".note")) return;
    const hotspots = hotspotsAround(event.target);
    const pressed = innermost(hotspots, "ON_PRESS");
    press = { hotspots, target: event.target, x: event.clientX, y: event.clientY, end: pressed && fire(pressed, "ON_PRESS") };
    const down = innermost(hotspots, "MOUSE_DOWN");
    if (down) fire(down, "MOUSE_DOWN");
  });
  addEventListener("pointermove", (event) => {
    const dragged = press && innermost(press.hotspots, "ON_DRAG");
    if (dragged && Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG_DISTANCE) {
      release();
      fire(dragged, "ON_DRAG");
    }
  });
  addEventListener("pointercancel", release);
  // A pressed variant replaces the element under the pointer, so the browser would send no click.
  addEventListener("pointerup", (event) => {
    if (!press) return;
    const { hotspots, target, x, y } = press;
    const isClick = Math.hypot(event.clientX - x, event.clientY - y) <= DRAG_DISTANCE;
    const isHit = hotspots.some((each) => each.matches(".control") || each.states);
    const up = innermost(hotspots, "MOUSE_UP");
    if (up) fire(up, "MOUSE_UP");
    if (innermost(hotspots, "ON_CLICK") === undefined) release();
    const clicked = isClick && innermost(hotspots, "ON_CLICK");
    if (clicked) fire(clicked, "ON_CLICK");
    else if (isClick && !isHit) missed(target);
    release();
  });
  // Assistive technology clicks without a pointer.
  stage.addEventListener("click", (event) => {
    if (event.detail === 0 && !event.pointerType) activate(event.target);
  });
}

function activate(target) {
  const hotspot = innermost(hotspotsAround(target), ...ACTIVATING);
  const type = hotspot && ACTIVATING.find((each) => reactionsTo(hotspot, each).length);
  const end = type && fire(hotspot, type);
  if (type === "ON_PRESS") addEventListener("keyup", end, { once: true });
}

function watchKeys(stage) {
  addEventListener("keydown", (event) => {
    if (event.target.closest("#menu, .note")) return;
    const fits = ({ keyCodes }) =>
      keyCodes.every((code) => code in MODIFIERS || code === event.keyCode) &&
      Object.entries(MODIFIERS).every(([code, held]) => event[held] === keyCodes.includes(Number(code)));
    const hotspots = [...stage.querySelectorAll(".reacts")].filter((each) => !each.closest("[inert]")).reverse();
    const [keyed] = hotspots.flatMap((each) =>
      reactionsTo(each, "ON_KEY_DOWN").filter(({ trigger }) => fits(trigger)).map((reaction) => [each, reaction]),
    );
    if (["Enter", " "].includes(event.key) && event.target.matches(".control")) activate(event.target);
    else if (keyed) react(...keyed);
    else if (event.key === "Escape") closeOverlay();
    else return;
    event.preventDefault();
  });
}
