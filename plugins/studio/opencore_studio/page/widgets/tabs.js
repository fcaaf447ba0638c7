import { h } from "../core/dom.js";

export function tabs(label, panels) {
  const names = Object.keys(panels);
  const heads = Object.fromEntries(
    names.map((name) => [name, h("button", { role: "tab", onclick: () => choose(name) }, name)]),
  );

  function choose(chosen) {
    if (!heads[chosen] || heads[chosen].hidden) return false;
    for (const name of names) {
      heads[name].setAttribute("aria-selected", String(name === chosen));
      panels[name].hidden = name !== chosen;
    }
    return true;
  }

  function offer(name, isOffered) {
    heads[name].hidden = !isOffered;
    if (!isOffered && !panels[name].hidden) names.some(choose);
  }

  for (const name of names) Object.assign(panels[name], { role: "tabpanel", ariaLabel: name });
  choose(names[0]);
  const list = h("div", { class: "tabs", role: "tablist", "aria-label": label }, Object.values(heads));
  return { element: h("div", { class: "column" }, list, Object.values(panels)), choose, offer };
}
