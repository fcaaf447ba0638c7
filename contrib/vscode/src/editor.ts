import * as vscode from "vscode";
import { Design, warnOf } from "./design";
import type { Engines } from "./engines";
import type { OpenDesigns } from "./open-designs";
import { StudioView } from "./studio-view";
import { Version } from "./version";

type Document = Design | Version;

/** VS Code calls neither side of a diff active. */
function isInFront(panel: vscode.WebviewPanel): boolean {
  return panel.active || (panel.visible && panel.viewColumn === vscode.window.tabGroups.activeTabGroup.viewColumn);
}

/** The editor for `.design` and `.fig` files. */
export class DesignEditors implements vscode.CustomEditorProvider<Document>, vscode.Disposable {
  private readonly edits = new vscode.EventEmitter<vscode.CustomDocumentEditEvent<Document>>();
  readonly onDidChangeCustomDocument = this.edits.event;

  private readonly designs = new Set<Design>();
  private readonly versions = new Set<Version>();
  private readonly views = new Set<StudioView>();

  constructor(
    private readonly engines: Engines,
    private readonly open: OpenDesigns,
    private readonly extension: vscode.Uri,
  ) {}

  showing(file: string | null): Design[] {
    return [...this.designs].filter((design) => design.file === file);
  }

  /** It reads nothing, since VS Code would remember a failure until the window reloads. The page shows failures. */
  openCustomDocument(uri: vscode.Uri): Document {
    const engine = this.engines.for(vscode.Uri.file(uri.fsPath));
    if (uri.scheme !== "file") {
      const version: Version = new Version(uri, engine, () => this.versions.delete(version));
      this.versions.add(version);
      return version;
    }
    const design = new Design(uri, engine);
    const listed = this.open.add(uri);
    this.designs.add(design);
    design.onDidEdit((edit) => {
      this.edits.fire(edit);
    });
    design.onDidDispose(() => {
      this.designs.delete(design);
      listed.dispose();
    });
    return design;
  }

  resolveCustomEditor(document: Document, panel: vscode.WebviewPanel): void {
    const view = new StudioView(panel.webview, document, "canvas", this.extension);
    this.views.add(view);
    const follow = (): void => {
      if (isInFront(panel) && document instanceof Design) this.open.bringToFront(document.uri);
    };
    follow();
    const following = vscode.window.tabGroups.onDidChangeTabGroups(follow);
    panel.onDidChangeViewState(() => {
      follow();
      if (isInFront(panel)) view.retry();
    });
    panel.onDidDispose(() => {
      following.dispose();
      this.views.delete(view);
      view.dispose();
    });
  }

  async saveCustomDocumentAs(document: Document, destination: vscode.Uri): Promise<void> {
    if (destination.scheme !== "file") throw new Error("OpenCore saves only to disk. Choose a folder there.");
    const { file } = await document.open();
    const saved = await document.engine.request("save_as", { file, to: destination.fsPath });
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

  backupCustomDocument(document: Document): Promise<vscode.CustomDocumentBackup> {
    return Promise.resolve({ id: document.uri.toString(), delete: () => undefined });
  }

  /** VS Code closes no editor when its window goes. */
  dispose(): void {
    vscode.Disposable.from(...this.views, ...this.versions).dispose();
  }
}
