import * as path from "node:path";
import * as vscode from "vscode";
import type { Engine } from "./engine";
import type { Opened } from "./protocol";

/** What a page shows. */
export interface Source {
  readonly uri: vscode.Uri;
  readonly engine: Engine;
  readonly readOnly: boolean;
  /** It may fail now and work later, as when OpenCore has been installed or the file fetched. */
  open(): Promise<Opened>;
  /** Call `listener` when opening it again is worth a try. */
  watch(listener: () => void): vscode.Disposable;
}

export class DesignFile implements Source {
  readonly readOnly = false;
  /** Its path as OpenCore spells it, with links resolved. */
  file: string | undefined;

  constructor(
    readonly uri: vscode.Uri,
    readonly engine: Engine,
  ) {}

  async open(): Promise<Opened> {
    const opened = await this.engine.request("open", { file: this.uri.fsPath });
    this.file = opened.file;
    return opened;
  }

  watch(listener: () => void): vscode.Disposable {
    const folder = vscode.Uri.file(path.dirname(this.uri.fsPath));
    // Its own name might read as a pattern.
    const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, "*"));
    const hear = (changed: vscode.Uri): void => {
      if (changed.fsPath === this.uri.fsPath) listener();
    };
    return vscode.Disposable.from(watcher.onDidChange(hear), watcher.onDidCreate(hear), watcher);
  }
}
