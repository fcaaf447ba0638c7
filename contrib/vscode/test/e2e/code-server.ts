import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import * as path from "node:path";
import { EXTENSION, run, type Sandbox } from "./sandbox";
import { eventually } from "./waiting";

export const COPILOT = "GitHub.copilot-chat";

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.colorTheme": "Default Dark Modern",
  "security.workspace.trust.startupPrompt": "never",
  "chat.disableAIFeatures": false,
  "workbench.editor.useModal": "off",
  "workbench.reduceMotion": "on",
  "remote.autoForwardPorts": false,
  "git.enabled": false,
  // VS Code's own extensions go by these, whatever the command line says.
  "telemetry.telemetryLevel": "off",
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "typescript.disableAutomaticTypeAcquisition": true,
};

export interface CodeServer {
  url: string;
  stop(): Promise<void>;
}

/** Install the built `.vsix` and the driver in a code-server of their own, and start it. */
export async function startCodeServer(sandbox: Sandbox, log: string): Promise<CodeServer> {
  const prefix = process.env.CODE_SERVER_PREFIX;
  assert(prefix, "Run contrib/vscode/check, which installs code-server and names it in CODE_SERVER_PREFIX.");
  const node = path.join(prefix, "bin/node");
  const command = [path.join(prefix, "share/code-server/out/node/entry.js")];
  command.push("--user-data-dir", sandbox.at("data"), "--extensions-dir", sandbox.at("extensions"));
  // VSCODE_CLI keeps it from taking the environment of a login shell.
  const env = { ...sandbox.env, EXTENSIONS_GALLERY: "{}", VSCODE_CLI: "1", DRIVER_SOCKET: sandbox.at("driver.sock") };

  sandbox.write("data/User/settings.json", JSON.stringify(SETTINGS));
  addTestExtensions(sandbox);
  await run(node, [...command, "--install-extension", path.join(EXTENSION, "opencore.vsix")], { env });

  command.push("--bind-addr", "127.0.0.1:0", "--auth", "none");
  command.push("--disable-telemetry", "--disable-update-check", "--disable-proxy");
  const output = fs.openSync(log, "w");
  const server = spawn(node, command, { env, stdio: ["ignore", output, output], detached: true });
  const exited = once(server, "exit");
  const kill = (): void => {
    if (server.pid && server.exitCode === null && server.signalCode === null) process.kill(-server.pid, "SIGKILL");
  };
  process.on("exit", kill);
  const url = await eventually(() => {
    const printed = fs.readFileSync(log, "utf8");
    return /listening on (http:\S+)/.exec(printed)?.[1] ?? assert.fail(`code-server did not start:\n${printed}`);
  });
  return {
    url,
    async stop() {
      kill();
      await exited;
    },
  };
}

function addTestExtensions(sandbox: Sandbox): void {
  const driver = sandbox.at("extensions/opencore-test.driver-1.0.0");
  fs.cpSync(path.join(__dirname, "../driver"), driver, { recursive: true });
  fs.copyFileSync(path.join(EXTENSION, "test/driver/package.json"), path.join(driver, "package.json"));
  // An empty extension under Copilot Chat's id, which is all that ours can know of it.
  const [publisher, name] = COPILOT.split(".");
  const manifest = { publisher, name, version: "1.0.0", engines: { vscode: "^1.106.0" }, main: "empty.js" };
  sandbox.write("extensions/stand-in/package.json", JSON.stringify({ ...manifest, activationEvents: [] }));
  sandbox.write("extensions/stand-in/empty.js", "");
}
