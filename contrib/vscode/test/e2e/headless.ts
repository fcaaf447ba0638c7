import assert from "node:assert/strict";
import * as path from "node:path";
import { PROJECT } from "./sandbox";
import { adding, code, outline, read, sandbox, step, textOf, useFigma } from "./steps";
import { eventually } from "./waiting";

const ID = "opencore-design.opencore";
const fileKey = "closed.design";
const BUTTON = `
const brand = figma.variables.createVariableCollection("Brand");
const primary = figma.variables.createVariable("Primary", brand, "COLOR");
primary.setValueForMode(brand.defaultModeId, { r: 0, g: 0, b: 1 });
const button = figma.createComponent();
button.name = "Button";
button.resize(120, 40);
button.fills = [figma.variables.setBoundVariableForPaint(figma.util.solidPaint("#000"), "color", primary)];
return button.id`;

step("nothing runs until the workspace is trusted", async () => {
  await sandbox.opencore("new", fileKey);
  await sandbox.opencore("render", "app.design", path.join(PROJECT, "contrib/examples/card.jsx"));
  await assert.rejects(read("get_metadata", { fileKey }), /not contributed/);
  assert.deepEqual(sandbox.started(), []);
  await code.do("command", "workbench.trust.manage");
  await code.page
    .getByRole("button", { name: /^Trust\b(?! Parent)/ })
    .first()
    .click();
  await eventually(async () => {
    assert(await code.do("isEnabled", ID));
  });
  await code.do("command", "workbench.action.closeAllEditors");
  assert.match(await eventually(() => read("get_metadata", { fileKey })), /Page 1/);
});

step("all six tools work on a file that is not open, and only use_figma asks", async () => {
  const { asked, reply: nodeId } = await useFigma({ fileKey, code: BUTTON, description: "Make a button" });
  assert.match(asked, /^Run script on closed\.design: Make a button$/m);
  assert.match(asked, /button\.resize\(120, 40\);/);
  assert.deepEqual(await sandbox.history(fileKey), [
    { actor: "Chat agent", description: "Make a button", undone: false },
  ]);

  assert.match(await read("get_metadata", { fileKey, nodeId }), /<symbol .*name="Button".*width="120"/);
  assert.deepEqual(JSON.parse(await read("get_variable_defs", { fileKey, nodeId })), { Primary: "#0000ff" });
  assert.match(await read("search_design_system", { fileKey, query: "butt" }), /"name":"Button"/);
  assert.match(await read("get_design_context", { fileKey, nodeId }), /function Button\b/);
  const [caption, picture] = await code.do("invoke", "get_screenshot", { fileKey, nodeId });
  assert(caption && textOf([caption]) && picture && "data" in picture);
  const png = Buffer.from(picture.data, "base64");
  assert.deepEqual([picture.mimeType, png.toString("latin1", 1, 4)], ["image/png", "PNG"]);
  assert.equal(png.readUInt32BE(16) / png.readUInt32BE(20), 3);
  assert.deepEqual(await code.do("tabs"), []);
});

step("any other tool is found, and asks as itself", async () => {
  assert.match(await read("find_tools", { query: "list pages" }), /"name":"list_pages"/);
  const pages = await code.do("invoke", "call_tool", { name: "get_metadata", arguments: { fileKey } });
  assert.match(textOf(pages), /Page 1/);
  const script = { name: "use_figma", arguments: adding("Refused", { fileKey }) };
  const refused = assert.rejects(read("call_tool", script), /Canceled/);
  await code.dialog.getByText("Run script on closed.design").waitFor();
  await code.dialog.getByRole("button", { name: "Cancel" }).click();
  await refused;
});

step("a script that is refused, fails or is cancelled changes nothing", async () => {
  const before = await outline(fileKey);
  await assert.rejects(useFigma(adding("Refused", { fileKey }), "Cancel"), /Canceled/);
  const failing = { fileKey, code: "figma.createFrame(); oops()", description: "Fail" };
  await assert.rejects(useFigma(failing), /oops.* is not defined/);

  const endless = read("use_figma", { fileKey, code: "figma.createFrame(); for (;;);", description: "Spin" });
  const cancelled = assert.rejects(endless, /Canceled/);
  await code.dialog.getByRole("button", { name: "Yes" }).click();
  await eventually(() => assert.rejects(sandbox.opencore("call", fileKey, "eval", "--code", "0"), /another process/));
  await code.do("cancelInvocation");
  await cancelled;
  assert.equal(await outline(fileKey), before);
});

step("bad input is explained before anyone is asked", async () => {
  await assert.rejects(read("use_figma", { fileKey, description: "No code" }), /"code" is required/);
  await assert.rejects(read("use_figma", adding("Lost")), /No design file is open/);
  await assert.rejects(read("use_figma", adding("Out", { fileKey: "../out.design" })), /outside the root/);
  await assert.rejects(read("get_screenshot", { fileKey, nodeId: "9:9" }), /Get ids from call_tool\("find_nodes"\)/);
});
