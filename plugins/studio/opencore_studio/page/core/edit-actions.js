// The actions that change layers, in the form that actions.js takes.
import { ARROWS, makeNudge } from "./nudging.js";

/** @param {App} app */
export function editActions(app, clipboard) {
  const { onHistory } = app.options;
  const isWritable = () => !app.state.readOnly;
  const edit = (label, keys, name, args = {}) => [
    label,
    keys,
    () => void (app.hasTarget && app.mayEdit() && app.edit(name, args)),
    () => app.offers(name),
  ];
  const travel = (action) => () => {
    app.emit("commit");
    if (onHistory) app.intentions.saved().then(() => onHistory(action));
    else app.intentions.track(app.act(action)).then((back) => back?.length && !app.hasTarget && app.select(back));
  };
  const align = (label, key, axis, to) => edit(`Align ${label}`, [`Alt+${key}`], "align", { axis, to });
  const arrows = Object.keys(ARROWS).flatMap((key) => [key, `Shift+${key}`]);

  return {
    Edit: {
      undo: ["Undo", onHistory ? [] : ["Mod+Z"], travel("undo")],
      redo: ["Redo", onHistory ? [] : ["Mod+Shift+Z", "Mod+Y"], travel("redo")],
      copy: ["Copy", ["Mod+C"], clipboard.copy],
      cut: ["Cut", ["Mod+X"], clipboard.cut, () => isWritable() && app.offers("figma") && app.offers("remove")],
      paste: ["Paste", ["Mod+V"], () => clipboard.paste(), isWritable],
      duplicate: edit("Duplicate", ["Mod+D"], "duplicate"),
      remove: edit("Delete", ["Delete", "Backspace"], "remove"),
      nudge: ["Nudge, by 10 with Shift", arrows, makeNudge(app)],
      hide: edit("Hide or show", ["Mod+Shift+H"], "toggle", { name: "visible" }),
      lock: edit("Lock or unlock", ["Mod+Shift+L"], "toggle", { name: "locked" }),
      bold: edit("Bold", ["Mod+B"], "emphasize", { how: "bold" }),
      italic: edit("Italic", ["Mod+I"], "emphasize", { how: "italic" }),
      underline: edit("Underline", ["Mod+U"], "emphasize", { how: "underline" }),
    },
    Structure: {
      group: edit("Group", ["Mod+G"], "group"),
      ungroup: edit("Ungroup", ["Mod+Shift+G", "Mod+Backspace"], "ungroup"),
      frame: edit("Frame the selection", ["Mod+Alt+G"], "frame"),
      addAutoLayout: edit("Add auto layout", ["Shift+A"], "add_auto_layout"),
      removeAutoLayout: edit("Remove auto layout", ["Alt+Shift+A"], "set_direction", { mode: "NONE" }),
      makeComponent: edit("Create component", ["Mod+Alt+K"], "make_component"),
      detach: edit("Detach instance", ["Mod+Alt+B"], "detach"),
      union: edit("Union", ["Alt+Shift+U"], "combine", { how: "union" }),
      subtract: edit("Subtract", ["Alt+Shift+S"], "combine", { how: "subtract" }),
      intersect: edit("Intersect", ["Alt+Shift+I"], "combine", { how: "intersect" }),
      exclude: edit("Exclude", ["Alt+Shift+E"], "combine", { how: "exclude" }),
    },
    Arrange: {
      toFront: edit("Bring to front", ["]"], "restack", { to: "front" }),
      forward: edit("Bring forward", ["Mod+]"], "restack", { to: "forward" }),
      backward: edit("Send backward", ["Mod+["], "restack", { to: "backward" }),
      toBack: edit("Send to back", ["["], "restack", { to: "back" }),
      toLeft: align("left", "A", 0, 0),
      toCentre: align("horizontal centres", "H", 0, 0.5),
      toRight: align("right", "D", 0, 1),
      toTop: align("top", "W", 1, 0),
      toMiddle: align("vertical centres", "V", 1, 0.5),
      toBottom: align("bottom", "S", 1, 1),
      spreadAcross: edit("Space evenly across", ["Alt+Shift+H"], "distribute", { axis: 0 }),
      spreadDown: edit("Space evenly down", ["Alt+Shift+V"], "distribute", { axis: 1 }),
      flipAcross: edit("Flip horizontally", ["Shift+H"], "flip", { axis: 0 }),
      flipDown: edit("Flip vertically", ["Shift+V"], "flip", { axis: 1 }),
    },
  };
}
