import * as vscode from "vscode";
import { DesignFile } from "./design-file";
import type { Engine } from "./engine";
import { designIn } from "./open-designs";
import type { Step, Travel } from "./protocol";

/** A design that is open in an editor. Its history is OpenCore's: VS Code's undo stack only points into it. */
export class Design extends DesignFile implements vscode.CustomDocument {
  private readonly edits = new vscode.EventEmitter<vscode.CustomDocumentEditEvent<Design>>();
  private readonly disposals = new vscode.EventEmitter<void>();
  readonly onDidEdit = this.edits.event;
  readonly onDidDispose = this.disposals.event;

  /** The ids of the steps on VS Code's two stacks. */
  private stacks: Record<Travel, string[]> = { undo: [], redo: [] };
  private readonly listening: vscode.Disposable;

  constructor(uri: vscode.Uri, engine: Engine) {
    super(uri, engine);
    this.listening = engine.onEvent((event) => {
      if (event.event === "step" && event.file === this.file) this.record(event.step);
    });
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

  /**
   * Unlike the keys, the page's buttons also reach steps that VS Code never saw: those of other programs, and of
   * earlier days. VS Code's own commands work only on a tab in front that is no diff.
   */
  async travel(action: Travel, byKey: boolean): Promise<void> {
    const file = this.uri.fsPath;
    const step = (await this.engine.request("upcoming", { file }))[action]?.id;
    const isActive = designIn(vscode.window.tabGroups.activeTabGroup.activeTab) === this.uri.toString();
    const isKnown = step && Object.values(this.stacks).flat().includes(step);
    if (isActive && (byKey || (step && step === this.stacks[action].at(-1))))
      await vscode.commands.executeCommand(action);
    else if (!byKey || isKnown) warnOf(await this.engine.request(action, { file, ...(step && { step }) }));
  }

  dispose(): void {
    this.listening.dispose();
    this.disposals.fire();
  }

  private async travelOver(action: Travel, step: string): Promise<void> {
    this.stacks[action].pop();
    this.stacks[action === "undo" ? "redo" : "undo"].push(step);
    try {
      warnOf(await this.engine.request(action, { file: this.uri.fsPath, step }));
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
