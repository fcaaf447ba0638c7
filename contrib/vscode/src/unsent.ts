import * as vscode from "vscode";
import type { Unsent } from "./messages";

const PREFIX = "unsent ";

/** The message that is being written about each design. Its text outlives the window; pictures are too large for that. */
export class UnsentMessages implements vscode.Disposable {
  private readonly pictures = new Map<string, unknown[]>();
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

  constructor(private readonly state: vscode.Memento) {}

  about(design: string): Unsent {
    return { text: this.state.get(PREFIX + design, ""), pictures: this.pictures.get(design) ?? [] };
  }

  keep(design: string, { text, pictures }: Unsent): void {
    if (text !== undefined) void this.state.update(PREFIX + design, text || undefined);
    if (pictures) this.pictures.set(design, pictures);
  }

  dispose(): void {
    this.listening.dispose();
  }

  private under(place: vscode.Uri): string[] {
    const written = this.state.keys().flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
    return [...written, ...this.pictures.keys()].filter((design) => `${design}/`.startsWith(`${place.toString()}/`));
  }
}
