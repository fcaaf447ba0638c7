import * as vscode from "vscode";
import type { Engine } from "./engine";
import type { Step, Travel } from "./protocol";

/** A design that is open in an editor. Its history is OpenCore's: VS Code's undo stack only points into it. */
export class Design implements vscode.CustomDocument {
  private readonly edits = new vscode.EventEmitter<vscode.CustomDocumentEditEvent<Design>>();
  private readonly disposals = new vscode.EventEmitter<void>();
  readonly onDidEdit = this.edits.event;
  readonly onDidDispose = this.disposals.event;

  /** The ids of the steps on VS Code's two stacks. */
  private stacks: Record<Travel, string[]> = { undo: [], redo: [] };
  private readonly listening: vscode.Disposable;

  constructor(
    readonly uri: vscode.Uri,
    readonly engine: Engine,
    /** Its path as OpenCore spells it, with links resolved. */
    readonly file: string,
    /** The folder of the studio's script and style sheet. */
    readonly assets: vscode.Uri,
  ) {
    this.listening = engine.onEvent((event) => {
      if (event.event === "step" && event.file === file) this.record(event.step);
    });
  }

  static async open(uri: vscode.Uri, engine: Engine): Promise<Design> {
    const { file, assets } = await engine.request("open", { file: uri.fsPath });
    return new Design(uri, engine, file, vscode.Uri.file(assets));
  }

  /** Put a step on the editor's undo stack. */
  record(step: Step): void {
    this.stacks = { undo: [...this.stacks.undo, step.id], redo: [] };
    this.edits.fire({
      document: this,
      label: step.description || step.tool,
      undo: () => this.travelOver("undo", step.id),
      redo: () => this.travelOver("redo", step.id),
    });
    this.markSaved();
  }

  /** The page's buttons also reach steps that VS Code never saw: those of other programs, and of earlier days. */
  async travel(action: Travel): Promise<void> {
    const next = (await this.engine.request("upcoming", { file: this.file }))[action];
    if (next && next.id === this.stacks[action].at(-1) && this.isActive) await vscode.commands.executeCommand(action);
    else warnOf(await this.engine.request(action, { file: this.file }));
  }

  get isActive(): boolean {
    const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
    return input instanceof vscode.TabInputCustom && input.uri.toString() === this.uri.toString();
  }

  dispose(): void {
    this.listening.dispose();
    this.disposals.fire();
    this.engine.tell("close", { file: this.file });
  }

  private async travelOver(action: Travel, step: string): Promise<void> {
    this.stacks[action].pop();
    this.stacks[action === "undo" ? "redo" : "undo"].push(step);
    try {
      warnOf(await this.engine.request(action, { file: this.file, step }));
    } catch (error) {
      this.stacks = { undo: [], redo: [] }; // As VS Code does with its own.
      throw error;
    } finally {
      this.markSaved();
    }
  }

  /** Every step is on disk already, but VS Code takes an edit to mean unsaved work. */
  private markSaved(): void {
    void vscode.workspace.save(this.uri);
  }
}

/** Tell the user what a save could not keep. */
export function warnOf({ warnings }: { warnings: string[] }): void {
  if (warnings.length) void vscode.window.showWarningMessage(warnings.join(" "));
}
