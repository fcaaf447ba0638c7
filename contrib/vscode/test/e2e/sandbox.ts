import { execFile } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";

export const EXTENSION = path.resolve(__dirname, "../../..");
export const PROJECT = path.resolve(EXTENSION, "../..");
const OPENCORE = path.join(PROJECT, ".venv/bin/opencore");

export const run = promisify(execFile);

export interface Step {
  actor: string;
  description: string;
  undone: boolean;
}

/** A temporary home, with a workspace. Nothing of the user's is in its environment: no key, setting or agent. */
export class Sandbox {
  readonly home = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), "opencore-vscode-")));
  readonly workspace = this.at("project");
  readonly env = {
    HOME: this.home,
    PATH: `${this.at("bin")}:/usr/bin:/bin`,
    XDG_STATE_HOME: this.at("state"),
    TMPDIR: this.at("tmp"),
  };

  constructor() {
    fs.mkdirSync(this.workspace);
    fs.mkdirSync(this.env.TMPDIR);
    this.launcher("bin/opencore", "");
    // The example policy, installed for this launcher alone. Its default plan only reads.
    this.launcher("free-plan/opencore", `PYTHONPATH='${this.at("free-plan")}'`);
    const policy = path.join(PROJECT, "contrib/examples/licence_policy/licence_policy.py");
    fs.copyFileSync(policy, this.at("free-plan/licence_policy.py"));
    this.write("free-plan/policy-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: policy\nVersion: 1\n");
    this.write("free-plan/policy-1.dist-info/entry_points.txt", "[opencore]\nlicence_policy = licence_policy\n");
  }

  at(name: string): string {
    return path.join(this.home, name);
  }

  file(name: string): string {
    return path.join(this.workspace, name);
  }

  write(name: string, text: string): void {
    fs.mkdirSync(path.dirname(this.at(name)), { recursive: true });
    fs.writeFileSync(this.at(name), text);
  }

  /** The processes that the extension has started, oldest first. */
  started(): number[] {
    return fs.existsSync(this.at("pids"))
      ? fs.readFileSync(this.at("pids"), "utf8").trim().split("\n").map(Number)
      : [];
  }

  async opencore(...args: string[]): Promise<string> {
    const env = { ...this.env, OPENCORE_LIMITS_LOCK_SECONDS: "1" };
    return (await run(OPENCORE, args, { cwd: this.workspace, env })).stdout;
  }

  async history(file: string): Promise<Step[]> {
    const steps = JSON.parse(await this.opencore("history", file, "--json")) as Step[];
    return steps.map(({ actor, description, undone }) => ({ actor, description, undone }));
  }

  remove(): void {
    fs.rmSync(this.home, { recursive: true, maxRetries: 10 });
  }

  /** With nothing on its PATH, OpenCore cannot find a real Claude Code. */
  launcher(name: string, variables: string): void {
    const launch = `PATH='${this.at("nothing")}' ${variables} exec '${OPENCORE}' "$@"`;
    this.write(name, `#!/bin/sh\necho $$ >> '${this.at("pids")}'\n${launch}\n`);
    fs.chmodSync(this.at(name), 0o755);
  }
}
