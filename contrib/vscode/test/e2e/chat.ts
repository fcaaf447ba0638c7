import assert from "node:assert/strict";
import { COPILOT } from "./code-server";
import { adding, code, sandbox, step, useFigma } from "./steps";
import { eventually } from "./waiting";

async function lastActor(): Promise<string | undefined> {
  return (await sandbox.history("app.design")).at(-1)?.actor;
}

/** Have the chat's agent add a frame, and allow that once. */
async function addInChat(query: string, name: string): Promise<string[]> {
  const allow = async (): Promise<void> => {
    await code.page.getByText(`Run script on app.design: Add ${name}`, { exact: true }).first().waitFor();
    await code.screenshot("chat");
    await code.do("command", "workbench.action.chat.acceptTool");
  };
  const [referenced] = await Promise.all([code.do("chat", query, "use_figma", adding(name)), allow()]);
  return referenced;
}

step("in VS Code's chat, #udUseFigma asks first, and is signed Copilot only while Copilot Chat is active", async () => {
  await code.do("open", sandbox.file("app.design"));
  await code.do("command", "ud.addToolSet");
  await code.do("command", "workbench.action.closeActiveEditor");
  await code.do("command", "notifications.clearAll");

  assert.deepEqual(await addInChat("#udUseFigma add a frame", "[One](two) *three*"), ["use_figma"]);
  assert.equal(await lastActor(), "Review bot");
  await code.do("activate", COPILOT);
  await addInChat("And another", "Two");
  assert.equal(await lastActor(), "Copilot");
  await useFigma(adding("Outside the chat"));
  assert.equal(await lastActor(), "Review bot");
});

step("with AI off the tools and the panel are gone, and they come back without a reload", async () => {
  const panel = code.page.getByRole("tab", { name: "OpenCore" });
  const offered = (): Promise<string[]> => code.do("chat", "#uiDesigner #udMetadata");
  await panel.waitFor();
  await code.do("set", "ud.ai.enabled", false);
  await panel.waitFor({ state: "detached" });
  await eventually(() => assert.rejects(code.do("invoke", "get_metadata", {}), /does not have an implementation/));
  await eventually(async () => {
    assert.deepEqual(await offered(), []);
  });

  await code.do("set", "ud.ai.enabled");
  await panel.waitFor();
  await eventually(() => code.do("invoke", "get_metadata", {}));
  await eventually(async () => {
    assert.equal(new Set(await offered()).size, 8);
  });
  await code.do("command", "workbench.action.closeAuxiliaryBar");
});
