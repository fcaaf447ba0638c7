/** The versions that Source Control names by `git:` addresses. */

import { execFile } from "node:child_process";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";

/** The part that we use of the API of VS Code's own Git extension. */
interface Git {
  git: { path: string };
  onDidOpenRepository: vscode.Event<unknown>;
  getRepository(uri: vscode.Uri): { rootUri: vscode.Uri; state: { onDidChange: vscode.Event<void> } } | null;
}

async function gitExtension(): Promise<Git | undefined> {
  const extension = vscode.extensions.getExtension<{ enabled: boolean; getAPI(version: 1): Git }>("vscode.git");
  const exported = await extension?.activate();
  return exported?.enabled ? exported.getAPI(1) : undefined;
}

function parsed(uri: vscode.Uri): { file: string; revision: string } {
  const { path: file, ref } = JSON.parse(uri.query) as { path: string; ref: string };
  // "~" is the index, and "~2" one of its stages in a merge.
  return { file, revision: /^~\d?$/.test(ref) ? `:${ref.slice(1) || "0"}` : ref };
}

/**
 * The bytes that a checkout would give, or nothing if that version has no such file. VS Code's own reading would give
 * a Git LFS pointer, or the text that `opencore git` sets up for diffs.
 */
export async function readFromGit(uri: vscode.Uri): Promise<Uint8Array> {
  const { file, revision } = parsed(uri);
  const git = await gitExtension();
  if (!git) throw new Error("Git is turned off, or not installed. Check the setting git.enabled.");
  const root = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file))?.uri.fsPath;
  const repository = git.getRepository(vscode.Uri.file(file))?.rootUri.fsPath ?? root ?? path.dirname(file);
  const name = `./${path.relative(repository, file).replaceAll(path.sep, "/")}`;
  const run = async (...args: string[]): Promise<Buffer> =>
    (await promisify(execFile)(git.git.path, args, { cwd: repository, encoding: "buffer", maxBuffer: Infinity }))
      .stdout;
  try {
    const blob = await run("rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}:${name}`);
    return await run("cat-file", "--filters", `--path=${name.slice(2)}`, blob.toString().trim());
  } catch (error) {
    if ((error as { code?: unknown }).code === 1) return new Uint8Array();
    throw error;
  }
}

/** Call `listener` when staging or a commit may have changed what the address names. */
export function watchGit(uri: vscode.Uri, listener: () => void): vscode.Disposable {
  const file = vscode.Uri.file(parsed(uri).file);
  let changes: vscode.Disposable | undefined;
  const opening = gitExtension().then((git) => {
    const follow = (): void => {
      changes ??= git?.getRepository(file)?.state.onDidChange(listener);
    };
    follow();
    return git?.onDidOpenRepository(follow);
  });
  return new vscode.Disposable(async () => {
    (await opening)?.dispose();
    changes?.dispose();
  });
}
