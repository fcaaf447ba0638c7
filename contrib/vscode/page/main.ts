/** Runs in a webview: mounts the studio, and joins it to the extension. docs/studio.md has its side. */

import type { Download, ToPage, Unsent } from "../src/messages";
import { post } from "./host.js";

type Theme = "light" | "dark";

interface Page {
  receive(message: unknown): void;
  commit(): Promise<void>;
  setTheme(theme: Theme): void;
  disconnected(reason: string): void;
  connected(): void;
}

interface Options {
  send(message: unknown): void;
  onTyping(message: unknown): void;
  onHistory(action: "undo" | "redo"): void;
  onDownload(file: Download): void;
  onPlay(file: Download & { flow: string }): void;
  onUnsent(unsent: Unsent): void;
  unsent: Unsent | undefined;
  show: string;
  theme: Theme;
}

const { studio = "", show = "" } = document.documentElement.dataset;
const { mount } = (await import(studio)) as { mount: (element: HTMLElement, options: Options) => Page };
const container = document.body.appendChild(document.createElement("div"));
let page: Page | undefined;

function theme(): Theme {
  return document.body.dataset.vscodeThemeKind?.endsWith("light") ? "light" : "dark";
}

function start(unsent: Unsent | undefined): Page {
  container.replaceChildren();
  return mount(container, {
    send: (message) => {
      post({ type: "studio", message });
    },
    onTyping: (message) => {
      post({ type: "typing", message });
    },
    onHistory: (action) => {
      post({ type: "history", action, byKey: false });
    },
    onDownload: (file) => {
      post({ type: "download", file });
    },
    onPlay: (file) => {
      post({ type: "play", file });
    },
    onUnsent: (unsent) => {
      post({ type: "unsent", unsent });
    },
    unsent,
    show,
    theme: theme(),
  });
}

addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  switch (data.type) {
    case "studio":
      page?.receive(data.message);
      break;
    case "connected":
      if (page) page.connected();
      else page = start(data.unsent);
      break;
    case "disconnected":
      if (page) page.disconnected(data.reason);
      else container.textContent = data.reason;
  }
});

/** In a field of the Design panel that holds nothing new, there is no typing to undo. */
function isTyping(target: EventTarget | null): boolean {
  if (!(target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)) return false;
  if (["checkbox", "range", "color"].includes(target.type)) return false;
  return !target.closest(".field") || target.value !== target.defaultValue;
}

// Left to itself, VS Code would undo the design from inside a text field, and ahead of an edit that is still saving.
document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !/^[zy]$/i.test(event.key)) return;
  if (isTyping(event.target)) event.stopPropagation();
  else if (page && show === "canvas") {
    event.stopPropagation();
    event.preventDefault();
    const action = event.shiftKey || /y/i.test(event.key) ? "redo" : "undo";
    void page.commit().then(() => {
      post({ type: "history", action, byKey: true });
    });
  }
});

// VS Code would select all once more, a moment later, and so what has been typed since.
document.addEventListener("keydown", (event) => {
  const isField = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
  const isSelectAll = (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey && event.key === "a";
  if (isField && isSelectAll) event.stopPropagation();
});

if (show === "chat") {
  const use = (event: Event): void => {
    if (!(event instanceof KeyboardEvent) || event.key === "Enter") post({ type: "used" });
  };
  for (const name of ["focus", "pointerdown", "keydown"]) addEventListener(name, use, true);
}

new MutationObserver(() => page?.setTheme(theme())).observe(document.body, {
  attributeFilter: ["data-vscode-theme-kind"],
});

post({ type: "loaded" });
