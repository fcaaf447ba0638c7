import * as path from "node:path";
import * as vscode from "vscode";
import type { DesignEditors } from "./editor";
import type { Engine } from "./engine";
import type { Engines } from "./engines";
import type { OpenDesigns } from "./open-designs";
import type { ReplyPart } from "./protocol";
import { settings } from "./settings";

const COPILOT_CHAT = "GitHub.copilot-chat";
const TARGETS_KEPT = 100;

export interface ContributedTool {
  name: string;
  toolReferenceName: string;
}

interface Input {
  fileKey?: unknown;
}

interface Target {
  engine: Engine;
  file: string | null;
}

/** Keeps the tools registered for as long as AI is enabled. */
export function registerTools(
  tools: ContributedTool[],
  engines: Engines,
  open: OpenDesigns,
  editors: DesignEditors,
): vscode.Disposable {
  const names = tools.map(({ name }) => name);
  let registered: vscode.Disposable[] = [];
  const unregister = (): void => {
    vscode.Disposable.from(...registered.splice(0)).dispose();
  };
  const follow = (): void => {
    if (!settings.aiEnabled()) unregister();
    else if (!registered.length)
      registered = names.map((name) =>
        vscode.lm.registerTool(name, new DesignTool(name, names, engines, open, editors)),
      );
  };
  follow();
  return vscode.Disposable.from(settings.onDidChange("ai.enabled", follow), { dispose: unregister });
}

class DesignTool implements vscode.LanguageModelTool<Input> {
  /** Where each prepared input goes, so that a call runs where the user agreed even if they have changed tabs. */
  private readonly agreed = new Map<string, Target>();

  constructor(
    private readonly tool: string,
    private readonly tools: string[],
    private readonly engines: Engines,
    private readonly open: OpenDesigns,
    private readonly editors: DesignEditors,
  ) {}

  async prepareInvocation(
    { input }: vscode.LanguageModelToolInvocationPrepareOptions<Input>,
    token: vscode.CancellationToken,
  ): Promise<vscode.PreparedToolInvocation> {
    const { engine, file } = this.target(input);
    const call = { tool: this.tool, tools: this.tools, input, file };
    const prepared = await engine.request("prepare", { ...call, folder: folderName(engine) }, token);
    this.remember(input, { engine, file: prepared.file });
    const invocationMessage = new vscode.MarkdownString().appendText(prepared.invocationMessage);
    if (!prepared.confirmationMessages) return { invocationMessage };
    const { title, message } = prepared.confirmationMessages;
    return { invocationMessage, confirmationMessages: { title, message: new vscode.MarkdownString(message) } };
  }

  async invoke(
    { input, toolInvocationToken }: vscode.LanguageModelToolInvocationOptions<Input>,
    token: vscode.CancellationToken,
  ): Promise<vscode.LanguageModelToolResult> {
    const { engine, file } = this.agreed.get(JSON.stringify(input)) ?? this.target(input);
    // A tool cannot learn its caller, but only a chat request has a token.
    const fromCopilot = Boolean(toolInvocationToken) && vscode.extensions.getExtension(COPILOT_CHAT)?.isActive;
    const actor = fromCopilot ? "Copilot" : settings.actor();
    const reply = await engine.request("invoke", { tool: this.tool, tools: this.tools, input, file, actor }, token);
    if (reply.step) for (const design of this.editors.showing(reply.file)) design.record(reply.step);
    return new vscode.LanguageModelToolResult(reply.content.map(toPart));
  }

  private target({ fileKey }: Input): Target {
    const named = typeof fileKey === "string" && path.isAbsolute(fileKey) ? vscode.Uri.file(fileKey) : undefined;
    if (named && vscode.workspace.getWorkspaceFolder(named)) return { engine: this.engines.for(named), file: null };
    const design = this.open.current;
    return { engine: this.engines.for(design), file: design?.fsPath ?? null };
  }

  private remember(input: Input, target: Target): void {
    const key = JSON.stringify(input);
    this.agreed.delete(key);
    this.agreed.set(key, target);
    for (const old of [...this.agreed.keys()].slice(0, -TARGETS_KEPT)) this.agreed.delete(old);
  }
}

/** Only a workspace of several folders has their names in its paths. */
function folderName({ root }: Engine): string | null {
  const folders = vscode.workspace.workspaceFolders ?? [];
  return folders.length > 1 ? (folders.find(({ uri }) => uri.fsPath === root)?.name ?? null) : null;
}

function toPart(part: ReplyPart): vscode.LanguageModelTextPart | vscode.LanguageModelDataPart {
  if (part.type === "text") return new vscode.LanguageModelTextPart(part.text);
  return new vscode.LanguageModelDataPart(Buffer.from(part.data, "base64"), part.mimeType);
}
