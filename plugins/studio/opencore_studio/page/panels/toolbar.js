import { fill, h } from "../core/dom.js";
import { actionButton, actionItem } from "../widgets/action-buttons.js";
import { iconButton } from "../widgets/buttons.js";
import { icon } from "../widgets/icons.js";
import { menuFor } from "../widgets/menu.js";

const NEWS_MS = 4000;
const SLOW_MS = 400;

/** @param {App} app */
export function toolbar(app) {
  const panelButton = (side) =>
    iconButton(`${side}Panel`, `Show or hide the ${side} panel`, () => app.root.classList.toggle(`no-${side}`));
  const [undo, redo] = [actionButton(app, "undo"), actionButton(app, "redo")];
  const play = actionButton(app, "play");
  const [file, page] = [h("h1", { class: "truncate" }), h("span", { class: "crumb truncate" })];

  function update() {
    const { state, offline } = app;
    fill(file, state?.file);
    fill(page, state?.page.name);
    play.hidden = !state || !app.offers("prototype");
    undo.disabled = !state?.canUndo || state.readOnly || Boolean(offline);
    redo.disabled = !state?.canRedo || state.readOnly || Boolean(offline);
  }
  app.on("state", update);
  app.on("disconnected", update);
  update();

  return h(
    "header",
    { class: "toolbar" },
    h("span", { class: "logo" }, icon("logo")),
    panelButton("left"),
    h("div", { class: "where" }, file, page),
    status(app),
    h("span", { class: "spacer" }),
    undo,
    redo,
    h("span", { class: "rule" }),
    zoomMenu(app),
    h("span", { class: "rule" }),
    play,
    app.options.ownTheme && themeButton(app),
    actionButton(app, "help", "keyboard"),
    panelButton("right"),
  );
}

/**
 * Says that the page is live, and for a moment who made the latest step.
 * @param {App} app
 */
function status(app) {
  const element = h("span", { class: "status", role: "status" });
  let timer;
  let known;
  let isSlow = false;
  let slowTimer;

  function show(news) {
    clearTimeout(timer);
    const activity = isSlow ? "Saving…" : news;
    const trouble = app.offline ? "Offline" : app.state?.problem ? "Cannot read the file" : "";
    element.dataset.kind = trouble ? "trouble" : activity ? "news" : "live";
    fill(
      element,
      h("span", { class: "truncate" }, trouble || activity || (app.state?.readOnly ? "Live, read-only" : "Live")),
    );
    if (news) timer = setTimeout(show, NEWS_MS);
  }
  app.watch(
    (state) => [state.problem, state.lastStep],
    ({ lastStep }) => {
      const isNew =
        known !== undefined &&
        lastStep &&
        lastStep.time >= (known?.time ?? "") &&
        lastStep.number > (known?.number ?? 0);
      known = lastStep ?? null;
      show(isNew && lastStep.tool !== "studio_edit" && `Edited by ${lastStep.actor}`);
    },
  );
  app.on("disconnected", show);
  function setSlow(value) {
    isSlow = value;
    show();
  }
  app.on("saving", () => {
    if (app.intentions.isSaving) return (slowTimer ||= setTimeout(setSlow, SLOW_MS, true));
    slowTimer = clearTimeout(slowTimer);
    if (isSlow) setSlow(false);
  });
  return element;
}

/** @param {App} app */
function zoomMenu(app) {
  const amount = h("span", {}, "100%");
  const opener = h("button", { class: "text-button zoom", "aria-label": "Zoom" }, amount, icon("down"));
  app.on("zoom", (zoom) => (amount.textContent = `${zoom < 0.01 ? (zoom * 100).toFixed(1) : Math.round(zoom * 100)}%`));
  const items = (close) =>
    ["zoomIn", "zoomOut", "actualSize", "fitPage", "fitSelection"].map((name) =>
      actionItem(app, app.actions[name], close),
    );
  return [opener, menuFor(opener, items)];
}

/** @param {App} app */
function themeButton(app) {
  const isDark = () => app.root.dataset.theme === "dark";
  const button = iconButton("moon", "Switch between light and dark", () => app.setTheme(isDark() ? "light" : "dark"));
  app.on("theme", () => fill(button, icon(isDark() ? "sun" : "moon")));
  return button;
}
