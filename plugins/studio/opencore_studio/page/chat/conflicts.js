// Where the design and the proposal have both changed one thing, and the choice between them.
import { fill, h } from "../core/dom.js";
import { counted } from "../core/format.js";
import { icon } from "../widgets/icons.js";

const SIDES = { ours: "Keep mine", theirs: "Take the proposal’s" };

export const openConflicts = (state) => state?.preview?.conflicts.filter((each) => !each.chosen) ?? [];

export function conflictList(app) {
  const element = h("div", { class: "conflicts", hidden: true });

  function row(conflict) {
    const option = ([side, label]) =>
      h(
        "button",
        { "aria-pressed": conflict.chosen === side, onclick: () => app.act("choose", { key: conflict.key, side }) },
        label,
        h("small", { class: "truncate", title: conflict[side] }, conflict[side]),
      );
    return h(
      "div",
      { class: "conflict", role: "group", "aria-label": conflict.title },
      h("button", { class: "truncate", onclick: () => app.goTo([conflict.id]) }, conflict.title),
      Object.entries(SIDES).map(option),
    );
  }

  app.watch(
    (state) => state.preview?.conflicts,
    (state) => {
      const [all, open] = [state.preview?.conflicts ?? [], openConflicts(state).length];
      element.hidden = !all.length;
      const heading = `${counted(open, "conflict")} with edits made since`;
      fill(element, open && h("p", { role: "alert" }, icon("warning"), heading), all.map(row));
    },
  );
  return element;
}
