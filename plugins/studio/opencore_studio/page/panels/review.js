// Notes for the agent, and what lint finds in the selection or on the page.
import { fill, h } from "../core/dom.js";
import { ago, counted, sentence } from "../core/format.js";
import { button, iconButton } from "../widgets/buttons.js";
import { icon } from "../widgets/icons.js";
import { whileShown } from "./while-shown.js";

/** @param {App} app */
export function reviewPanel(app) {
  return h("div", { class: "checks" }, notes(app), findings(app));
}

/** @param {App} app */
function notes(app) {
  const onkeydown = (event) => {
    if (event.key === "Escape") input.blur();
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    add();
  };
  const input = h("textarea", { "aria-label": "Note", onkeydown, oninput: typed });
  /** The layer that was selected when the writing began. Another writer's selection does not move the note. */
  let subject = /** @type {{id: string, name: string} | undefined} */ (undefined);
  const form = h(
    "div",
    { class: "entry" },
    h("label", { class: "field" }, input),
    button("Leave the note", add, "small"),
  );
  const about = h("p", { class: "hint truncate", hidden: true });
  const list = h("ul", { "aria-label": "Notes" });
  const element = h(
    "section",
    { class: "group" },
    h("header", { class: "section-head" }, h("h2", {}, "Notes")),
    about,
    form,
    list,
  );

  function typed() {
    const text = input.value.trim();
    subject = text ? (subject ?? app.state?.selection[0]) : undefined;
    about.hidden = !subject;
    fill(about, subject && `On “${subject.name}”`);
    app.intentions.typing({ ids: subject && [subject.id] }, subject && ["add_note", { text }], "note");
  }

  async function add() {
    const [text, ids] = [input.value.trim(), subject && [subject.id]];
    if (!text) return input.focus();
    input.value = "";
    input.blur();
    typed();
    if (await app.edit("add_note", { text }, ids)) return;
    input.value ||= text;
    typed();
  }

  function row({ id, name, text, author, time, resolvedBy, reply }) {
    const resolve = iconButton("check", "Resolve", () => app.edit("resolve_note", { text }, [id]));
    const lead = h(
      "button",
      { class: "spacer", onclick: () => app.goTo([id]) },
      h("p", {}, text),
      h("p", { class: "hint" }, [name, author, time && ago(time)].filter(Boolean).join(" · ")),
      resolvedBy && h("p", { class: "hint" }, `Resolved by ${resolvedBy}${reply ? `: ${reply}` : ""}`),
    );
    return h(
      "li",
      { class: `finding ${resolvedBy ? "resolved" : ""}` },
      icon("note"),
      lead,
      !resolvedBy && !app.state.readOnly && resolve,
    );
  }

  const ask = app.latest("notes", (found) =>
    fill(list, found.toSorted((a, b) => Number("resolvedBy" in a) - Number("resolvedBy" in b)).map(row)),
  );
  whileShown(
    app,
    element,
    () => null,
    () => ask({ page: app.state.page.id }),
  );
  app.on("state", ({ selection: [layer], readOnly }) => {
    [element.hidden, form.hidden] = [!app.offers("notes"), readOnly];
    input.placeholder = layer
      ? `A note for the agent on “${layer.name}”`
      : "Select a layer, and leave the agent a note on it";
    if (input.value && !subject) typed();
  });
  app.on("save", () => subject && add());
  app.on("closing", (hold) => input.value.trim() && hold());
  app.on("write-note", () => {
    app.emit("reveal-tab", "Review");
    input.focus();
  });
  return element;
}

/** @param {App} app */
function findings(app) {
  const [scope, list] = [h("span", { class: "hint truncate" }), h("ul", { "aria-label": "Findings" })];
  const element = h(
    "section",
    { class: "group" },
    h("header", { class: "section-head" }, h("h2", {}, "Findings"), scope),
    list,
  );
  let ledTo = "";

  function row({ id, rule, severity, message, fix }) {
    const onclick = () => app.goTo([(ledTo = id)]);
    const lead = h(
      "button",
      { class: "spacer", onclick },
      h("h3", {}, sentence(rule.replaceAll("-", " "))),
      h("p", {}, message),
      h("p", { class: "hint" }, fix),
    );
    return h("li", { class: `finding ${severity}` }, icon("warning"), lead);
  }

  const ask = app.latest("findings", ({ rows, count }, { ids }) => {
    fill(scope, `${counted(count, "finding")} ${ids[0] === app.state.page.id ? "on this page" : "in the selection"}`);
    fill(list, rows.map(row));
  });
  // Following a finding to its layer keeps the list as it is.
  let ids = [];
  function subject() {
    if (String(app.selectedIds) !== ledTo || !ledTo)
      [ids, ledTo] = [app.selectedIds.length && !app.state.onlyProposed ? app.selectedIds : [app.state.page.id], ""];
    return ids;
  }
  app.on("state", () => (element.hidden = !app.offers("lint")));
  whileShown(app, element, subject, () => ask({ ids: subject() }));
  return element;
}
