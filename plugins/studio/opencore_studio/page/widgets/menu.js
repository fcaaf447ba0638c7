// A menu that opens beside a button. The browser closes it on Escape or a click elsewhere.
import { fill, h } from "../core/dom.js";

const GAP = 6;

/** `content(close)` is called each time that it opens. Returns the menu, to be put in the page. */
export function menuFor(opener, content) {
  const menu = h("div", { class: "menu", role: "menu", popover: "auto", onkeydown: moveFocus });
  opener.popoverTargetElement = menu;
  opener.setAttribute("aria-haspopup", "menu");
  menu.addEventListener("beforetoggle", ({ newState }) => {
    if (newState !== "open") return;
    fill(
      menu,
      content(() => menu.hidePopover()),
    );
    const items = [...menu.querySelectorAll("button")];
    (items.find((item) => item.ariaChecked === "true") ?? items[0])?.setAttribute("autofocus", "");
    const box = opener.getBoundingClientRect();
    const below = box.top < innerHeight / 2;
    Object.assign(menu.style, {
      top: below ? `${box.bottom + GAP}px` : "auto",
      bottom: below ? "auto" : `${innerHeight - box.top + GAP}px`,
      maxHeight: `${(below ? innerHeight - box.bottom : box.top) - 2 * GAP}px`,
      left: `min(${box.left}px, 100vw - var(--menu-width) - ${GAP}px)`,
    });
  });
  return menu;
}

export function moveFocus(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const items = [...event.currentTarget.querySelectorAll("button, input")];
  items.at((items.indexOf(document.activeElement) + step) % items.length).focus();
}
