import * as vscode from "vscode";
import { Connection } from "./connection";
import { messageOf } from "./errors";
import { ModelRelay } from "./models";
import type { EngineEvent, Methods } from "./protocol";
import { settings } from "./settings";

const MOST_CRASHES = 3;
const CRASH_WINDOW_MS = 60_000;

/** OpenCore for one folder. It starts on first use, and again after a crash. */
export class Engine implements vscode.Disposable {
  private readonly events = new vscode.EventEmitter<EngineEvent>();
  private readonly starts = new vscode.EventEmitter<void>();
  private readonly stops = new vscode.EventEmitter<string>();
  readonly onEvent = this.events.event;
  readonly onDidStart = this.starts.event;
  readonly onDidStop = this.stops.event;

  private connection: Connection | undefined;
  private relay: ModelRelay | undefined;
  private crashes: number[] = [];

  constructor(
    readonly root: string,
    private readonly log: vscode.OutputChannel,
  ) {}

  async request<Method extends keyof Methods>(
    method: Method,
    params: Methods[Method][0],
    token?: vscode.CancellationToken,
  ): Promise<Methods[Method][1]> {
    const connection = this.start();
    await connection.ready;
    return connection.request(method, params, token);
  }

  /** For what matters only to the running process, and needs no answer. */
  tell<Method extends keyof Methods>(method: Method, params: Methods[Method][0]): void {
    this.connection?.request(method, params).catch((error: unknown) => {
      this.log.appendLine(`${method}: ${messageOf(error)}`);
    });
  }

  async python(): Promise<string> {
    return (await this.start().ready).python;
  }

  configure(): void {
    this.tell("configure", { chat: settings.aiEnabled(), backend: settings.backend() });
  }

  /** Let the running process ask VS Code's language models, and tell it which there are now. */
  offerModels(): void {
    if (this.relay) void this.relay.list();
    else if (this.connection)
      this.relay = new ModelRelay((message) => {
        this.tell("model", { message });
      });
  }

  restart(): void {
    this.crashes = [];
    this.stop("OpenCore is restarting.");
    this.start();
  }

  dispose(): void {
    this.stop("OpenCore has stopped.");
  }

  private start(): Connection {
    if (this.connection) return this.connection;
    const connection = new Connection(settings.command(this.root), this.root, this.log, (event) => {
      if (this.connection !== connection) return;
      if (event.event === "model") this.relay?.receive(event.message);
      else this.events.fire(event);
    });
    this.connection = connection;
    this.configure();
    void this.supervise(connection);
    return connection;
  }

  private stop(reason: string): void {
    this.relay?.dispose();
    this.connection?.close();
    this.connection = this.relay = undefined;
    this.stops.fire(reason);
  }

  private async supervise(connection: Connection): Promise<void> {
    let reason: string;
    let again = false;
    try {
      await connection.ready;
      if (this.connection === connection) this.starts.fire();
      reason = await connection.ended;
      again = true;
    } catch (error) {
      reason = messageOf(error);
    }
    if (this.connection !== connection) return; // It was stopped on purpose.
    this.log.appendLine(reason);
    this.stop(reason);
    this.crashes = [...this.crashes.filter((time) => Date.now() - time < CRASH_WINDOW_MS), Date.now()];
    if (again && this.crashes.length < MOST_CRASHES) this.start();
    else await this.complain(reason);
  }

  private async complain(reason: string): Promise<void> {
    const choice = await vscode.window.showErrorMessage(reason, "Try Again", "Open Setting", "Show Log");
    if (choice === "Try Again") this.restart();
    if (choice === "Open Setting") await settings.reveal("path", this.root);
    if (choice === "Show Log") this.log.show();
  }
}
