import assert from "node:assert/strict";
import * as fs from "node:fs";
import { code, layer, newDesign, outline, sandbox, step } from "./steps";
import { eventually } from "./waiting";

const file = "screens.design";

function screens(link: string): string {
  return `
const made = (name, x, y, size, colour, parent) => {
  const frame = figma.createFrame();
  parent.appendChild(frame);
  frame.resize(size, size);
  return Object.assign(frame, { name, x, y, fills: [figma.util.solidPaint(colour)] });
};
const onClick = (node, action) => node.setReactionsAsync([{ trigger: { type: "ON_CLICK" }, actions: [action] }]);
const [home, detail] = ["Home", "Detail"].map((name, at) => made(name, at * 400, 0, 300, "#EEF", figma.currentPage));
const next = { type: "NODE", destinationId: detail.id, navigation: "NAVIGATE", transition: null };
await onClick(made("Next", 20, 20, 80, "#4338CA", home), next);
await onClick(made("Back", 20, 20, 80, "#B91C1C", detail), { type: "BACK" });
await onClick(made("Link", 20, 120, 80, "#047857", home), { type: "URL", url: "${link}" });`;
}

step("layers are copied from one design and pasted in another", async () => {
  await newDesign(file, screens(`${code.url}healthz`));
  await newDesign("pasted.design", "figma.createFrame().name = 'There'");
  await code.do("open", sandbox.file(file));
  const editor = await code.studio("canvas", file);
  await layer(editor, "Home").click();
  await code.page.keyboard.press("Control+c");
  await eventually(async () => {
    assert.equal(await code.do("clipboard"), "Home");
  });
  await code.do("open", sandbox.file("pasted.design"));
  const other = await code.studio("canvas", "pasted.design");
  await layer(other, "There").waitFor();
  await other.locator("canvas").click({ position: { x: 10, y: 10 } });
  await code.page.keyboard.press("Control+v");
  await layer(other, "Home").waitFor();
  assert.match(await outline("pasted.design"), /name="Next"/);
  await code.do("command", "workbench.action.closeActiveEditor");
});

step("an export is saved where the user says, by default beside the design", async () => {
  await code.do("open", sandbox.file(file));
  const editor = await code.studio("canvas", file);
  await layer(editor, "Home").click();
  await editor.getByRole("button", { name: "Export", exact: true }).click();
  const picture = sandbox.file("Home@2x.png");
  const dialog = code.page.locator(".quick-input-widget");
  await eventually(async () => {
    assert.equal(await dialog.locator("input[type=text]").inputValue(), picture);
  });
  await dialog.getByRole("button", { name: "OK" }).click();
  await eventually(() => {
    assert.equal(fs.readFileSync(picture).readUInt32BE(16), 600);
  });
});

step("a prototype plays in a tab, with Back and links", async () => {
  const editor = await code.studio("canvas", file);
  await editor.getByRole("button", { name: "Play the prototype" }).click();
  const player = await code.webview("#stage .screen");
  await player.getByRole("button", { name: "Next" }).click();
  await player.getByRole("button", { name: "Back" }).click();
  await player.getByRole("button", { name: "Link" }).waitFor();
  await code.screenshot("prototype");
  const opening = code.page.context().waitForEvent("page");
  await player.getByRole("button", { name: "Link" }).click();
  const opened = await opening;
  await opened.waitForURL(/healthz$/);
  await opened.close();
  await code.do("command", "workbench.action.closeActiveEditor");
  await code.do("command", "workbench.action.closeActiveEditor");
});
