import type { Batch, FromPage } from "../src/messages";

declare function acquireVsCodeApi(): { postMessage(batch: Batch): void };

const host = acquireVsCodeApi();
const { design = "" } = document.documentElement.dataset;
const waiting: FromPage[] = [];

/** What is posted together arrives together or not at all, even if the page is closing. */
export function post(message: FromPage): void {
  if (waiting.push(message) > 1) return;
  queueMicrotask(() => {
    host.postMessage({ design, messages: waiting.splice(0) });
  });
}
