// The page's one entry point. docs/studio.md describes its options.
import { canvasView } from "./canvas/view.js";
import { chatPanel } from "./chat/panel.js";
import { followConversation } from "./chat/conversation.js";
import { reviewBar } from "./chat/review-bar.js";
import { makeActions } from "./core/actions.js";
import { App } from "./core/app.js";
import { makeClipboard } from "./core/clipboard.js";
import { h, hasMod } from "./core/dom.js";
import { outsidePresses } from "./core/pressing.js";
import { bindShortcuts } from "./core/shortcuts.js";
import { assetsPanel } from "./panels/assets.js";
import { codePanel, hasCode } from "./panels/code.js";
import { bindContextMenu } from "./panels/context-menu.js";
import { historyPanel } from "./panels/history.js";
import { layersPanel } from "./panels/layers.js";
import { pagesPanel } from "./panels/pages.js";
import { reviewPanel } from "./panels/review.js";
import { toolbar } from "./panels/toolbar.js";
import { toolsBar } from "./panels/tools.js";
import { propertiesPanel } from "./properties/panel.js";
import { notices } from "./widgets/notices.js";
import { tabs } from "./widgets/tabs.js";

const ROOMY_WIDTH = 900;

/**
 * @param {Element} parent
 * @param {{send: Function, show?: string, theme?: string} & Record<string, any>} options
 */
export function mount(parent, { send, show = "all", theme, ...options }) {
  if (!["all", "canvas", "chat"].includes(show)) throw new Error(`show is "all", "canvas" or "chat", not "${show}".`);
  const root = h("div", { class: `studio show-${show}` });
  const app = new App(root, send, { ...options, show, ownTheme: !theme });
  followConversation(app);
  root.append(...(show === "chat" ? [chatPanel(app), notices(app)] : editor(app)));
  parent.append(root);

  const system = matchMedia("(prefers-color-scheme: dark)");
  const followSystem = () => app.setTheme(system.matches ? "dark" : "light");
  if (theme) app.setTheme(theme);
  else {
    followSystem();
    system.addEventListener("change", followSystem);
  }
  keepTyping(app);
  app.connected();
  return {
    commit: () => app.commit(),
    receive: outsidePresses(root, (message) => app.receive(message)),
    setTheme: (name) => app.setTheme(name),
    connected: () => app.connected(),
    disconnected: (reason) => app.disconnected(reason),
  };
}

/**
 * What is being typed is saved on Ctrl+S, and when the page is hidden or closed. The browser asks before it closes
 * a page that holds something which cannot be saved.
 * @param {App} app
 */
function keepTyping(app) {
  addEventListener(
    "keydown",
    (event) => {
      if (!hasMod(event) || event.altKey || event.shiftKey || event.key.toLowerCase() !== "s") return;
      event.preventDefault();
      app.save();
    },
    true,
  );
  addEventListener("pagehide", () => void app.save());
  addEventListener("beforeunload", (event) => {
    if (!app.offline) app.save();
    const hold = () => event.preventDefault();
    // Keys and clicks still wait for their turn.
    if (app.typeAhead.isOn || (app.turns.isBusy && app.intentions.isSaving)) hold();
    app.emit("closing", hold);
  });
  document.addEventListener("visibilitychange", () => document.hidden && app.commit());
}

/** @param {App} app */
function editor(app) {
  const canvas = canvasView(app);
  const clipboard = makeClipboard(app, canvas);
  app.actions = makeActions(app, canvas, clipboard);
  const left = tabs("Document", {
    Layers: h("div", { class: "column" }, pagesPanel(app), layersPanel(app)),
    Assets: assetsPanel(app, clipboard),
    History: historyPanel(app),
  });
  const withChat = app.options.show === "all";
  const right = tabs("Inspector", {
    ...(withChat && { Chat: chatPanel(app) }),
    Design: propertiesPanel(app),
    Code: codePanel(app),
    Review: reviewPanel(app),
  });
  app.on("state", (state) => {
    app.root.classList.toggle("has-chat", withChat && Boolean(state.models));
    if (withChat) right.offer("Chat", Boolean(state.models));
    right.offer("Code", hasCode(app));
    right.offer("Review", app.offers("lint") || app.offers("notes"));
  });
  app.on("tool", (tool) => tool === "move" || tool === "hand" || right.choose("Design"));
  app.on("reveal-tab", (name) => {
    for (const [side, group] of Object.entries({ left, right })) {
      if (group.choose(name)) app.root.classList.remove(`no-${side}`);
    }
  });
  app.root.classList.toggle("no-left", innerWidth < ROOMY_WIDTH);
  bindShortcuts(app);
  bindContextMenu(app, canvas, clipboard);
  return [
    toolbar(app),
    h("aside", { class: "side left" }, left.element),
    h("main", { class: "stage" }, canvas.element, app.typeAhead.input, toolsBar(app), reviewBar(app), notices(app)),
    h("aside", { class: "side right" }, right.element),
  ];
}
