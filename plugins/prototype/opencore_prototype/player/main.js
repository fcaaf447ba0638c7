// The menu, and the start.

const byId = (id) => document.getElementById(id);
const links = model.screens.map((screen) => Object.assign(element("a", "", screen.name), { href: hashOf(screen.id) }));
const hasNotes = (value) => typeof value === "object" && value !== null && (value.notes || Object.values(value).some(hasNotes));

function jumpTo(screen, resetInteractiveComponents = false) {
  byId("menu").open = false;
  navigate({ destinationId: screen.id, resetInteractiveComponents }, false);
}

function showNotes() {
  document.body.classList.toggle("with-notes", byId("show-notes").checked);
}

document.body.style.background = model.background ?? "";
byId("title").textContent = model.title;
byId("screens").append(...links.map((link) => element("li", "", link)));
byId("remarks").append(...model.remarks.map((remark) => element("li", "", remark)));
byId("notes-switch").hidden = !hasNotes(model.screens);
byId("show-notes").addEventListener("change", showNotes);
byId("restart").addEventListener("click", () => jumpTo(model.screens[0], true));
links.forEach((link, at) =>
  link.addEventListener("click", (event) => {
    event.preventDefault();
    jumpTo(model.screens[at]);
  }),
);
addEventListener("screenchange", () => {
  document.title = `${current.screen.name} · ${model.title}`;
  links.forEach((link, at) => (link.ariaCurrent = model.screens[at] === current.screen ? "page" : null));
});
stage.addEventListener("pointerdown", () => (byId("note-card").hidden = true));
addEventListener("resize", fit);
addEventListener("popstate", followHistory);
watchPointer(stage);
watchKeys(stage);
showNotes();
followHistory();
