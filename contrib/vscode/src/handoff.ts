/** What leaves a design's page. A webview can neither write a file nor hold a page with a script of its own. */

import * as vscode from "vscode";
import type { Download } from "./messages";

const PLAYER = "ud.prototype";
/** A webview opens no windows, so a prototype's links go by way of the extension. */
const PLAYER_HEAD = `<head>
<script>{ const host = acquireVsCodeApi(); window.open = (url) => host.postMessage(url); }</script>
<style>body { padding: 0 }</style>`;

const players = new Map<string, vscode.WebviewPanel>();

export async function saveDownload({ name, base64 }: Download, design: vscode.Uri): Promise<void> {
  const defaultUri = vscode.Uri.joinPath(vscode.Uri.file(design.fsPath), "..", name);
  const chosen = await vscode.window.showSaveDialog({ title: "Export", defaultUri });
  if (chosen) await vscode.workspace.fs.writeFile(chosen, Buffer.from(base64, "base64"));
}

/** Play a prototype in a tab. A design has one such tab, which starts afresh each time. */
export function play({ flow, base64 }: Download & { flow: string }, design: vscode.Uri): void {
  const key = design.toString();
  const column = players.get(key)?.viewColumn ?? vscode.ViewColumn.Active;
  players.get(key)?.dispose();
  const options = { enableScripts: true, localResourceRoots: [], retainContextWhenHidden: true };
  const panel = vscode.window.createWebviewPanel(PLAYER, `Prototype: ${flow}`, column, options);
  players.set(key, panel);
  panel.onDidDispose(() => players.delete(key));
  panel.webview.onDidReceiveMessage((url: unknown) => {
    if (typeof url === "string" && /^(https?|mailto|tel):/i.test(url))
      void vscode.env.openExternal(vscode.Uri.parse(url));
  });
  panel.webview.html = Buffer.from(base64, "base64").toString().replace("<head>", PLAYER_HEAD);
}
