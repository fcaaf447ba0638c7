// Short messages that fade, and a lasting one while the file or the connection is in trouble.
import { fill, h } from "../core/dom.js";
import { iconButton } from "./buttons.js";
import { icon } from "./icons.js";

const SHOWN_MS = { info: 5000, error: 10_000 };
const MOST_SHOWN = 3;

/** @param {App} app */
export function notices(app) {
  const lasting = h("div", { class: "notice error", role: "alert", hidden: true });
  const passing = h("div", { class: "passing", "aria-live": "polite" });

  function showTrouble() {
    const text = app.offline || app.state?.problem || "";
    lasting.hidden = !text;
    if (text !== lasting.textContent) fill(lasting, icon("warning"), h("span", {}, text));
  }
  for (const event of ["state", "connected", "disconnected"]) app.on(event, showTrouble);

  app.on("notice", (text, kind) => {
    if (text === lasting.textContent) return;
    const others = [...passing.children].filter((each) => each.textContent !== text).slice(1 - MOST_SHOWN);
    const dismiss = iconButton("close", "Dismiss", () => notice.remove());
    const notice = h(
      "div",
      { class: `notice ${kind}` },
      kind === "error" && icon("warning"),
      h("span", {}, text),
      dismiss,
    );
    fill(passing, others, notice);
    setTimeout(() => notice.remove(), SHOWN_MS[kind]);
  });
  return h("div", { class: "notices" }, passing, lasting);
}
