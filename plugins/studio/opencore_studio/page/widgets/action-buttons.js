// Buttons and menu items that run an action, and say its keys.
import { h } from "../core/dom.js";
import { keyHint, runAction } from "../core/shortcuts.js";
import { iconButton } from "./buttons.js";

/** @param {App} app */
export function actionButton(app, name, iconName = name) {
  const action = app.actions[name];
  const title = [action.label, keyHint(action)].filter(Boolean).join("  ");
  return iconButton(iconName, action.label, () => runAction(app, action), { title });
}

/**
 * @param {App} app
 * @param {Action} action
 */
export function actionItem(app, action, close) {
  const onclick = () => {
    close();
    runAction(app, action);
  };
  return h(
    "button",
    { role: "menuitem", onclick },
    h("span", { class: "spacer" }, action.label),
    h("small", {}, keyHint(action)),
  );
}
