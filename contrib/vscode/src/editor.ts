import * as vscode from "vscode";
import { Design, warnOf } from "./design";
import type { Engines } from "./engines";
import { StudioView } from "./studio-view";

export const EDITOR = "ud.design";

/** The editor for `.design` and `.fig` files. */
export class DesignEditors implements vscode.CustomEditorProvider<Design> {
  private readonly edits = new vscode.EventEmitter<vscode.CustomDocumentEditEvent<Design>>();
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChangeCustomDocument = this.edits.event;
  readonly onDidChangeCurrent = this.changes.event;

  /** The one that was last in front comes first. */
  private designs: Design[] = [];

  constructor(
    private readonly engines: Engines,
    private readonly extension: vscode.Uri,
  ) {}

  /** The design that the user means: it stays so while they read code in another tab. */
  get current(): Design | undefined {
    return this.designs[0];
  }

  showing(file: string | null): Design[] {
    return this.designs.filter((design) => design.file === file);
  }

  async openCustomDocument(uri: vscode.Uri): Promise<Design> {
    if (uri.scheme !== "file") throw new Error("OpenCore opens only files on disk. Save a copy, and open that.");
    const design = await Design.open(uri, this.engines.for(uri));
    design.onDidEdit((edit) => {
      this.edits.fire(edit);
    });
    design.onDidDispose(() => {
      this.order(this.designs.filter((each) => each !== design));
    });
    this.order([...this.designs, design]);
    return design;
  }

  resolveCustomEditor(design: Design, panel: vscode.WebviewPanel): void {
    const view = new StudioView(panel.webview, design, "canvas", this.extension);
    const follow = (): void => {
      if (panel.active) this.order([design, ...this.designs.filter((each) => each !== design)]);
    };
    follow();
    panel.onDidChangeViewState(follow);
    panel.onDidDispose(() => {
      view.dispose();
    });
  }

  async saveCustomDocumentAs(design: Design, destination: vscode.Uri): Promise<void> {
    if (destination.scheme !== "file") throw new Error("OpenCore saves only to disk. Choose a folder there.");
    const saved = await design.engine.request("save_as", { file: design.file, to: destination.fsPath });
    warnOf(saved);
    if (saved.backup) void vscode.window.showInformationMessage(`The file that was there is now ${saved.backup}.`);
  }

  // Each step is saved as it is made, so there is nothing to save, revert or back up.

  saveCustomDocument(): Promise<void> {
    return Promise.resolve();
  }

  revertCustomDocument(): Promise<void> {
    return Promise.resolve();
  }

  backupCustomDocument(design: Design): Promise<vscode.CustomDocumentBackup> {
    return Promise.resolve({ id: design.uri.toString(), delete: () => undefined });
  }

  private order(designs: Design[]): void {
    const before = this.current;
    this.designs = designs;
    if (this.current !== before) this.changes.fire();
  }
}
