import * as vscode from "vscode";
import { DesignEditors } from "./editor";
import { Engines } from "./engines";
import { EDITOR, OpenDesigns } from "./open-designs";
import { PANEL, Panel } from "./panel";
import { runScenarios, scenarioFolder } from "./scenarios";
import { addToolSet } from "./tool-set";
import { registerTools, type ContributedTool } from "./tools";
import { UnsentMessages } from "./unsent";

/** VS Code calls this only in a trusted workspace, as package.json asks. */
export function activate(context: vscode.ExtensionContext): void {
  const { extension, extensionUri, globalStorageUri, subscriptions, workspaceState } = context;
  const manifest = extension.packageJSON as { contributes: { languageModelTools: ContributedTool[] } };
  const tools = manifest.contributes.languageModelTools;
  const log = vscode.window.createOutputChannel("OpenCore");
  const engines = new Engines(log);
  const open = new OpenDesigns(workspaceState);
  const unsent = new UnsentMessages(workspaceState, context.storageUri ?? globalStorageUri);
  const editors = new DesignEditors(engines, open, extensionUri);
  const webviewOptions = { retainContextWhenHidden: true };
  subscriptions.push(
    editors, // Before the engines, which are to save what is still being typed.
    engines,
    open,
    unsent,
    open.onDidClose((design) => {
      engines.for(design).tell("close", { file: design.fsPath });
    }),
    registerTools(tools, engines, open, editors),
    vscode.window.registerCustomEditorProvider(EDITOR, editors, {
      webviewOptions,
      supportsMultipleEditorsPerDocument: true,
    }),
    vscode.window.registerWebviewViewProvider(PANEL, new Panel(engines, open, unsent, extensionUri), {
      webviewOptions,
    }),
    vscode.commands.registerCommand("ud.newDesign", () => newDesign(engines)),
    vscode.commands.registerCommand("ud.openPanel", () => vscode.commands.executeCommand(`${PANEL}.focus`)),
    vscode.commands.registerCommand("ud.addToolSet", () => addToolSet(tools, globalStorageUri)),
    vscode.commands.registerCommand("ud.runScenarios", (...args: string[]) => runScenarios(engines, log, args)),
    vscode.commands.registerCommand("ud.restart", () => {
      engines.restart();
    }),
    log,
  );
  void vscode.commands.executeCommand("setContext", "ud.hasScenarios", Boolean(scenarioFolder()));
}

async function newDesign(engines: Engines): Promise<void> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  const uri = await vscode.window.showSaveDialog({
    title: "New Design",
    filters: { Designs: ["design", "fig"] },
    ...(folder && { defaultUri: vscode.Uri.joinPath(folder, "app.design") }),
  });
  if (!uri) return;
  await engines.for(uri).request("new", { file: uri.fsPath });
  await vscode.commands.executeCommand("vscode.openWith", uri, EDITOR);
}
