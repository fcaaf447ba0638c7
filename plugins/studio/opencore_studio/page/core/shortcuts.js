// Runs actions from the keyboard, and lists their keys. "Mod" is Command on Apple's systems, and else Control.
import { showDialog } from "../widgets/dialog.js";
import { APPLE, h, hasMod, isCharacter, isField, isTyping } from "./dom.js";

const SYMBOLS = {
  Mod: APPLE ? "⌘" : "Ctrl",
  Shift: APPLE ? "⇧" : "Shift",
  Alt: APPLE ? "⌥" : "Alt",
  Escape: "Esc",
  ArrowLeft: "Arrows",
  PageUp: "PgUp PgDn",
};
const GESTURES = [
  ["Pan", "Space+drag"],
  ["Zoom", "Mod+scroll"],
  ["Select the deepest layer", "Mod+click"],
  ["Select one level down", "double-click"],
  ["Add to the selection", "Shift+click"],
  ["Drag a copy", "Alt+drag"],
  ["Drag without snapping", "Mod+drag"],
  ["Keep the direction or ratio", "Shift+drag"],
  ["Measure to another layer", "Alt+hover"],
];
/** The browser turns these into events that carry the clipboard. */
const LEFT_TO_BROWSER = ["Mod+C", "Mod+X", "Mod+V"];
const TEXT_KEYS = /^(Enter|Backspace|Delete|Escape|Home|End|Arrow\w+)$/;

export function keyNames(keys) {
  return keys.split(/\+(?=.)/).map((key) => SYMBOLS[key] ?? key);
}

export function keyHint(action) {
  return action.keys.length ? keyNames(action.keys[0]).join(APPLE ? "" : "+") : "";
}

/** By the character first, and then by the key's place, which serves digits and layouts without Latin letters. */
function spellings(event) {
  const mod = (hasMod(event) ? "Mod+" : "") + (event.altKey ? "Alt+" : "");
  const shift = event.shiftKey ? "Shift+" : "";
  const isSymbol = event.key.length === 1 && !/[\p{L}\d]/u.test(event.key);
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const place = /^[a-z]$/i.test(event.key) ? null : event.code.match(/^(?:Key|Digit)(.)$/)?.[1];
  const byPlace = place ? [mod + shift + place] : [];
  const byCharacter = mod + (isSymbol ? "" : shift) + key;
  return /^\d$/.test(place) && shift ? [...byPlace, byCharacter] : [byCharacter, ...byPlace];
}

/** In a field of the Design panel that holds nothing new, there is no typing to undo. */
function undoesDesign(event) {
  const { target } = event;
  return hasMod(event) && /^[zy]$/i.test(event.key) && target.closest(".field") && target.value === target.defaultValue;
}

/** @param {App} app */
export function bindShortcuts(app) {
  const byKeys = new Map(Object.values(app.actions).flatMap((action) => action.keys.map((keys) => [keys, action])));
  for (const keys of LEFT_TO_BROWSER) byKeys.delete(keys);
  // A button that the pointer pressed gives the keys back, or Enter and Space would press it again.
  app.root.addEventListener(
    "click",
    (event) => event.detail && event.target.closest("button, [type=checkbox]")?.blur(),
  );
  const actionFor = (event) =>
    spellings(event)
      .map((keys) => byKeys.get(keys))
      .find((each) => each?.available());
  const claim = (event) => {
    event.preventDefault();
    event.stopPropagation(); // A host such as VS Code has its own use for the same keys.
  };

  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (!app.state || event.defaultPrevented || (isTyping(event) && !undoesDesign(event))) return;
    if (app.root.querySelector("dialog[open], :popover-open")) return;
    if (["Enter", " "].includes(event.key) && target.closest?.("button, summary")) return;
    if (isField(target) && !hasMod(event)) return; // A dropdown has its own use for arrows and letters.
    const action = actionFor(event);
    if (!action) return;
    claim(event);
    runAction(app, action, event);
  });

  // Only its turn will tell whether such a key is typing or a shortcut.
  app.typeAhead.input.addEventListener("keydown", (event) => {
    if (event.isComposing || event.defaultPrevented || ["Dead", "Process"].includes(event.key)) return;
    const action = actionFor(event);
    if (action || isCharacter(event) || TEXT_KEYS.test(event.key)) claim(event);
    app.typeAhead.takeKey(event, () => action?.run(event));
  });
}

/** @param {App} app */
export function runAction(app, action, event = {}) {
  if (!app.state) return;
  app.inTurn(() => action.run(event));
  if (action.leadsToTyping) app.typeAhead.begin();
}

/** @param {App} app */
export function showShortcuts(app) {
  const listed = Object.values(app.actions).filter((action) => action.keys.length && action.available());
  const groups = Object.entries(Object.groupBy(listed, (action) => action.group));
  const section = (title, rows) =>
    h(
      "section",
      {},
      h("h3", {}, title),
      rows.map(([label, keys]) =>
        h(
          "div",
          { class: "shortcut" },
          h("span", {}, label),
          keyNames(keys).map((key) => h("kbd", {}, key)),
        ),
      ),
    );
  const sections = groups.map(([title, actions = []]) =>
    section(
      title,
      actions.map(({ label, keys }) => [label, keys[0]]),
    ),
  );
  showDialog(app, "Keyboard shortcuts", h("div", { class: "shortcuts" }, section("Pointer", GESTURES), sections));
}
