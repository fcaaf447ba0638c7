/** What the tests share: one workbench, and the things that a user does in it. They run in order, as one story. */

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import type { Frame, Locator } from "playwright-core";
import type { Part } from "../driver/extension";
import type { Answer, Heard } from "../driver/model";
import { Sandbox } from "./sandbox";
import { eventually } from "./waiting";
import { Workbench } from "./workbench";

export const sandbox = new Sandbox();
export let code: Workbench;

before(async () => {
  code = await Workbench.start(sandbox);
});

after(async () => {
  await code.stop();
  sandbox.remove();
});

let failed = false;

/** A test that leaves a screenshot if it fails. Those after it are skipped, since they start from where it ends. */
export function step(name: string, body: () => Promise<void>): void {
  test(name, async (context) => {
    if (failed) {
      context.skip("an earlier test failed");
      return;
    }
    try {
      await body();
    } catch (error) {
      failed = true;
      await code.screenshot("failure");
      throw error;
    }
  });
}

export function textOf(parts: Part[]): string {
  return parts.map((part) => ("text" in part ? part.text : "")).join("");
}

export async function read(tool: string, input: object = {}): Promise<string> {
  return textOf(await code.do("invoke", tool, input));
}

export async function outline(fileKey: string): Promise<string> {
  return read("get_metadata", { fileKey, nodeId: "0:1" });
}

/** The input of a `use_figma` that adds a magenta frame. */
export function adding(name: string, more: object = {}): object {
  const script = `const frame = figma.createFrame();
frame.name = "${name}";
frame.y = 190;
frame.fills = [figma.util.solidPaint("#FF00FF")];
return frame.id`;
  return { code: script, description: `Add ${name}`, ...more };
}

/** Call `use_figma`, and answer its question. */
export async function useFigma(input: object, answer = "Yes"): Promise<{ asked: string; reply: string }> {
  const press = async (): Promise<string> => {
    const asked = await code.dialog.innerText();
    await code.dialog.getByRole("button", { name: answer, exact: true }).click();
    return asked;
  };
  const [call, question] = [read("use_figma", input), press()];
  await Promise.allSettled([call, question]);
  return { reply: await call, asked: await question };
}

export async function ask(file: string, text: string, answers: Answer[]): Promise<Frame> {
  await code.do("script", answers);
  const panel = await code.studio("chat", file);
  await panel.getByRole("button", { name: "Model", exact: true }).getByText("Scripted Designer").waitFor();
  await panel.getByRole("textbox", { name: "Message" }).fill(text);
  await panel.getByRole("button", { name: "Send" }).click();
  return panel;
}

export async function lastHeard(): Promise<Heard> {
  return (await code.do("heard")).at(-1) ?? assert.fail("The model was not asked.");
}

export async function newDesign(file: string, script: string): Promise<void> {
  await sandbox.opencore("new", file);
  await sandbox.opencore("eval", file, "--code", script);
}

export async function expectSaved(): Promise<void> {
  await eventually(async () => {
    assert.deepEqual(
      (await code.do("tabs")).filter((tab) => tab.isDirty),
      [],
    );
  });
}

export function layer(editor: Frame, name: string): Locator {
  return editor.getByRole("treeitem").filter({ hasText: name });
}

/** Wait until the canvas shows, or no longer shows, the colour of the frames that `adding` makes. */
export async function expectDrawn(editor: Frame, drawn: boolean): Promise<void> {
  await eventually(async () => {
    const found = await editor.locator("canvas").evaluate((canvas: HTMLCanvasElement) => {
      const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.buffer;
      return pixels && new Uint32Array(pixels).includes(0xffff00ff);
    });
    assert.equal(found, drawn);
  });
}
