import * as vscode from "vscode";
import { DesignFile } from "./design-file";
import type { Engines } from "./engines";
import type { Batch } from "./messages";
import type { OpenDesigns } from "./open-designs";
import { StudioView } from "./studio-view";
import type { UnsentMessages } from "./unsent";

export const PANEL = "ud.ai";

const NO_DESIGN = `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'">
<p>Open a <code>.design</code> or <code>.fig</code> file, and describe here what you want in it.</p>
<p><a href="command:ud.newDesign">Start a new design</a></p>`;

/** The AI panel: the studio's chat, about the current design. */
export class Panel implements vscode.WebviewViewProvider {
  constructor(
    private readonly engines: Engines,
    private readonly open: OpenDesigns,
    private readonly unsent: UnsentMessages,
    private readonly extension: vscode.Uri,
  ) {}

  resolveWebviewView(panel: vscode.WebviewView): void {
    const { webview } = panel;
    let view: StudioView | undefined;
    let source: DesignFile | undefined;
    const follow = (): void => {
      const design = this.open.current;
      view?.dispose();
      // The old page goes at once, and so does its HTML: VS Code reloads a webview only when that differs.
      webview.options = { enableCommandUris: ["ud.newDesign"] };
      webview.html = design ? "" : NO_DESIGN;
      source = design && new DesignFile(design, this.engines.for(design));
      view = source && new StudioView(webview, source, "chat", this.extension, this.unsent);
    };
    follow();
    const listening = vscode.Disposable.from(
      this.open.onDidChangeCurrent(follow),
      webview.onDidReceiveMessage(({ design, messages }: Batch) => {
        for (const message of messages) if (message.type === "unsent") this.unsent.keep(design, message.unsent);
      }),
      panel.onDidChangeVisibility(() => {
        if (!panel.visible) return;
        view?.retry();
        source?.engine.offerModels();
      }),
    );
    panel.onDidDispose(() => {
      listening.dispose();
      view?.dispose();
    });
  }
}
