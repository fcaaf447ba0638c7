// The layer tree. It asks only for open branches, and builds only the rows that are in view.
import { h } from "../core/dom.js";
import { runAction } from "../core/shortcuts.js";
import { iconButton } from "../widgets/buttons.js";
import { icon, layerIcon } from "../widgets/icons.js";
import { bindLayerDragging } from "./layer-dragging.js";

const [TREE_ROW, FOUND_ROW] = [28, 42];
const SPARE_ROWS = 8;

/** Tools and files may leave a name empty. */
const labelOf = ({ name }) => (name.trim() ? name : "(no name)");

/** A long path keeps its screen and the nearest layer. */
function whereabouts(path) {
  const shown = path.length > 2 ? [path[0], "…", path.at(-1)] : path;
  return h("small", { class: "truncate", title: path.join(" › ") }, shown.join(" › ") || "On the page");
}

/** @param {App} app */
export function layersPanel(app) {
  const expanded = new Set();
  let rows = [];
  let rowHeight = TREE_ROW;
  let anchor = null;
  let scrollToSelection = false;
  /** After a click the arrows nudge, as in Figma. They walk the tree when the keyboard led here. */
  let byPointer = false;
  let built = new Map();

  const sheet = h("div", { class: "layer-sheet" });
  const empty = h("p", { class: "empty", hidden: true });
  const treeRole = { role: "tree", "aria-label": "Layers", "aria-multiselectable": true, tabindex: 0 };
  const list = h(
    "div",
    {
      class: "layers",
      ...treeRole,
      onscroll: draw,
      onkeydown: navigate,
      onpointerdown: () => (byPointer = true),
      onblur: (event) => (byPointer &&= event.relatedTarget === app.typeAhead.input),
      onpointerleave: () => app.emit("hover", null),
    },
    sheet,
    empty,
  );
  const search = h("input", {
    type: "search",
    placeholder: "Find a layer",
    "aria-label": "Find a layer",
    spellcheck: "false",
    oninput: () => load(true),
  });

  const ask = app.latest("layers", (found, { query }) => {
    rows = found;
    rowHeight = query ? FOUND_ROW : TREE_ROW;
    empty.hidden = rows.length > 0;
    empty.textContent = query ? "No layer has that name or text." : "No layers yet.";
    sheet.style.height = `${rows.length * rowHeight}px`;
    const at = rows.findIndex(({ id }) => app.selectedIds.includes(id));
    if (scrollToSelection && at >= 0) {
      scrollToSelection = false;
      const top = at * rowHeight;
      if (top < list.scrollTop || top + rowHeight > list.scrollTop + list.clientHeight)
        list.scrollTop = top - list.clientHeight / 2;
    }
    draw();
  });

  function load(showSelection = false) {
    scrollToSelection ||= showSelection;
    if (app.state) ask({ page: app.state.page.id, expanded: [...expanded], query: search.value.trim() });
  }

  /** Rows that have not changed keep their elements, so that a click or a double click on one is never lost. */
  function draw() {
    const first = Math.max(0, Math.floor(list.scrollTop / rowHeight) - SPARE_ROWS);
    const shown = rows.slice(first, first + Math.ceil(list.clientHeight / rowHeight) + 2 * SPARE_ROWS);
    const selected = new Set(app.selectedIds);
    const old = built;
    built = new Map();
    shown.forEach((row, index) => {
      const key = JSON.stringify([row, expanded.has(row.id)]);
      const element = old.get(key) ?? rowElement(row);
      built.set(key, element);
      element.style.top = `${(first + index) * rowHeight}px`;
      element.ariaSelected = String(selected.has(row.id));
    });
    for (const [key, element] of old) if (!built.has(key)) element.remove();
    [...built.values()].forEach((element, index) => {
      if (sheet.children[index] !== element) sheet.insertBefore(element, sheet.children[index] ?? null);
    });
  }

  function rowElement(row) {
    const { id } = row;
    const control = (name, label, run, kind) => {
      const onclick = (event) => {
        event.stopPropagation();
        run();
      };
      return iconButton(name, label, onclick, {
        class: `icon-button ${kind}`,
        tabindex: -1,
        ondblclick: (event) => event.stopPropagation(),
      });
    };
    const toggle = (name) => () => app.edit("toggle", { name }, [id]);
    const isOpen = expanded.has(id);
    return h(
      "div",
      {
        class: `layer ${row.component ? "component" : ""} ${row.dimmed ? "dimmed" : ""} ${row.path ? "found" : row.depth ? "" : "top"}`,
        role: "treeitem",
        "data-id": id,
        "aria-label": labelOf(row),
        "aria-level": row.depth + 1,
        "aria-expanded": row.parent ? isOpen : null,
        style: { "--depth": row.depth },
        onclick: (event) => app.inTurn(() => void choose(id, event)),
        ondblclick: (event) => runAction(app, app.actions[event.target.closest(".name") ? "rename" : "fitSelection"]),
        onpointerenter: () => app.emit("hover", id),
      },
      row.parent
        ? control(isOpen ? "down" : "right", isOpen ? "Collapse" : "Expand", () => open(id, !isOpen), "twisty")
        : h("span", { class: "twisty" }),
      layerIcon(row),
      h("span", { class: "name truncate" }, labelOf(row), row.path && whereabouts(row.path)),
      !app.state.readOnly && [
        control(
          row.locked ? "locked" : "unlocked",
          row.locked ? "Unlock" : "Lock",
          toggle("locked"),
          row.locked ? "" : "on-hover",
        ),
        control(
          row.visible ? "eye" : "hidden",
          row.visible ? "Hide" : "Show",
          toggle("visible"),
          row.visible ? "on-hover" : "",
        ),
      ],
    );
  }

  function open(id, isOpen) {
    expanded[isOpen ? "add" : "delete"](id);
    load();
  }

  /** A quick second click or key starts from the first, which the state may not have yet. */
  const chosenIds = () => app.intentions.aim.ids ?? app.selectedIds;

  function choose(id, event) {
    const places = [anchor, id].map((each) => rows.findIndex((row) => row.id === each));
    const ids = chosenIds();
    if (event.shiftKey && places[0] >= 0) {
      return app.select(rows.slice(Math.min(...places), Math.max(...places) + 1).map((row) => row.id));
    }
    anchor = id;
    if (event.ctrlKey || event.metaKey) app.select(ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id]);
    else if (search.value.trim()) app.goTo([id]);
    else app.select([id]);
  }

  function navigate(event) {
    if (!event.key.startsWith("Arrow") || !rows.length || byPointer) return;
    event.preventDefault();
    const at = rows.findIndex(({ id }) => chosenIds().includes(id));
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step || at < 0) choose((rows[at + step] ?? rows[Math.max(at, 0)]).id, {});
    else if (event.key === "ArrowLeft" && !expanded.has(rows[at].id)) app.actions.parent.run();
    else open(rows[at].id, event.key === "ArrowRight");
  }

  app.watch(
    (state) => state.selection.map(({ id }) => id),
    ({ selection }) => {
      for (const layer of selection) for (const id of layer.ancestors) expanded.add(id);
      draw();
      load(true);
    },
  );
  app.watch(
    (state) => [state.version, state.page.id],
    () => load(),
  );
  app.on("hovered", (id) => {
    for (const element of built.values()) element.classList.toggle("hovered", element.dataset.id === id);
  });
  app.on("find", () => {
    app.emit("reveal-tab", "Layers");
    search.focus();
    search.select();
  });
  bindLayerDragging(app, { list, sheet, rowHeight: TREE_ROW, rows: () => rows, isOpen: (id) => expanded.has(id) });
  new ResizeObserver(draw).observe(list);
  return h("section", { class: "column" }, h("label", { class: "search" }, icon("search"), search), list);
}
