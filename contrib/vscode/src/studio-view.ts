import * as vscode from "vscode";
import { Design } from "./design";
import type { Source } from "./design-file";
import { messageOf } from "./errors";
import { play, saveDownload } from "./handoff";
import { problemHtml, studioHtml, type Place } from "./html";
import type { Batch, FromPage, ToPage } from "./messages";
import type { Opened } from "./protocol";
import type { UnsentMessages } from "./unsent";

let lastView = 0;

/** Shows the studio in a webview, and carries its messages to and from OpenCore. */
export class StudioView implements vscode.Disposable {
  private readonly place: Place;
  private readonly listening: vscode.Disposable;
  /** What the page was made for. Until there is one, the webview shows why not. */
  private opened: Opened | undefined;
  /** Its number in the running process. A page that reloads gets a new one. */
  private view: number | undefined;
  /** The message that saves what is being typed. A page gets no chance to send it when its tab closes. */
  private typing: unknown = null;
  /** Watches the source for as long as it fails to open. */
  private waiting: vscode.Disposable | undefined;
  private opening: Promise<void> = Promise.resolve();
  private loaded = false;
  private disposed = false;

  constructor(
    private readonly webview: vscode.Webview,
    private readonly source: Source,
    show: Place["show"],
    extension: vscode.Uri,
    private readonly unsent?: UnsentMessages,
  ) {
    this.place = { webview, extension, design: source.uri, show };
    this.listening = vscode.Disposable.from(
      webview.onDidReceiveMessage(({ design, messages }: Batch) => {
        if (design === source.uri.toString()) for (const message of messages) this.receive(message);
      }),
      source.engine.onEvent((event) => {
        if (event.event === "page" && event.view === this.view) this.post({ type: "studio", message: event.message });
      }),
      source.engine.onDidStart(() => {
        this.open();
      }),
      source.engine.onDidStop((reason) => {
        this.view = undefined;
        this.post({ type: "disconnected", reason });
      }),
    );
    this.open();
  }

  /** Open the design again, if that has failed. */
  retry(): void {
    if (this.waiting) this.open();
  }

  dispose(): void {
    this.disposed = true;
    this.listening.dispose();
    this.waiting?.dispose();
    this.disconnect();
  }

  private receive(message: FromPage): void {
    const { source } = this;
    switch (message.type) {
      case "loaded":
        this.loaded = true;
        void this.connect();
        break;
      case "retry":
        this.retry();
        break;
      case "used":
        source.engine.offerModels();
        break;
      case "studio":
        this.forward(message.message);
        break;
      case "typing":
        this.typing = message.message;
        break;
      case "history":
        if (source instanceof Design) report(source.travel(message.action, message.byKey));
        break;
      case "download":
        report(saveDownload(message.file, source.uri));
        break;
      case "play":
        play(message.file, source.uri);
        break;
      case "unsent": // The panel keeps these, also when they come late.
    }
  }

  private forward(message: unknown): void {
    if (this.view !== undefined) this.source.engine.tell("page", { view: this.view, message });
  }

  private open(): void {
    this.opening = this.opening.then(async () => {
      if (this.disposed || this.view !== undefined) return;
      await this.source.open().then(
        (opened) => this.show(opened),
        (error: unknown) => {
          this.fail(error);
        },
      );
    });
  }

  private async show(opened: Opened): Promise<void> {
    if (this.disposed) return;
    this.waiting?.dispose();
    this.waiting = undefined;
    const isShown = opened.assets === this.opened?.assets;
    this.opened = opened;
    if (isShown) {
      if (this.loaded) await this.connect();
      return;
    }
    const assets = vscode.Uri.file(opened.assets);
    this.loaded = false;
    this.webview.options = { enableScripts: true, localResourceRoots: [this.place.extension, assets] };
    this.webview.html = studioHtml(this.place, assets);
  }

  private fail(error: unknown): void {
    if (this.disposed) return;
    this.view = undefined;
    this.waiting ??= this.source.watch(() => {
      this.retry();
    });
    if (this.opened) {
      this.post({ type: "disconnected", reason: messageOf(error) });
      return;
    }
    this.webview.options = { enableScripts: true, localResourceRoots: [this.place.extension] };
    this.webview.html = problemHtml(this.place, messageOf(error));
  }

  private async connect(): Promise<void> {
    if (!this.opened) return;
    this.disconnect();
    const { engine, readOnly, uri } = this.source;
    const view = (this.view = ++lastView);
    try {
      await engine.request("connect", { view, file: this.opened.file, read_only: readOnly });
      if (this.view !== view) return;
      if (this.place.show === "chat") engine.offerModels();
      this.post({ type: "connected", unsent: this.unsent?.about(uri.toString()) });
    } catch (error) {
      if (this.view === view) this.fail(error);
    }
  }

  private disconnect(): void {
    if (this.typing) this.forward(this.typing);
    if (this.view !== undefined) this.source.engine.tell("disconnect", { view: this.view });
    [this.view, this.typing] = [undefined, null];
  }

  private post(message: ToPage): void {
    void this.webview.postMessage(message);
  }
}

function report(work: Promise<void>): void {
  work.catch((error: unknown) => vscode.window.showErrorMessage(messageOf(error)));
}
