import { fill, h } from "../core/dom.js";
import { runAction } from "../core/shortcuts.js";
import { iconButton } from "../widgets/buttons.js";

const DIVIDER = /^[-–—*\s]{3,}$/;

/** @param {App} app */
export function pagesPanel(app) {
  const list = h("nav", { class: "pages", "aria-label": "Pages" });
  const add = iconButton("plus", "Add a page", async () => {
    await app.ready;
    const made = await app.edit("add_page", {}, [app.state.page.id]);
    if (made) app.select([], made.ids[0]);
  });

  function row({ id, name }) {
    const attributes = {
      class: `page ${DIVIDER.test(name) ? "divider" : ""}`,
      "aria-current": id === app.state.page.id ? "page" : null,
      onclick: () => app.selectInTurn([], id),
      ondblclick: () => runAction(app, app.actions.rename),
    };
    return h("button", attributes, h("span", { class: "truncate" }, name));
  }

  app.watch(
    (state) => [state.pages, state.page.id],
    ({ pages, readOnly }) => {
      const hadFocus = list.contains(document.activeElement);
      add.hidden = readOnly;
      const current = fill(list, pages.map(row)).querySelector("[aria-current]");
      current.scrollIntoView({ block: "nearest" });
      if (hadFocus) current.focus();
    },
  );
  return h(
    "section",
    { class: "pages-section" },
    h("header", { class: "section-head" }, h("h2", {}, "Pages"), add),
    list,
  );
}
