// The bar over the canvas while it previews a proposal.
import { fill, h } from "../core/dom.js";
import { sentence } from "../core/format.js";
import { button } from "../widgets/buttons.js";
import { icon } from "../widgets/icons.js";
import { openConflicts } from "./conflicts.js";
import { decisionButtons } from "./review.js";

export function reviewBar(app) {
  const label = h("span", { class: "label" });
  const sides = ["before", "after"].map((side) =>
    h("button", { value: side, onclick: () => app.act("compare", { side }) }, sentence(side)),
  );
  const decision = h("span", { class: "decision" }, decisionButtons(app, "small"));
  const cancel = button("Cancel", () => app.act("cancel"), "small");
  const toggle = h("div", { class: "segmented" }, sides);
  const element = h(
    "div",
    { class: "review-bar", role: "toolbar", "aria-label": "Preview", hidden: true },
    label,
    toggle,
    decision,
    cancel,
  );

  function refresh() {
    const { running, proposal } = app.conversation;
    const preview = app.state?.preview;
    element.hidden = !preview || !(running || proposal);
    if (element.hidden) return;
    const conflicts = openConflicts(app.state).map((each) => each.title);
    label.title = conflicts.length ? `Choose a side in the chat: ${conflicts.join(", ")}` : "";
    label.classList.toggle("deleted", conflicts.length > 0);
    if (running) fill(label, icon("spinner"), "Designing…");
    else fill(label, conflicts.length ? [icon("warning"), "Conflict"] : [icon("spark"), "Proposal"]);
    for (const side of sides) side.ariaPressed = String(side.value === preview.side);
    [decision.hidden, cancel.hidden] = [running, !running];
  }
  app.on("state", refresh);
  app.on("conversation", refresh);
  return element;
}
