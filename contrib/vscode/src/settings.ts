import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

function read(name: string, scope?: vscode.Uri): unknown {
  return vscode.workspace.getConfiguration("ud", scope).get(name);
}

function text(name: string, scope?: vscode.Uri): string {
  const value = read(name, scope);
  return typeof value === "string" ? value.trim() : "";
}

export const settings = {
  aiEnabled: (): boolean => Boolean(read("ai.enabled")),
  backend: (): string => text("ai.backend") || "claude-code",
  actor: (): string => text("ai.lm.actor"),

  /** A bare name is looked up on PATH. A relative path starts at the folder. */
  command(root: string): string {
    const given = (text("path", vscode.Uri.file(root)) || "opencore")
      .replace(/^~(?=[\\/])/, homedir)
      .replace("${workspaceFolder}", () => root);
    return path.basename(given) === given ? given : path.resolve(root, given);
  },

  /** Show a setting where its value comes from. In a remote window, the user's own settings leave out a machine's. */
  async reveal(name: string, root: string): Promise<void> {
    const values = vscode.workspace.getConfiguration("ud", vscode.Uri.file(root)).inspect(name);
    const isInWorkspace = (values?.workspaceFolderValue ?? values?.workspaceValue) !== undefined;
    const place = isInWorkspace ? "Workspace" : vscode.env.remoteName ? "Remote" : "Global";
    await vscode.commands.executeCommand(`workbench.action.open${place}Settings`, { query: `@id:ud.${name}` });
  },

  onDidChange: (name: string, listener: () => void): vscode.Disposable =>
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(`ud.${name}`)) listener();
    }),
};
