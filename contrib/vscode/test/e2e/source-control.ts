import assert from "node:assert/strict";
import * as fs from "node:fs";
import type { Frame } from "playwright-core";
import { run } from "./sandbox";
import { code, layer, newDesign, read, sandbox, step } from "./steps";
import { eventually } from "./waiting";

const file = "tracked ü.design";

async function git(...args: string[]): Promise<void> {
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
  await run("git", [...author, ...args], { cwd: sandbox.workspace, env: sandbox.env });
}

async function showLayers(side: Frame): Promise<void> {
  await side.getByRole("button", { name: "Show or hide the left panel" }).click();
}

/** Tools that are given no file read the design in front. */
async function expectCurrent(content: RegExp): Promise<void> {
  await eventually(async () => {
    assert.match(await read("get_metadata", { nodeId: "0:1" }), content);
  });
}

step("Source Control shows both versions of a changed design, and the old one is read-only", async () => {
  await newDesign(file, "figma.createFrame().name = 'Committed'");
  await git("init");
  await sandbox.opencore("git", "setup"); // With this, VS Code itself reads the old version as text.
  await git("add", file);
  await git("commit", "--message", "Add a design");
  await sandbox.opencore("eval", file, "--code", "Object.assign(figma.createEllipse(), { name: 'Since', x: 150 })");
  await code.do("set", "git.enabled", true);
  await code.do("command", "workbench.view.scm");
  await code.page.locator(".scm-view").getByRole("treeitem", { name: file }).click();

  const [old, now] = [await code.studio("canvas", file, "git"), await code.studio("canvas", file)];
  await old.getByText("Live, read-only").waitFor();
  await code.screenshot("source-control");
  await showLayers(old);
  await showLayers(now);
  await layer(now, "Since").waitFor();
  await layer(old, "Committed").click();
  assert.equal(await layer(old, "Since").count(), 0);
  await expectCurrent(/Since/);

  await code.do("command", "workbench.action.keepEditor");
  await code.do("open", sandbox.file("app.design"));
  await expectCurrent(/Team plan/);
  await code.page.getByRole("tab", { name: "Working Tree" }).click();
  await expectCurrent(/Since/);

  await git("add", file);
  await code.do("command", "git.refresh");
  await layer(old, "Since").waitFor();

  await layer(now, "Since").click();
  await code.page.keyboard.press("Delete");
  await layer(now, "Since").waitFor({ state: "detached" });
  await code.page.keyboard.press("Control+z");
  await layer(now, "Since").waitFor();
  await code.page.getByRole("tab", { name: "Working Tree" }).click({ button: "middle" });
  await eventually(() => {
    assert.deepEqual(
      fs.readdirSync(sandbox.env.TMPDIR).filter((name) => name.startsWith("opencore-version")),
      [],
    );
  });
  await code.do("set", "git.enabled");
  await code.do("command", "workbench.view.explorer");
});
