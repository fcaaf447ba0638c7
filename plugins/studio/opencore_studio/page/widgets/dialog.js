import { h } from "../core/dom.js";
import { iconButton } from "./buttons.js";

/** @param {App} app */
export function showDialog(app, title, body, kind = "") {
  const dialog = h(
    "dialog",
    {
      class: `dialog ${kind}`,
      "aria-label": title,
      tabindex: -1,
      onclose: () => dialog.remove(),
      onclick: (event) => event.target === dialog && dialog.close(),
    },
    h(
      "header",
      {},
      h("h2", {}, title),
      iconButton("close", "Close", () => dialog.close()),
    ),
    body,
  );
  app.root.append(dialog);
  dialog.showModal();
  dialog.focus();
  return dialog;
}
