// Chooses one of many by name: a font, a variable, a style or a component.
import { fill, h } from "../core/dom.js";
import { icon } from "./icons.js";
import { showPopover } from "./popover.js";

const MOST_SHOWN = 150;

export function matching(choices, query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const found = choices.filter(({ name, detail = "" }) =>
    words.every((word) => `${name} ${detail}`.toLowerCase().includes(word)),
  );
  const isExact = ({ name }) => Number(name.toLowerCase() === words.join(" "));
  return found.sort((first, second) => isExact(second) - isExact(first));
}

/**
 * `request` is the method and parameters that list the choices. `none` labels a choice of null.
 * @param {App} app
 */
export function showPicker(
  app,
  anchor,
  { title, request: [method, params = {}], current = "", none = "", empty, choose },
) {
  const list = h("div", { class: "choices", role: "listbox", "aria-label": title });
  const search = h("input", {
    type: "search",
    placeholder: title,
    "aria-label": title,
    spellcheck: "false",
    oninput: draw,
    onkeydown,
  });
  const popover = showPopover(
    app,
    anchor,
    { class: "popover picker" },
    h("label", { class: "search" }, icon("search"), search),
    list,
  );
  let choices = /** @type {any[] | null} */ (null);
  let active = 0;
  const loaded = app.act(method, params).then((found) => {
    choices = [...(none && current ? [{ id: null, name: none }] : []), ...(found ?? [])];
    draw();
  });
  search.focus();

  function draw() {
    if (!choices) return;
    const found = matching(choices, search.value);
    const more = found.length - MOST_SHOWN;
    fill(
      list,
      found.slice(0, MOST_SHOWN).map(row),
      more > 0 && h("p", { class: "empty" }, `Type to search ${more.toLocaleString("en")} more.`),
      !found.length && h("p", { class: "empty" }, choices.length ? "Nothing has that name." : empty),
    );
    activate(search.value ? 0 : Math.max(0, found.findIndex(({ id }) => id === current) % MOST_SHOWN));
  }

  function row({ id, name, detail, color }) {
    const onclick = () => {
      if (popover.matches(":popover-open")) popover.hidePopover();
      choose(id);
    };
    return h(
      "div",
      { role: "option", "aria-label": name, "aria-selected": id === current, onclick },
      color && h("span", { class: "swatch", style: { "--color": color } }),
      h("span", { class: "spacer truncate" }, name),
      detail && h("small", { class: "truncate" }, detail),
      id === current && icon("check"),
    );
  }

  const rows = () => /** @type {HTMLElement[]} */ ([...list.querySelectorAll("[role=option]")]);

  function activate(index) {
    active = Math.max(0, Math.min(rows().length - 1, index));
    rows().forEach((each, at) => each.classList.toggle("active", at === active));
    rows()[active]?.scrollIntoView({ block: "nearest" });
  }

  /** The keys that follow are no part of the name, and their edits come after this one. */
  function chooseWhenLoaded() {
    popover.hidePopover();
    app.inTurn(async () => {
      await loaded;
      if (rows().length) rows()[active].click();
      else app.notify(`${title}: nothing has that name.`, "error");
    });
  }

  function onkeydown(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step) activate(active + step);
    else if (event.key === "Enter" && choices) rows()[active]?.click();
    else if (event.key === "Enter") chooseWhenLoaded();
    else if (event.key === "Escape") popover.hidePopover();
    else return;
    event.preventDefault();
  }
}
