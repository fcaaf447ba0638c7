// The pending proposal: before and after, the list of changes, any conflict, and the decision.
import { fill, h, pngBlob } from "../core/dom.js";
import { sentence } from "../core/format.js";
import { button, iconButton } from "../widgets/buttons.js";
import { showDialog } from "../widgets/dialog.js";
import { icon } from "../widgets/icons.js";
import { conflictList, openConflicts } from "./conflicts.js";

const MARKS = { created: "plus", changed: "pencil", deleted: "minus" };
const VERBS = { created: "added", changed: "changed", deleted: "deleted" };

/** Reject and Accept. They wait for each other, and Accept is off while a conflict is open. */
export function decisionButtons(app, kind = "") {
  let deciding = false;
  const decide = (method) => async () => {
    deciding = true;
    refresh();
    await app.commit();
    await app.act(method);
    deciding = false;
    refresh();
  };
  const [reject, accept] = [
    button("Reject", decide("reject"), kind),
    button("Accept", decide("accept"), `primary ${kind}`),
  ];

  function refresh() {
    reject.disabled = deciding;
    accept.disabled = deciding || openConflicts(app.state).length > 0;
  }
  app.on("state", refresh);
  return [reject, accept];
}

export function review(app) {
  const counts = h("span", { class: "counts" });
  const pictures = h("button", { class: "pictures", "aria-label": "Compare before and after", onclick: enlarge });
  const changes = h("ul", { class: "changes", "aria-label": "Changes" });
  const element = h(
    "section",
    { class: "review", "aria-label": "Proposal", hidden: true },
    h("header", {}, icon("spark"), h("h2", { class: "spacer" }, "Proposal"), counts),
    h("div", { class: "review-body" }, conflictList(app), pictures, changes),
    h("footer", {}, decisionButtons(app)),
  );
  let shown = null;
  let urls = {};

  const figures = () =>
    ["before", "after"].map((side) => {
      const picture = urls[side]
        ? h("img", { src: urls[side], alt: sentence(side) })
        : h("span", { class: "nothing" }, side in urls && "Nothing here");
      return h("figure", {}, picture, h("figcaption", {}, sentence(side)));
    });

  function enlarge() {
    showDialog(app, "Before and after", h("div", { class: "pictures" }, figures()), "wide");
  }

  function showPictures(sides) {
    for (const url of Object.values(urls)) if (url) URL.revokeObjectURL(url);
    urls = {};
    for (const [side, png] of Object.entries(sides)) urls[side] = png && URL.createObjectURL(pngBlob(png));
    pictures.hidden = "after" in sides && !sides.before && !sides.after;
    fill(pictures, figures());
  }
  const loadPictures = app.latest("pictures", showPictures);

  function changeRow({ id, action, text, properties = {} }) {
    const names = Object.keys(properties).map((name) =>
      name.replace("ByPath", "").replace(/[A-Z]/g, " $&").toLowerCase(),
    );
    const cut = names.length ? text.indexOf(`: ${Object.keys(properties)[0]}`) : -1;
    const words =
      cut < 0
        ? text
        : [
            text.slice(0, cut),
            h(
              "small",
              { class: "truncate" },
              names.length > 1 ? names.join(", ") : names[0] + text.slice(cut + 2 + Object.keys(properties)[0].length),
            ),
          ];
    const attributes = {
      title: text,
      onclick: () => app.goTo([id]),
      onpointerenter: () => app.emit("hover", id),
      onpointerleave: () => app.emit("hover", null),
    };
    const decide = (method) => () => app.commit().then(() => app.act(method, { only: [id] }));
    return h(
      "li",
      {},
      h("button", attributes, h("span", { class: action }, icon(MARKS[action])), h("span", { class: "spacer" }, words)),
      shown.changes.length > 1 && [
        iconButton("close", "Reject this change", decide("reject")),
        iconButton("check", "Accept this change", decide("accept")),
      ],
    );
  }

  app.on("conversation", ({ proposal, running }) => {
    const pending = running ? null : proposal;
    element.hidden = !pending;
    if (pending === shown) return;
    shown = pending;
    if (!pending) return showPictures({});
    fill(
      counts,
      Object.keys(VERBS).map(
        (action) =>
          pending.counts[action] && h("span", { class: action }, `${pending.counts[action]} ${VERBS[action]}`),
      ),
    );
    fill(
      changes,
      pending.changes.map(changeRow),
      pending.more && h("li", { class: "hint" }, `and ${pending.more} more`),
    );
    loadPictures();
  });
  app.watch(
    (state) => state.preview?.revision,
    () => shown && loadPictures(),
  );
  return element;
}
