import assert from "node:assert/strict";
import type { Frame, Locator } from "playwright-core";
import { code, expectSaved, layer, newDesign, outline, sandbox, step } from "./steps";
import { eventually } from "./waiting";

const file = "typing.design";

/** Open the design, and type a new name for a layer without leaving the field. */
async function typeName(old: string, name: string): Promise<{ editor: Frame; field: Locator }> {
  await code.do("open", sandbox.file(file));
  const editor = await code.studio("canvas", file);
  const field = editor.getByRole("textbox", { name: "Name", exact: true });
  await layer(editor, old).click();
  await eventually(async () => {
    assert.equal(await field.inputValue(), old);
  });
  await field.click();
  await code.page.keyboard.press("Control+a");
  await code.page.keyboard.type(name);
  return { editor, field };
}

async function expectName(name: string): Promise<void> {
  await eventually(async () => {
    assert.match(await outline(file), new RegExp(`name="${name}"`));
  });
}

step("what is typed in a field is saved by Ctrl+S, and Ctrl+Z there then undoes it", async () => {
  await newDesign(file, "figma.createFrame().name = 'Start'");
  await typeName("Start", "Saved");
  await code.page.keyboard.press("Control+s");
  await expectName("Saved");
  await code.page.keyboard.press("Control+z");
  await expectName("Start");
  await code.page.keyboard.press("Control+Shift+z");
  await expectName("Saved");
  await code.page.keyboard.press("Escape");
  await expectSaved();
});

step("Ctrl+Z right after an edit undoes that edit", async () => {
  const editor = await code.studio("canvas", file);
  await layer(editor, "Saved").click();
  await code.page.keyboard.press("Delete");
  await code.page.keyboard.press("Control+z");
  await eventually(async () => {
    const undone = (await sandbox.history(file)).map((each) => each.undone);
    assert.deepEqual(undone, [false, false, true]);
  });
  await expectSaved();
});

step("the editor's keys are not VS Code's too", async () => {
  const editor = await code.studio("canvas", file);
  await layer(editor, "Saved").click();
  await code.page.keyboard.press("Control+g");
  await layer(editor, "Group").waitFor();
  assert(await code.page.locator(".quick-input-widget").isHidden());
  await code.page.keyboard.press("Control+z");
  await layer(editor, "Group").waitFor({ state: "detached" });
  await expectSaved();
});

step("what is typed is saved once when the tab closes, unless Esc has dropped it", async () => {
  const tab = code.page.getByRole("tab", { name: file });
  const close = async (how: () => Promise<unknown>): Promise<void> => {
    await how();
    await tab.waitFor({ state: "detached" });
  };
  const byCommand = (): Promise<void> => code.do("command", "workbench.action.closeActiveEditor");
  await typeName("Saved", "Command");
  await close(byCommand);
  await expectName("Command");
  await typeName("Command", "Middle");
  await close(() => tab.click({ button: "middle" }));
  await expectName("Middle");
  await typeName("Middle", "Cross");
  await close(() => tab.getByRole("button", { name: /^Close/ }).click({ delay: 30 }));
  await expectName("Cross");

  const { editor } = await typeName("Cross", "Dropped");
  await code.page.keyboard.press("Escape");
  await code.page.keyboard.press("t");
  await editor.locator("canvas").click({ position: { x: 30, y: 30 } });
  await editor.getByRole("textbox", { name: "Text on the canvas" }).pressSequentially("On the canvas");
  await close(byCommand);
  await expectName("On the canvas");
  await expectName("Cross");
  assert.equal((await sandbox.history(file)).filter((each) => !each.undone).length, 6);
});

step("what is typed is saved when the window reloads", async () => {
  await typeName("Cross", "Reloaded");
  await code.reload();
  await expectName("Reloaded");
  await code.do("command", "workbench.action.closeActiveEditor");
});
