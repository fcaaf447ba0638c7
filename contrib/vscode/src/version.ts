import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import type { Source } from "./design-file";
import type { Engine } from "./engine";
import { readFromGit, watchGit } from "./git";
import type { Opened } from "./protocol";

/** A design that is no file on disk, such as the older side of a diff. OpenCore shows a copy of it, read-only. */
export class Version implements Source, vscode.CustomDocument {
  readonly readOnly = true;
  readonly file: string;
  private readonly folder = fs.mkdtempSync(path.join(tmpdir(), "opencore-version-"));
  private readonly changes = new vscode.EventEmitter<void>();
  private readonly watching: vscode.Disposable | undefined;
  private digest = "";

  constructor(
    readonly uri: vscode.Uri,
    readonly engine: Engine,
    private readonly onDispose: () => void,
  ) {
    this.file = path.join(this.folder, path.posix.basename(uri.path).replaceAll("\\", "-"));
    // A page follows its file by itself. One that could not open tries again, and shows the error.
    const follow = (): void => {
      void Promise.allSettled([this.copy()]).then(() => {
        this.changes.fire();
      });
    };
    if (uri.scheme === "git") this.watching = watchGit(uri, follow);
  }

  async open(): Promise<Opened> {
    await this.copy();
    return this.engine.request("open", { file: this.file, read_only: true });
  }

  watch(listener: () => void): vscode.Disposable {
    return this.changes.event(listener);
  }

  dispose(): void {
    this.watching?.dispose();
    this.onDispose();
    this.engine.tell("close", { file: this.file });
    fs.rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  private async copy(): Promise<void> {
    const content = await (this.uri.scheme === "git" ? readFromGit(this.uri) : vscode.workspace.fs.readFile(this.uri));
    if (!content.length) throw new Error(`There is no ${path.basename(this.file)} in this version.`);
    const digest = createHash("sha256").update(content).digest("hex");
    if (digest === this.digest) return;
    fs.writeFileSync(`${this.file}.new`, content);
    fs.renameSync(`${this.file}.new`, this.file);
    this.digest = digest;
  }
}
