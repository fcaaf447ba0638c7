import { createHash } from "node:crypto";
import * as fs from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";
import type { Unsent } from "./messages";

const PREFIX = "unsent ";

/** The message that is being written about each design. Its pictures are too large for a `Memento`, and lie in a file. */
export class UnsentMessages implements vscode.Disposable {
  // The panel may turn to the new name before VS Code reports the rename as done.
  private readonly listening = vscode.Disposable.from(
    vscode.workspace.onWillRenameFiles(({ files }) => {
      for (const { oldUri, newUri } of files)
        for (const design of this.under(oldUri))
          this.keep(newUri.toString() + design.slice(oldUri.toString().length), this.about(design));
    }),
    vscode.workspace.onDidRenameFiles(({ files }) => {
      for (const design of files.flatMap(({ oldUri }) => this.under(oldUri)))
        this.keep(design, { text: "", pictures: [] });
    }),
  );

  constructor(
    private readonly state: vscode.Memento,
    private readonly storage: vscode.Uri,
  ) {}

  about(design: string): Unsent {
    const file = this.picturesFile(design);
    const pictures = fs.existsSync(file) ? (JSON.parse(fs.readFileSync(file, "utf8")) as unknown[]) : [];
    return { text: this.state.get(PREFIX + design, ""), pictures };
  }

  keep(design: string, { text, pictures }: Unsent): void {
    const file = this.picturesFile(design);
    if (pictures?.length) {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(`${file}.new`, JSON.stringify(pictures));
      fs.renameSync(`${file}.new`, file);
    } else if (pictures) fs.rmSync(file, { force: true });
    const words = text ?? this.state.get(PREFIX + design, "");
    void this.state.update(PREFIX + design, words || fs.existsSync(file) ? words : undefined);
  }

  dispose(): void {
    this.listening.dispose();
  }

  private picturesFile(design: string): string {
    return path.join(this.storage.fsPath, "unsent", `${createHash("sha256").update(design).digest("hex")}.json`);
  }

  private under(place: vscode.Uri): string[] {
    const written = this.state.keys().flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
    return written.filter((design) => `${design}/`.startsWith(`${place.toString()}/`));
  }
}
