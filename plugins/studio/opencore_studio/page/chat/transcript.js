// The conversation so far: messages, a line for each tool call, and how each turn ended.
import { blobOf, fill, h } from "../core/dom.js";
import { counted, sentence } from "../core/format.js";
import { button } from "../widgets/buttons.js";
import { icon } from "../widgets/icons.js";
import { thumbnail } from "./attachments.js";
import { markdown } from "./markdown.js";

const NEAR_END = 48;

export function transcript(app, welcome) {
  const log = h("div", { class: "log", role: "log", "aria-label": "Conversation" });
  const working = h("p", { class: "working", hidden: true }, icon("spinner"), "Working…");
  const content = h("div", { class: "transcript-content" }, welcome, log, working);
  const element = h("div", { class: "transcript" }, content);
  const calls = new Map();
  let answer = null;
  let offer = null;
  let following = true;

  function add(entry) {
    answer = null;
    log.append(entry);
  }
  const remark = (name, text, kind = "") => add(h("p", { class: `remark ${kind}` }, icon(name), h("span", {}, text)));

  function interruption(kind, name, message, label) {
    offer = button(label, () => app.emit("resume"), "small");
    add(h("div", { class: `callout ${kind}` }, icon(name), h("div", {}, h("p", {}, message), offer)));
  }

  const handlers = {
    user({ text, pictures = [] }) {
      following = true;
      const shown = pictures.map(({ data, mime_type }) => thumbnail(blobOf(data, mime_type), "Attached picture"));
      add(h("p", { class: "said" }, shown.length && h("span", { class: "attached" }, shown), text));
    },
    start() {
      offer?.remove();
      answer = null;
    },
    text({ text }) {
      if (!answer) {
        add(h("div", { class: "answer" }));
        answer = { element: log.lastChild, text: "" };
      }
      fill(answer.element, markdown((answer.text += text)));
    },
    tool_call(event) {
      calls.set(event.id, toolLine(event));
      add(calls.get(event.id).element);
    },
    tool_result(event) {
      calls.get(event.id)?.end(event.ok ? "ok" : "failed", event.text);
      calls.delete(event.id);
    },
    notice: ({ message }) => remark("warning", message),
    limit: ({ message }) => interruption("paused", "pause", message, "Continue"),
    error: ({ message }) => interruption("failed", "warning", message, "Try again"),
    done({ reason, changed }) {
      for (const call of calls.values()) call.end("stopped", "");
      calls.clear();
      if (reason === "cancelled") remark("stop", "Cancelled. This turn changed nothing.");
      if (reason === "finished" && !changed) remark("minus", "This turn changed nothing.");
    },
    accepted({ step, part }) {
      const what = part ? `Accepted ${counted(part.length, "change")}` : "Accepted";
      remark("check", step ? `${what} as step ${step.number}.` : `${what}.`, "good");
    },
    rejected: ({ part }) => remark("close", part ? `Rejected ${counted(part.length, "change")}.` : "Rejected."),
  };

  function refresh() {
    const { running, resumable } = app.conversation;
    welcome.hidden = log.childElementCount > 0;
    working.hidden = !running || calls.size > 0;
    if (offer) offer.hidden = !resumable;
  }
  app.on("chat", ({ event }) => {
    handlers[event.type]?.(event);
    refresh();
  });
  app.on("transcript", ({ events }) => {
    fill(log);
    calls.clear();
    for (const event of events) handlers[event.type]?.(event);
    refresh();
  });

  // It keeps to the end as text streams in, unless the user has scrolled back to read.
  let lastTop = 0;
  element.addEventListener("scroll", () => {
    const atEnd = element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_END;
    following = atEnd || (following && element.scrollTop >= lastTop);
    lastTop = element.scrollTop;
  });
  log.addEventListener(
    "click",
    (event) => /** @type {Element} */ (event.target).closest("summary") && (following = false),
  );
  const observer = new ResizeObserver(() => following && welcome.hidden && (element.scrollTop = element.scrollHeight));
  for (const each of [element, content]) observer.observe(each);
  return element;
}

function toolLine({ name, summary, arguments: given }) {
  const mark = h("span", { class: "mark" }, icon("spinner"));
  const rootName = String(given.jsx).match(/^\s*<\w+[^>]*?\sname="([^"]+)"/)?.[1];
  const detail = rootName ?? (/^[[{]/.test(summary) ? "" : summary); // JSON is left for the opened line.
  const line = h(
    "summary",
    {},
    mark,
    h("span", { class: "tool" }, sentence(name)),
    h("span", { class: "detail truncate" }, detail),
  );
  const shown = Object.entries(given).map(
    ([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
  );
  const element = h(
    "details",
    { class: "call", "data-outcome": "running" },
    line,
    shown.length && h("pre", {}, shown.join("\n")),
  );
  return {
    element,
    end(outcome, text) {
      element.dataset.outcome = outcome;
      fill(mark, icon({ ok: "check", failed: "warning", stopped: "minus" }[outcome]));
      if (outcome === "failed" && line.lastChild) line.lastChild.textContent = text;
      if (text) element.append(h("pre", {}, text));
    },
  };
}
