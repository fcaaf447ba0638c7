import * as vscode from "vscode";
import { LineProcess, type Ending } from "./line-process";
import { PROTOCOL, type EngineEvent, type Methods, type Ready, type Reply } from "./protocol";

const START_SECONDS = 60;
const INSTALL =
  'Install it with pip install ".[all]" in a clone of OpenCore, then put opencore on PATH or set ud.path to it.';

/** One run of `opencore lm serve`. */
export class Connection {
  readonly ready: Promise<Ready>;
  /** Resolves with a sentence on how it ended. */
  readonly ended: Promise<string>;
  private readonly process: LineProcess;
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private lastId = 0;
  private ending: string | undefined;

  constructor(command: string, root: string, log: vscode.OutputChannel, onEvent: (event: EngineEvent) => void) {
    let greet: (ready: Ready) => void;
    const greeting = new Promise<Ready>((resolve) => (greet = resolve));
    this.process = new LineProcess(command, ["lm", "serve", "--root", root], root, log, (line) => {
      const message = line as Ready | EngineEvent | Reply;
      if (!("event" in message)) this.waiting.get(message.id)?.(message);
      else if (message.event === "ready") greet(message);
      else onEvent(message);
    });
    this.ended = this.process.ended.then((ending) => {
      const message = (this.ending = explained(command, ending));
      for (const [id, answer] of this.waiting) answer({ id, error: { type: "Stopped", message } });
      return message;
    });
    this.ready = this.handshake(command, greeting);
  }

  async request<Method extends keyof Methods>(
    method: Method,
    params: Methods[Method][0],
    token?: vscode.CancellationToken,
  ): Promise<Methods[Method][1]> {
    if (this.ending) throw new Error(this.ending);
    if (token?.isCancellationRequested) throw new vscode.CancellationError();
    const id = ++this.lastId;
    const cancelling = token?.onCancellationRequested(() => {
      this.process.send({ method: "cancel", params: { id } });
    });
    const reply = await new Promise<Reply>((resolve) => {
      this.waiting.set(id, resolve);
      this.process.send({ id, method, params });
    });
    this.waiting.delete(id);
    cancelling?.dispose();
    if (reply.error?.type === "Cancelled") throw new vscode.CancellationError();
    if (reply.error) throw new Error(reply.error.message);
    return reply.result as Methods[Method][1];
  }

  close(): void {
    this.process.finish();
  }

  private async handshake(command: string, greeting: Promise<Ready>): Promise<Ready> {
    const silence = new Promise<string>((resolve) => {
      const message = `${command} did not answer within ${START_SECONDS} seconds. ${INSTALL}`;
      setTimeout(resolve, START_SECONDS * 1000, message).unref();
    });
    const ready = await Promise.race([greeting, this.ended, silence]);
    if (typeof ready !== "string" && ready.protocol === PROTOCOL) return ready;
    this.process.kill();
    throw new Error(
      typeof ready === "string"
        ? ready
        : `This extension does not fit OpenCore ${ready.version}. Install the two from the same release.`,
    );
  }
}

function explained(command: string, { failure, status, stderr }: Ending): string {
  if (failure?.code === "ENOENT") return `Cannot find ${command}. ${INSTALL}`;
  if (failure) return `Cannot run ${command} (${failure.code ?? failure.message}). ${INSTALL}`;
  return `OpenCore stopped (${status}). ${stderr.split("\n").at(-1) ?? ""}`.trim();
}
