// The bar of drawing tools, at the foot of the canvas.
import { h } from "../core/dom.js";
import { actionButton } from "../widgets/action-buttons.js";

const TOOLS = {
  move: "moveTool",
  hand: "handTool",
  FRAME: "frameTool",
  RECTANGLE: "rectangleTool",
  ELLIPSE: "ellipseTool",
  LINE: "lineTool",
  TEXT: "textTool",
};
const OTHERS = { place: "image", components: "component", note: "note" };

/** @param {App} app */
export function toolsBar(app) {
  const buttons = Object.fromEntries([
    ...Object.entries(TOOLS).map(([tool, name]) => [name, actionButton(app, name, tool.toLowerCase())]),
    ...Object.entries(OTHERS).map(([name, iconName]) => [name, actionButton(app, name, iconName)]),
  ]);
  const bar = h(
    "div",
    { class: "tools", role: "toolbar", "aria-label": "Tools", hidden: true },
    Object.values(buttons),
  );

  function showTool() {
    for (const [tool, name] of Object.entries(TOOLS)) buttons[name].ariaPressed = String(tool === app.tool);
  }
  showTool();
  app.on("tool", showTool);
  app.on("state", () => {
    bar.hidden = false;
    for (const [name, button] of Object.entries(buttons)) button.hidden = !app.actions[name].available();
  });
  return bar;
}
