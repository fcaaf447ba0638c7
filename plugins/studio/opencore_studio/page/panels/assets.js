// The file's components. A click inserts an instance, and a drag puts it somewhere on the canvas.
import { COMPONENT_TYPE } from "../core/clipboard.js";
import { fill, h, pngBlob } from "../core/dom.js";
import { icon } from "../widgets/icons.js";
import { matching } from "../widgets/picker.js";
import { whileShown } from "./while-shown.js";

const MOST_SHOWN = 120;

/** @param {App} app */
export function assetsPanel(app, clipboard) {
  const list = h("div", { class: "assets" });
  const label = "Find a component";
  const search = h("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    spellcheck: "false",
    oninput: draw,
    onkeydown,
  });
  const element = h("div", { class: "column" }, h("label", { class: "search" }, icon("search"), search), list);
  let components = [];

  /** Enter inserts the first match, also before the list has come. */
  function onkeydown(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    const query = search.value;
    const firstMatch = (found) => {
      const [first] = matching(found, query);
      if (!first) throw new Error("No component has that name.");
      return { component: first.id };
    };
    event.preventDefault();
    search.blur();
    clipboard.insert(app.request("components").then(firstMatch));
  }

  const inView = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      inView.unobserve(target);
      loadThumbnail(/** @type {HTMLElement} */ (target));
    }
  });

  async function loadThumbnail(card) {
    const png = await app.request("thumbnail", { id: card.dataset.id }).catch(() => null);
    if (!png) return; // One that draws nothing keeps its icon.
    const src = URL.createObjectURL(pngBlob(png));
    fill(card.firstChild, h("img", { src, alt: "", draggable: "false", onload: () => URL.revokeObjectURL(src) }));
  }

  function card({ id, name }) {
    const button = h(
      "button",
      {
        class: "asset",
        title: name,
        "data-id": id,
        draggable: "true",
        onclick: () => clipboard.insert({ component: id }),
        ondragstart: (event) => event.dataTransfer.setData(COMPONENT_TYPE, id),
      },
      h("span", { class: "thumbnail" }, icon("component")),
      h("span", { class: "truncate" }, name),
    );
    inView.observe(button);
    return button;
  }

  function draw() {
    const found = matching(components, search.value);
    const homes = Map.groupBy(found.slice(0, MOST_SHOWN), ({ detail }) => detail);
    const none = components.length
      ? "No component has that name."
      : "No components yet. Right-click a layer to create one.";
    inView.disconnect();
    fill(
      list,
      [...homes].map(([home, rows]) => [h("h2", { class: "truncate" }, home), rows.map(card)]),
      found.length > MOST_SHOWN && h("p", { class: "empty" }, `Type to search ${found.length - MOST_SHOWN} more.`),
      !found.length && h("p", { class: "empty" }, none),
    );
  }

  let drawn = "";
  const ask = app.latest("components", (found) => {
    if (JSON.stringify(found) === drawn) return;
    [components, drawn] = [found, JSON.stringify(found)];
    draw();
  });
  whileShown(app, element, () => null, ask, { onShow: () => (drawn = "") });
  app.on("find-component", () => {
    app.emit("reveal-tab", "Assets");
    search.focus();
    search.select();
  });
  return element;
}
