// The properties of the selection, or of the page. No other writer takes a field from under the user's hands:
// the panel is built anew only when its shape changes, and stays on its layers while one of its fields has the focus.
import { fill, h, isField } from "../core/dom.js";
import { sentence } from "../core/format.js";
import { icon, layerIcon } from "../widgets/icons.js";
import { followControls } from "./controls.js";
import { exporting } from "./export.js";
import { textField } from "./fields.js";
import { Form } from "./form.js";
import { sections } from "./sections.js";

const HELD = "The selection has changed. These fields stay as they are until you leave them.";
const DELETED = "What you are editing has been deleted.";

/** @param {App} app */
export function propertiesPanel(app) {
  const body = h("div");
  // It lies below the fields, so that they do not move when it appears.
  const news = h("p", { class: "banner held", role: "note", hidden: true });
  const element = h("div", { class: "properties", tabindex: -1, onfocusout }, body, news);
  const { controls, carryOver } = followControls(app, element, body);
  let form;
  let [builtFor, builtShape] = [[], ""];

  const idsOf = ({ selection, page }) => (selection.length ? selection : [page]).map(({ id }) => id);
  const focused = () =>
    /** @type {HTMLElement | null} */ (body.contains(document.activeElement) ? document.activeElement : null);
  const isBehind = () => String(idsOf(app.state)) !== String(builtFor);
  const isHeld = () => isField(focused()) && isBehind();
  function build(subject, ids, refusal) {
    form = new Form(app, subject, ids, () => isHeld() && follow());
    fill(
      body,
      refusal && h("p", { class: "banner" }, refusal),
      h("fieldset", { disabled: Boolean(refusal) }, heading(form, subject), sections(form)),
      exporting(form),
    );
  }

  function show(subject) {
    const [ids, refusal] = [idsOf(subject), app.refusalFor(subject)];
    const shape = shapeOf(subject, refusal);
    const isSame = String(ids) === String(builtFor);
    let refocus = null;
    if (!isSame || shape !== builtShape) {
      if (focused() && isSame) refocus = carryOver(focused());
      focused()?.blur();
      [builtFor, builtShape] = [ids, shape];
      build(subject, ids, refusal);
    }
    form.update(subject);
    if (refocus) app.typeAhead.handOver(refocus);
  }

  async function follow() {
    if (app.isLifting) return;
    if (!isHeld()) {
      news.hidden = true;
      const { span, state } = app;
      return span && span.id === idsOf(state)[0] ? askSpan(span) : show(state);
    }
    const ids = builtFor;
    const subject = await app.request("subject", { ids }).catch((error) => app.complain(error));
    if (subject === undefined || !isHeld() || String(ids) !== String(builtFor)) return;
    fill(news, subject ? HELD : DELETED).hidden = false;
    if (subject) show(subject);
  }
  const askSpan = app.latest("span", (properties, { id }) => {
    if (properties && app.span?.id === id && idsOf(app.state)[0] === id) show({ ...app.state, properties });
  });
  app.on("state", follow);
  app.on("span", follow);
  app.on("commit", () => focused()?.dispatchEvent(new Event("commit")));

  function onfocusout({ relatedTarget }) {
    // Not at once: a clicked checkbox loses the focus before it reports its change.
    if (isBehind() && !body.contains(relatedTarget)) setTimeout(follow);
  }

  app.on("edit-field", (label) => {
    app.emit("reveal-tab", "Design");
    const [field] = controls(label);
    field?.focus();
    field?.select();
  });
  return element;
}

/** What decides which controls there are. */
function shapeOf({ properties: { values, names, bound, fontStyles, instance, modes }, selection }, refusal) {
  const lists = ["fills", "strokes", "effects", "backgrounds", "layoutGrids"].map((name) =>
    values[name]?.map((entry) => [
      [
        entry.type,
        entry.pattern,
        entry.alignment,
        entry.blurType,
        entry.noiseType,
        entry.visible,
        entry.boundVariables,
      ],
      entry.gradientStops?.length,
    ]),
  );
  const choices = ["layoutMode", "layoutWrap", "parentLayout", "hasMissingFont", "mainComponent", "fontStyle"];
  return JSON.stringify([
    [Object.keys(values), lists, choices.map((name) => values[name]), names, bound, fontStyles, refusal],
    [values.gridRowSizes?.length, values.gridColumnSizes?.length],
    [instance.map(({ key, options }) => [key, options]), modes.map(({ id, name, options }) => [id, name, options])],
    selection.map((layer) => [layer.inFlow, layer.fixed]),
  ]);
}

function heading(form, { selection, page }) {
  const [first] = selection.length ? selection : [page];
  const kind = selection.length > 1 ? `${selection.length} layers` : sentence(first.type);
  const rename = (name) => {
    if (!name.trim()) throw new Error("It cannot be empty.");
    return ["set", { props: { name } }];
  };
  return h(
    "header",
    { class: `subject ${first.component ? "component" : ""}` },
    h(
      "p",
      { class: "kind" },
      selection.length > 1 ? icon("group") : layerIcon(first),
      h("span", { class: "spacer truncate" }, kind),
      selection.length < 2 && h("code", { class: "truncate", title: "The id, for tools and scripts" }, first.id),
    ),
    textField(form, { label: "Name", read: () => form.get("name"), write: rename }),
  );
}
