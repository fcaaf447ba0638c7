// The menu of a right click, on the canvas or in Layers.
import { h } from "../core/dom.js";
import { actionItem } from "../widgets/action-buttons.js";
import { moveFocus } from "../widgets/menu.js";
import { showPopover } from "../widgets/popover.js";

const SHAPES = ["RECTANGLE", "ELLIPSE", "POLYGON", "STAR", "VECTOR", "BOOLEAN_OPERATION"];

/** @param {Layer[]} selection */
function groupsFor(selection) {
  const any = (...types) => selection.some(({ type }) => types.includes(type));
  if (!selection.length) return [["paste"], ["all", "fitPage", "panels"]];
  return [
    ["copy", "cut", "paste", "duplicate", "remove"],
    ["toFront", "toBack"],
    ["group", any("GROUP", "FRAME", "SECTION", "BOOLEAN_OPERATION") && "ungroup", "frame", "addAutoLayout"],
    selection.length > 1 && selection.every(({ type }) => SHAPES.includes(type))
      ? ["union", "subtract", "intersect", "exclude"]
      : [],
    [!any("COMPONENT", "COMPONENT_SET", "SECTION") && "makeComponent", any("INSTANCE") && "detach"],
    ["hide", "lock", "flipAcross", "flipDown"],
    ["note", "export"],
  ];
}

/** @param {App} app */
export function bindContextMenu(app, canvas, clipboard) {
  function open(event, at) {
    const pasteHere = { ...app.actions.paste, label: "Paste here", keys: [], run: () => clipboard.paste(at) };
    const groups = groupsFor(app.state.selection)
      .map((names) =>
        names.filter((name) => name !== false).map((name) => (name === "paste" && at ? pasteHere : app.actions[name])),
      )
      .map((actions) => actions.filter((action) => action.available()))
      .filter((actions) => actions.length);
    const items = groups.map((actions, index) => [
      index > 0 && h("hr"),
      actions.map((each) => actionItem(app, each, () => menu.hidePopover())),
    ]);
    const attributes = { class: "menu dense", role: "menu", tabindex: -1, onkeydown: moveFocus };
    const menu = showPopover(app, [event.clientX, event.clientY], attributes, items);
    menu.focus();
  }

  app.root.addEventListener("contextmenu", (event) => {
    const id = event.target.closest(".layer")?.dataset.id;
    if (!app.state || !(id || event.target.matches("canvas"))) return;
    event.preventDefault();
    const at = id ? undefined : canvas.pointOf(event);
    // Where the event comes as the button goes down, its coming up would dismiss the menu.
    const released = event.buttons && new Promise((resolve) => addEventListener("pointerup", resolve, { once: true }));
    app.inTurn(async () => {
      await (id ? app.selectedIds.includes(id) || app.select([id]) : canvas.selectAt(event));
      Promise.resolve(released).then(() => setTimeout(open, 0, event, at));
    });
  });
}
