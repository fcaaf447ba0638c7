// Dragging rows in Layers: between two rows reorders, and onto a frame or a group moves into it.
import { h } from "../core/dom.js";

const DRAG_DISTANCE = 5;
const EDGE = 0.28;
const SCROLL_MARGIN = 24;

/**
 * `rows()` gives the tree's rows, top to bottom, and `isOpen(id)` whether one shows its children.
 * @param {App} app
 */
export function bindLayerDragging(app, { list, sheet, rowHeight, rows, isOpen }) {
  const marker = h("div", { class: "drop-marker", hidden: true });
  let drag = /** @type {any} */ (null);
  let wasDragged = false;
  sheet.append(marker);

  function dropAt(event) {
    const all = rows();
    const place = Math.max(0, (event.clientY - sheet.getBoundingClientRect().top) / rowHeight);
    const isPastEnd = place >= all.length;
    const index = isPastEnd ? all.findLastIndex((row) => !row.depth) : Math.floor(place);
    const [row, part] = [all[index], isPastEnd ? 1 : place - index];
    for (let [at, depth] = [index, row.depth + 1]; at >= 0; at--) {
      if (all[at].depth < depth && drag.ids.includes(all[at].id)) return null; // Not into itself.
      depth = Math.min(depth, all[at].depth);
    }
    if (row.takesChildren && part > EDGE && part < 1 - EDGE)
      return { target: row.id, where: "into", top: index, depth: row.depth };
    if (part < 0.5) return { target: row.id, where: "above", top: index, depth: row.depth };
    const first = !isPastEnd && isOpen(row.id) && row.parent && all[index + 1];
    if (first) return { target: first.id, where: "above", top: index + 1, depth: first.depth };
    return { target: row.id, where: "below", top: isPastEnd ? all.length : index + 1, depth: row.depth };
  }

  function end() {
    [drag, marker.hidden] = [null, true];
  }

  list.addEventListener("pointerdown", (event) => {
    const id = event.target.closest(".layer:not(.found)")?.dataset.id;
    wasDragged = false;
    if (!id || event.button || event.pointerType === "touch" || event.target.closest("button") || app.state.readOnly)
      return;
    drag = { y: event.clientY, ids: app.selectedIds.includes(id) ? app.selectedIds : [id] };
  });
  list.addEventListener("pointermove", (event) => {
    if (drag && !event.buttons) end();
    if (!drag || (!wasDragged && Math.abs(event.clientY - drag.y) < DRAG_DISTANCE)) return;
    wasDragged = true;
    list.setPointerCapture(event.pointerId);
    const box = list.getBoundingClientRect();
    list.scrollTop +=
      Math.max(0, event.clientY - box.bottom + SCROLL_MARGIN) - Math.max(0, box.top + SCROLL_MARGIN - event.clientY);
    const drop = (drag.drop = dropAt(event));
    marker.hidden = !drop;
    if (!drop) return;
    marker.dataset.where = drop.where;
    marker.style.top = `${drop.top * rowHeight}px`;
    marker.style.setProperty("--depth", String(drop.depth));
  });
  list.addEventListener("pointerup", () => {
    const { drop, ids } = drag ?? {};
    end();
    if (!drop) return;
    app.selectInTurn(ids);
    app.inTurn(() => void app.edit("drop", { target: drop.target, where: drop.where }, ids));
  });
  list.addEventListener("pointercancel", end);
  list.addEventListener("click", (event) => wasDragged && event.stopPropagation(), true);
  addEventListener("keydown", (event) => drag && event.key === "Escape" && (event.preventDefault(), end()), true);
}
