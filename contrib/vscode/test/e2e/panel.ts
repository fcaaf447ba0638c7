import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as path from "node:path";
import { PROJECT } from "./sandbox";
import { ask, code, expectSaved, lastHeard, layer, outline, sandbox, step } from "./steps";
import { eventually } from "./waiting";

const file = "app.design";
const OFFER = `<Frame name="Offer" w={240} flex="col" gap={8} p={24} bg="#4338CA" rounded={16}>
  <Text size={22} weight="bold" color="#FFF">Spring sale</Text><Text color="#E0E7FF">A third off all week</Text>
</Frame>`;

step("without Claude Code, the panel runs a turn on VS Code's model, and its proposal is one step", async () => {
  fs.writeFileSync(sandbox.file("copy.txt"), "A third off all week");
  await code.do("command", "ud.openPanel");
  const editor = await code.studio("canvas", file);
  const panel = await ask(file, "An offer card with the words in copy.txt", [
    { text: "I will read the copy first.", calls: [["read_file", { path: "copy.txt" }]] },
    {
      calls: [
        ["render", { jsx: OFFER }],
        ["get_screenshot", {}],
      ],
    },
    { text: "Here is the offer card." },
  ]);
  const proposal = panel.getByRole("region", { name: "Proposal" });
  await proposal.getByRole("img", { name: "After" }).waitFor();
  await panel.getByText("Here is the offer card.").waitFor();
  await layer(editor, "Offer").waitFor();
  await code.screenshot("panel");

  const { tools, messages } = await lastHeard();
  assert(["use_figma", "render", "read_file", "search_files"].every((tool) => tools.includes(tool)));
  assert.match(messages[0]?.[0] ?? "", /load fonts|loadFontAsync/i);
  assert.deepEqual(messages[3], ["A third off all week"]);
  assert.equal(messages.at(-1)?.at(-1), "image/png");
  assert.doesNotMatch(await outline(file), /Offer/);

  await proposal.getByRole("button", { name: "Accept", exact: true }).click();
  await proposal.waitFor({ state: "hidden" });
  const description = "An offer card with the words in copy.txt";
  assert.deepEqual((await sandbox.history(file)).at(-1), { actor: "Scripted Designer", description, undone: false });

  const message = panel.getByRole("textbox", { name: "Message" });
  await message.pressSequentially("x");
  await message.press("Control+z");
  await eventually(async () => {
    assert.equal(await message.inputValue(), "");
  });
  assert.match(await outline(file), /Offer/);
  await code.do("command", "undo");
  await layer(editor, "Offer").waitFor({ state: "detached" });
  await expectSaved();
});

step("on vscode-lm, Cancel drops a turn, a model's errors are shown, and a proposal outlives its tab", async () => {
  await code.do("set", "ud.ai.backend", "vscode-lm");
  let panel = await code.studio("chat", file);
  await panel.getByText("Here is the offer card.").waitFor({ state: "detached" });
  await ask(file, "Think long", [{ calls: [["render", { jsx: OFFER }]] }, { text: "Thinking it over", hang: true }]);
  const drafted = layer(await code.studio("canvas", file), "Offer");
  await drafted.waitFor();
  await panel.getByText("Thinking it over").waitFor();
  await panel.getByRole("button", { name: "Cancel" }).click();
  await drafted.waitFor({ state: "detached" });

  await ask(file, "Once more", [{ calls: [["render", { jsx: OFFER }]] }, { error: "The quota is used up." }]);
  await panel.getByText("The quota is used up.").waitFor();
  await code.do("command", "workbench.action.closeActiveEditor");
  await eventually(() => {
    assert(panel.isDetached());
  });
  await code.do("open", sandbox.file(file));
  panel = await code.studio("chat", file);
  await panel.getByRole("button", { name: "Reject", exact: true }).click();
  await panel.getByRole("region", { name: "Proposal" }).waitFor({ state: "hidden" });
  assert.doesNotMatch(await outline(file), /Offer/);
});

step("the scenario suite gets a column for VS Code's model", async () => {
  fs.cpSync(path.join(PROJECT, "contrib/scenarios"), sandbox.file("contrib/scenarios"), { recursive: true });
  const button = `<Frame name="Button" flex="row" px={24} py={12} bg="#1D4ED8" rounded={8}>
    <Text weight={600} color="#FFF">Sign Up</Text></Frame>`;
  await code.do("script", [{ calls: [["render", { jsx: button }]] }, { text: "Done." }]);
  const column = "vscode-lm:scripted/designer";
  await code.do("command", "ud.runScenarios", column, "--only", "button");
  const results = JSON.parse(fs.readFileSync(sandbox.file("build/scenarios/results.json"), "utf8")) as Record<
    string,
    { button: { checks: Record<string, boolean> } }
  >;
  assert.deepEqual(new Set(Object.values(results[column]?.button.checks ?? {})), new Set([true]));
});
