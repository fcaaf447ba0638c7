import assert from "node:assert/strict";
import { once } from "node:events";
import * as fs from "node:fs";
import { request, type IncomingMessage } from "node:http";
import * as path from "node:path";
import { json } from "node:stream/consumers";
import { chromium, type Browser, type Frame, type Locator, type Page } from "playwright-core";
import type { Actions } from "../driver/extension";
import { startCodeServer, type CodeServer } from "./code-server";
import { EXTENSION, type Sandbox } from "./sandbox";
import { eventually, PATIENCE_MS } from "./waiting";

const RESULTS = path.join(EXTENSION, "build/results");
const LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";

/** VS Code in a browser: what a user sees of it, and what another extension can ask of it. */
export class Workbench {
  private constructor(
    readonly page: Page,
    private readonly sandbox: Sandbox,
    private readonly server: CodeServer,
    private readonly browser: Browser,
  ) {}

  static async start(sandbox: Sandbox): Promise<Workbench> {
    fs.rmSync(RESULTS, { recursive: true, force: true });
    fs.mkdirSync(RESULTS, { recursive: true });
    const folders = (process.env.PATH ?? "").split(path.delimiter);
    const executablePath = folders.map((folder) => path.join(folder, "chromium")).find(fs.existsSync);
    assert(executablePath, "There is no chromium on PATH.");
    const [server, browser] = await Promise.all([
      startCodeServer(sandbox, path.join(RESULTS, "code-server.log")),
      chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", LOOPBACK_ONLY] }),
    ]);
    const page = await (
      await browser.newContext({ viewport: { width: 1500, height: 900 }, locale: "en-US" })
    ).newPage();
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("console", (line) => {
      fs.appendFileSync(path.join(RESULTS, "browser.log"), `${line.type()}: ${line.text()}\n`);
    });
    const workbench = new Workbench(page, sandbox, server, browser);
    await page.goto(`${server.url}?folder=${sandbox.workspace}`);
    await eventually(() => workbench.do("tabs"));
    return workbench;
  }

  /** Have the driver do something in the extension host. */
  async do<Name extends keyof Actions>(
    name: Name,
    ...args: Parameters<Actions[Name]>
  ): Promise<Awaited<ReturnType<Actions[Name]>>> {
    const signal = AbortSignal.timeout(2 * PATIENCE_MS);
    const socketPath = this.sandbox.at("driver.sock");
    const sent = request({ socketPath, path: `/${name}`, method: "POST", agent: false, signal });
    const [response] = (await once(sent.end(JSON.stringify(args)), "response")) as [IncomingMessage];
    const reply = (await json(response)) as { result: Awaited<ReturnType<Actions[Name]>>; error?: string };
    if (reply.error !== undefined) throw new Error(reply.error);
    return reply.result;
  }

  get url(): string {
    return this.server.url;
  }

  get dialog(): Locator {
    return this.page.locator(".monaco-dialog-box");
  }

  notification(text: string): Locator {
    return this.page.locator(".notifications-toasts .notification-list-item", { hasText: text }).first();
  }

  /** The page in the design editor, or in the AI panel, of a file. */
  studio(show: "canvas" | "chat", file: string, scheme = "file"): Promise<Frame> {
    const name = file.split("/").map(encodeURIComponent).join("/");
    return this.webview(`html[data-show="${show}"][data-design^="${scheme}:"][data-design*="/${name}"] .studio`);
  }

  webview(holding: string): Promise<Frame> {
    return eventually(async () => {
      for (const frame of this.page.frames())
        if ((await frame.locator(holding).count()) && (await isActive(frame))) return frame;
      return assert.fail(`No webview holds ${holding}.`);
    });
  }

  async reload(): Promise<void> {
    const old = await this.do("host");
    this.do("command", "workbench.action.reloadWindow").catch(() => undefined); // It ends the driver, unanswered.
    await eventually(async () => {
      assert.notEqual(await this.do("host"), old);
    });
  }

  async screenshot(name: string): Promise<void> {
    await this.page.screenshot({ path: path.join(RESULTS, `${name.replace(/\W+/g, "-")}.png`) });
  }

  async stop(): Promise<void> {
    await Promise.all([this.browser.close(), this.server.stop()]);
    fs.cpSync(this.sandbox.at("data/logs"), path.join(RESULTS, "logs"), { recursive: true });
  }
}

/** VS Code loads a webview's page out of sight, and then shows it. */
async function isActive(frame: Frame): Promise<boolean> {
  return (await (await frame.frameElement()).getAttribute("id")) === "active-frame";
}
