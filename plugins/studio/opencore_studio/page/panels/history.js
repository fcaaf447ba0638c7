// The steps of all actors, newest first. It loads only while it is in view.
import { fill, h } from "../core/dom.js";
import { ago } from "../core/format.js";
import { button } from "../widgets/buttons.js";
import { whileShown } from "./while-shown.js";

const CLOCK_MS = 30_000;
const SIGNS = { created: "+", changed: "~", deleted: "−" };

/** @param {App} app */
export function historyPanel(app) {
  const list = h("ol", { class: "steps", "aria-label": "Steps" });
  const note = h("p", { class: "empty" });
  const element = h("div", { class: "history" }, list, note);

  const ask = app.latest("history", (history) => {
    const next = {
      undo: history.steps.find((step) => !step.undone),
      redo: history.steps.findLast((step) => step.undone),
    };
    fill(
      list,
      history.steps.map((step) =>
        row(
          step,
          Object.keys(next).find((action) => next[action] === step),
        ),
      ),
    );
    fill(note, history.note || (!history.steps.length && "Every change shows here, with who made it."));
  });

  const goTo = (ids) => (app.state.pages.some(({ id }) => id === ids[0]) ? app.select([], ids[0]) : app.goTo(ids));

  function row(step, action) {
    const counts = Object.entries(SIGNS).filter(([name]) => step[name]);
    const travel = action && !app.state.readOnly && app.actions[action];
    return h(
      "li",
      { class: `step ${step.undone ? "undone" : ""}`, "aria-current": action === "undo" ? "step" : null },
      h("span", { class: "avatar", style: { "--hue": hueOf(step.actor) }, "aria-hidden": true }, initialOf(step.actor)),
      h(
        "button",
        { class: "spacer", onclick: () => goTo(step.ids), disabled: !step.ids.length },
        h("p", { class: "summary", title: step.summary }, step.summary),
        h("p", { class: "meta truncate", title: step.actor }, step.actor),
        h(
          "p",
          { class: "meta" },
          h(
            "time",
            { datetime: step.time, title: new Date(step.time).toLocaleString() },
            step.undone ? "undone" : ago(step.time),
          ),
          counts.map(([name, sign]) => h("span", { class: name, title: `${step[name]} ${name}` }, sign + step[name])),
        ),
      ),
      travel && button(travel.label, travel.run, "small"),
    );
  }

  setInterval(
    whileShown(app, element, () => null, ask),
    CLOCK_MS,
  );
  return element;
}

const initialOf = (actor) => ([...actor.split("/").at(-1)][0] ?? "?").toUpperCase();

const hueOf = (actor) => [...actor].reduce((hue, character) => (hue * 31 + character.codePointAt(0)) % 360, 7);
