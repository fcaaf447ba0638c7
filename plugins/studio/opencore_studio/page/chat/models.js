// The model picker. A model that needs a key says which; any other id can be typed.
import { fill, h } from "../core/dom.js";
import { icon } from "../widgets/icons.js";
import { menuFor } from "../widgets/menu.js";

export function modelPicker(app, onChange) {
  const name = h("span", { class: "truncate" });
  const opener = h("button", { class: "text-button model", "aria-label": "Model" }, name, icon("down"));
  const listed = () => app.state?.models ?? [];
  /** Until the state has it as the default. */
  let chosen = null;

  function current() {
    const known = listed().find(({ id }) => id === chosen?.id);
    if (known || chosen?.typed) return known ?? { id: chosen.id, name: chosen.id, available: true };
    return listed().find((model) => model.default) ?? listed()[0];
  }

  function show() {
    fill(name, current()?.name ?? "No models");
    onChange(current());
  }

  function items(close) {
    const choose = (choice) => {
      chosen = choice;
      app.act("pick_model", { model: choice.id });
      close();
      show();
    };
    const item = (model) =>
      h(
        "button",
        {
          role: "menuitemradio",
          "aria-checked": model.id === current().id,
          title: model.reason || model.id,
          onclick: () => choose(model),
        },
        icon("check"),
        h(
          "span",
          { class: "spacer" },
          h("span", { class: "truncate" }, model.name),
          h("small", {}, [model.provider, !model.available && "needs setting up"].filter(Boolean).join(" · ")),
        ),
        model.tag && h("span", { class: "tag" }, model.tag),
      );
    const onkeydown = (event) => {
      if (event.key !== "Enter" || !other.value.trim()) return;
      event.preventDefault();
      choose({ id: other.value.trim(), typed: true });
    };
    const other = h("input", {
      placeholder: "Another model’s id, then Enter",
      "aria-label": "Another model",
      spellcheck: "false",
      onkeydown,
    });
    return [listed().map(item), other];
  }

  app.watch(
    (state) => state.models,
    () => {
      if (listed().some((model) => model.default && model.id === chosen?.id)) chosen = null;
      show();
    },
  );
  const menu = menuFor(opener, items);
  menu.classList.add("models");
  return { elements: [opener, menu], current };
}
