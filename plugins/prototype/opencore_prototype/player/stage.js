// The screen and overlays that are shown, and the actions that change them.

const stage = document.getElementById("stage");
const screens = new Map(model.screens.map((screen) => [screen.id, screen]));
const overlays = [];
/** How each screen of the history was entered and left, so that Back returns to the same place. */
const visits = [];
/** By screen, the variants that its components were left in. */
const choices = new Map();
/** A screen this much taller than the window scrolls, and is not shrunk. */
const TALLEST_FIT = 1.35;
let current = null;
let size = [0, 0];

const hashOf = (id) => `#${encodeURIComponent(id.replaceAll(":", "-"))}`;
const screenInAddress = () => model.screens.find((each) => hashOf(each.id) === location.hash) ?? model.screens[0];

function fit() {
  const { box, scroll } = current.screen.root;
  const [, , width, height] = box;
  const across = Math.min(innerWidth / width, innerWidth < 600 ? Infinity : 1);
  const fits = ["VERTICAL", "BOTH"].includes(scroll) || height * across <= innerHeight * TALLEST_FIT;
  const scale = fits ? Math.min(across, innerHeight / height) : across;
  size = [width, Math.min(height, innerHeight / scale)];
  Object.assign(place(stage, [0, 0, ...size]).style, { transform: `scale(${scale})` });
  stage.style.setProperty("--cut", `${size[1] - height}px`);
  place(stage.parentElement, [0, 0, size[0] * scale, size[1] * scale]);
}

function retire(made, finished) {
  made.inert = true;
  made.classList.add("leaving");
  finished.then(() => made.remove());
}

const scrollers = (made) => [made, ...made.querySelectorAll(".scroller")];
const scrollOf = (made) => scrollers(made).map((each) => [each.scrollLeft, each.scrollTop]);

function holding(screen, made) {
  made.append(build(screen.root));
  restoreChoices(made, choices.get(screen) ?? []);
  return made;
}

function show(screen, depth, transition, { backwards = false, scroll = [], reset = false }) {
  const old = current;
  if (old) visits[old.depth] = { transition: old.transition, scroll: scrollOf(old.made) };
  for (const each of old ? [old, ...overlays] : []) choices.set(each.screen, choicesIn(each.made));
  if (reset) choices.clear();
  while (overlays.length) overlays.pop().made.remove();
  current = { screen, made: holding(screen, element("section", "screen")), depth, transition };
  current.made.tabIndex = -1;
  current.made.setAttribute("aria-label", screen.name);
  stage.append(current.made);
  fit();
  scrollers(current.made).forEach((each, at) => scroll[at] && each.scrollTo(...scroll[at]));
  if (old) retire(old.made, transit(backwards ? old.transition : transition, old.made, current.made, size, backwards));
  current.made.focus({ preventScroll: true });
  dispatchEvent(new Event("screenchange"));
}

function navigate(action, replace) {
  const depth = (history.state?.depth ?? 0) + (replace ? 0 : 1);
  history[replace ? "replaceState" : "pushState"]({ depth }, "", hashOf(action.destinationId));
  const scroll = action.preserveScrollPosition ? scrollOf(current.made) : [];
  show(screens.get(action.destinationId), depth, action.transition, { scroll, reset: action.resetInteractiveComponents });
}

function followHistory() {
  const depth = history.state?.depth ?? 0;
  const { transition, scroll } = (history.state || depth < current?.depth ? visits[depth] : null) ?? {};
  show(screenInAddress(), depth, transition, { backwards: depth < current?.depth, scroll });
}

function overlayPlace(screen, action, hotspot) {
  const [, , width, height] = screen.root.box;
  if (screen.position === "MANUAL") {
    const [frame, from] = [stage, hotspot].map((each) => each.getBoundingClientRect());
    const { x, y } = action.overlayRelativePosition ?? { x: 0, y: hotspot.offsetHeight };
    const scale = frame.width / size[0];
    return [(from.left - frame.left) / scale + x, (from.top - frame.top) / scale + y, width, height];
  }
  const share = (low, high) => (screen.position.includes(low) ? 0 : screen.position.includes(high) ? 1 : 0.5);
  return [(size[0] - width) * share("LEFT", "RIGHT"), (size[1] - height) * share("TOP", "BOTTOM"), width, height];
}

/** A `passing` overlay lasts while the pointer stays, so it must not take the pointer itself. */
function openOverlay(action, hotspot, passing, box = null) {
  const screen = screens.get(action.destinationId);
  box ??= overlayPlace(screen, action, hotspot);
  const panel = place(holding(screen, element("div", "part solid")), box);
  const made = element("div", passing ? "backdrop passing" : "backdrop", panel);
  made.style.background = screen.backdrop ?? "";
  made.style.zIndex = 2;
  made.tabIndex = -1;
  made.setAttribute("role", passing ? "tooltip" : "dialog");
  made.setAttribute("aria-label", screen.name);
  const below = (overlays.at(-1) ?? current).made;
  const overlay = { screen, made, panel, box, below, opener: hotspot, transition: action.transition, passing };
  overlays.push(overlay);
  stage.append(made);
  if (!passing) {
    below.inert = true;
    made.focus({ preventScroll: true });
  }
  animateOverlay(overlay, false);
  return () => overlays.at(-1) === overlay && closeOverlay();
}

function animateOverlay({ made, panel, box, transition }, backwards) {
  if (!transition) return Promise.resolve();
  const [left, top, width, height] = box;
  const travel = [
    transition.direction === "LEFT" ? size[0] - left : left + width,
    transition.direction === "TOP" ? size[1] - top : top + height,
  ];
  made.animate([{ backgroundColor: "transparent" }, {}], { ...timing(transition), direction: backwards ? "reverse" : "normal" });
  const moving = { ...transition, type: transition.direction ? "MOVE_IN" : "DISSOLVE" };
  return backwards ? transit(moving, panel, null, travel, true) : transit(moving, null, panel, travel);
}

function closeOverlay(animated = true) {
  const overlay = overlays.pop();
  if (!overlay) return;
  overlay.below.inert = false;
  choices.set(overlay.screen, choicesIn(overlay.made));
  retire(overlay.made, animated ? animateOverlay(overlay, true) : Promise.resolve());
  if (!overlay.passing) overlay.opener.focus({ preventScroll: true });
}

/** They lie on top, and would be taken for the overlay that the hotspot means. */
function closeTooltips(hotspot) {
  while (overlays.at(-1)?.passing && !overlays.at(-1).made.contains(hotspot)) closeOverlay(false);
}

function swap(action, hotspot) {
  const old = overlays.at(-1);
  if (!old) return navigate(action, true);
  const [, , width, height] = screens.get(action.destinationId).root.box;
  closeOverlay(false);
  openOverlay(action, old.opener ?? hotspot, false, old.screen.position === "MANUAL" ? [...old.box.slice(0, 2), width, height] : null);
}

function changeVariant(action, hotspot, trigger) {
  const id = action.destinationId;
  const host = hotspotsAround(hotspot).find((each) => each.states?.[id]);
  if (!host || host.state === id) return undefined;
  const change = (state) => {
    const hadFocus = host.contains(document.activeElement);
    const old = action.transition ? [...host.querySelectorAll(":scope > img")] : [];
    showState(host, state);
    for (const picture of old) {
      host.append(picture);
      picture.animate([{ opacity: 1 }, { opacity: 0 }], timing(action.transition)).finished.then(() => picture.remove());
    }
    if (hadFocus && !host.contains(document.activeElement)) (host.querySelector(".control") ?? host).focus();
  };
  const before = host.state;
  change(id);
  const undo = () => {
    const state = host.state === id ? before : stateWithout(host, [trigger]);
    if (state !== host.state) change(state);
  };
  // A hotspot inside the variant has just been replaced, so it will hear of no leaving pointer.
  if (hotspot !== host && reactionsTo(hotspot, "ON_HOVER").length) host.addEventListener("pointerleave", undo, { once: true });
  return undo;
}

function scrollToLayer(action) {
  const targets = [...stage.querySelectorAll("[data-id]")].filter((each) => !each.closest(".leaving"));
  const behavior = action.transition && timing(action.transition).duration ? "smooth" : "instant";
  targets.find((each) => each.dataset.id === action.destinationId)?.scrollIntoView({ behavior, inline: "start" });
}

function goBack() {
  if (overlays.length) closeOverlay();
  else if (history.state?.depth) history.back();
}

/** Carry out a reaction, and give the functions that take it back when a hover or press ends. */
function react(hotspot, { trigger, actions }) {
  const passing = PASSING.includes(trigger.type);
  return actions.map((action) => {
    const kind = action.navigation ?? action.type;
    if (!passing && ["OVERLAY", "SWAP", "BACK", "CLOSE"].includes(kind)) closeTooltips(hotspot);
    switch (kind) {
      case "NAVIGATE": {
        if (!passing) return navigate(action, trigger.type === "AFTER_TIMEOUT"); // Back must not land on a splash.
        return openOverlay(action, hotspot, true, screens.get(action.destinationId).root.box);
      }
      case "OVERLAY":
        return openOverlay(action, hotspot, passing);
      case "SWAP":
        return swap(action, hotspot);
      case "CHANGE_TO":
        return changeVariant(action, hotspot, trigger.type);
      case "SCROLL_TO":
        return scrollToLayer(action);
      case "BACK":
        return goBack();
      case "CLOSE":
        return closeOverlay();
      default:
        return void open(action.url, "_blank", "noopener,noreferrer");
    }
  });
}

/** A click on nothing closes an overlay that allows it, or else shows what can be clicked. */
function missed(target) {
  const overlay = overlays.at(-1);
  if (overlay?.screen.dismissable && target === overlay.made) return closeOverlay();
  const hint = { background: "#0d99ff40", boxShadow: "inset 0 0 0 2px #0d99ff" };
  for (const control of (overlay ?? current).made.querySelectorAll(".control")) {
    const flash = element("div", "part hint");
    flash.style.inset = 0;
    control.append(flash);
    flash.animate([hint, hint, {}], 800).finished.then(() => flash.remove());
  }
}
