/** What the user has begun in the panel, and what must not end it. */

import assert from "node:assert/strict";
import * as fs from "node:fs";
import type { Frame, Locator } from "playwright-core";
import { ask, code, lastHeard, layer, newDesign, outline, read, sandbox, step, useFigma } from "./steps";
import { eventually } from "./waiting";

const [file, renamed] = ["kept.design", "moved/renamed.design"];
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const CARD = "figma.currentPage.children[0]";

const messageIn = (panel: Frame): Locator => panel.getByRole("textbox", { name: "Message" });

async function attachSketch(panel: Frame): Promise<void> {
  const picture = { name: "sketch.png", mimeType: "image/png", buffer: Buffer.from(PIXEL, "base64") };
  await panel.locator("input[type=file]").setInputFiles(picture);
  await panel.getByRole("img", { name: "sketch.png" }).waitFor();
}

function storedProposals(): string[] {
  return fs.readdirSync(sandbox.at("state/opencore/proposals")).filter((name) => name.endsWith(".json"));
}

async function expectKept(name: string, unsent: string): Promise<Frame> {
  const panel = await code.studio("chat", name);
  await panel.getByRole("region", { name: "Proposal" }).getByRole("img", { name: "After" }).waitFor();
  await panel.getByText("It is wider now.").waitFor();
  assert.equal(await messageIn(panel).inputValue(), unsent);
  if (unsent) await panel.getByRole("img", { name: "sketch.png" }).waitFor();
  return panel;
}

step("the panel finds a model that appears later, unannounced", async () => {
  await newDesign(file, "figma.createFrame().name = 'Card'");
  await code.do("signIn", false);
  await code.do("open", sandbox.file(file));
  await code.do("command", "ud.openPanel");
  const panel = await code.studio("chat", file);
  const picker = panel.getByRole("button", { name: "Model", exact: true });
  await messageIn(panel).click();
  await picker.getByText("Scripted Designer").waitFor({ state: "detached" });
  await code.do("signIn", true);
  await messageIn(panel).click();
  await picker.getByText("Scripted Designer").waitFor();
});

step("an unsent message and its picture outlast a change of tabs, and the picture reaches the model", async () => {
  await newDesign("beside.design", "figma.createFrame()");
  let panel = await code.studio("chat", file);
  await attachSketch(panel);
  await messageIn(panel).pressSequentially("Like this");
  await code.do("open", sandbox.file("beside.design"));
  assert.equal(await messageIn(await code.studio("chat", "beside.design")).inputValue(), "");
  await code.do("open", sandbox.file(file));
  panel = await code.studio("chat", file);
  await panel.getByRole("img", { name: "sketch.png" }).waitFor();
  assert.equal(await messageIn(panel).inputValue(), "Like this");

  const widen = { code: `${CARD}.resize(300, 100); ${CARD}.name = "Wide"`, description: "Widen" };
  await ask(file, "Like this", [{ calls: [["use_figma", widen]] }, { text: "It is wider now." }]);
  await expectKept(file, "");
  await eventually(() => {
    assert.equal(storedProposals().length, 1);
  });
  const asked = (await lastHeard()).messages.find((parts) => parts.some((part) => part.includes("Like this")));
  assert(asked?.includes("image/png"));
});

step("after a reload with the tab behind another, tools find the design, and the proposal is there", async () => {
  const panel = await code.studio("chat", file);
  await attachSketch(panel);
  await messageIn(panel).pressSequentially("And then");
  fs.writeFileSync(sandbox.file("notes.txt"), "");
  await code.do("open", sandbox.file("notes.txt"));
  await code.reload();
  assert.match(await read("get_metadata", { nodeId: "0:1" }), /name="Card"/);
  await code.do("command", "ud.openPanel");
  await expectKept(file, "And then");
  await code.screenshot("reloaded");
});

step("a proposal outlasts a crash, AI off and on, and a rename", async () => {
  await code.do("open", sandbox.file(file));
  await layer(await code.studio("canvas", file), "Wide").waitFor();
  process.kill(sandbox.started().at(-1) ?? assert.fail(), "SIGKILL");
  await eventually(() => outline(file));
  await expectKept(file, "And then");

  await code.do("set", "ud.ai.enabled", false);
  const editor = await code.studio("canvas", file);
  await layer(editor, "Card").waitFor();
  await code.do("set", "ud.ai.enabled");
  await code.do("command", "ud.openPanel");
  await expectKept(file, "And then");

  await layer(editor, "Wide").click();
  await eventually(async () => {
    assert.match(await read("get_metadata"), /^<frame /);
  });
  await code.do("rename", sandbox.file(file), sandbox.file(renamed));
  await expectKept(renamed, "And then");
  await layer(await code.studio("canvas", renamed), "Wide").waitFor();
  assert(!fs.existsSync(sandbox.file(file)));
});

step("a chat agent's edit conflicts with the proposal by property, and its question gives the path", async () => {
  const { asked } = await useFigma({ code: `${CARD}.name = "Mine"`, description: "Rename" });
  assert.match(asked, /^Run script on moved\/renamed\.design: Rename$/m);
  const panel = await code.studio("chat", renamed);
  await panel.getByRole("button", { name: "Keep mine" }).click();
  await code.screenshot("conflict");
  await panel.getByRole("button", { name: "Accept", exact: true }).click();
  await eventually(async () => {
    assert.match(await outline(renamed), /name="Mine".* width="300"/);
  });
  await eventually(() => {
    assert.deepEqual(storedProposals(), []);
  });
  await code.do("command", "workbench.action.closeAllEditors");
});
