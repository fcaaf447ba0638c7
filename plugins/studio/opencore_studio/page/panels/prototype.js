// Plays the flow that the selection is in, or else the page's first.
import { h } from "../core/dom.js";
import { download } from "../core/files.js";
import { button } from "../widgets/buttons.js";
import { showDialog } from "../widgets/dialog.js";

/** @param {App} app */
export async function playPrototype(app) {
  const file = await app.act("prototype", { start: app.selectedIds[0] ?? null, page: app.state.page.id });
  const { prototypeUrl, onPlay } = app.options;
  if (!file) return;
  if (onPlay) return onPlay(file);
  if (!prototypeUrl) {
    download(app, file);
    return app.notify(`Open ${file.name} in a browser to play it.`);
  }
  const player = h("iframe", { class: "player", src: prototypeUrl, title: "Prototype", onload: () => player.focus() });
  const dialog = showDialog(app, file.flow, player, "wide");
  dialog.querySelector("h2")?.after(
    h("span", { class: "spacer" }),
    button("Download", () => download(app, file), "small"),
  );
}
