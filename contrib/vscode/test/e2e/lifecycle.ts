import assert from "node:assert/strict";
import * as fs from "node:fs";
import { adding, code, layer, newDesign, outline, sandbox, step, useFigma } from "./steps";
import { eventually } from "./waiting";

const file = "app.design";

/** Do something that ends the process, and wait for the next. */
async function replaceProcess(action: () => unknown): Promise<void> {
  const count = sandbox.started().length;
  await action();
  await eventually(() => {
    assert.equal(sandbox.started().length, count + 1);
  });
}

step("after a crash it starts again, and the editor with it", async () => {
  await code.do("open", sandbox.file(file));
  await (await code.studio("canvas", file)).getByRole("treeitem").first().waitFor();
  await replaceProcess(() => process.kill(sandbox.started().at(-1) ?? assert.fail(), "SIGKILL"));
  await useFigma(adding("Afterwards"));
  await layer(await code.studio("canvas", file), "Afterwards").waitFor();
});

step("a Git LFS pointer says what it is, and opens once it is fetched", async () => {
  const pointer = sandbox.file("large [1].fig");
  fs.writeFileSync(pointer, "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n");
  await newDesign("fetched.fig", "figma.createFrame().name = 'Fetched'");
  await code.do("open", pointer);
  await (await code.webview("main > [role=alert]")).getByText("git lfs pull").waitFor();
  await code.screenshot("pointer");
  fs.renameSync(sandbox.file("fetched.fig"), pointer);
  await layer(await code.studio("canvas", "large [1].fig"), "Fetched").waitFor();
  await code.do("command", "workbench.action.closeActiveEditor");
});

step("where the licence allows only reads, use_figma gives the licence error", async () => {
  await replaceProcess(() => code.do("set", "ud.path", "../free-plan/opencore"));
  await assert.rejects(useFigma(adding("Unpaid")), /Licence error: use_figma needs the Pro or Team plan/);
  const layers = await outline(file);
  assert(layers.includes("Afterwards") && !layers.includes("Unpaid"));
});

step("where there is no opencore, it says how to install it", async () => {
  await code.do("set", "ud.path", "absent-command");
  await code.notification("Cannot find absent-command").waitFor();
  await assert.rejects(outline(file), /Cannot find absent-command\. Install it with pip install .* set ud\.path/);
  await eventually(() => {
    for (const id of sandbox.started()) assert.throws(() => process.kill(id, 0), /ESRCH/);
  });
});

step("Open Setting shows ud.path, and a design that failed to open does once OpenCore is installed", async () => {
  await code.do("command", "workbench.action.closeAllEditors");
  await code.do("command", "notifications.clearAll");
  fs.rmSync(sandbox.at("bin/opencore"));
  await code.do("set", "ud.path");
  await code.notification("Cannot find opencore").getByRole("button", { name: "Open Setting" }).click();
  await code.page.locator('.settings-editor [data-key="ud.path"] input').waitFor();
  await code.screenshot("setting");

  await code.do("open", sandbox.file(file));
  const problem = await code.webview('html[data-show="canvas"] main > [role=alert]');
  await problem.getByText("Cannot find opencore").waitFor();
  sandbox.launcher("bin/opencore", "");
  await problem.getByRole("button", { name: "Try Again" }).click();
  await layer(await code.studio("canvas", file), "Afterwards").waitFor();
});
