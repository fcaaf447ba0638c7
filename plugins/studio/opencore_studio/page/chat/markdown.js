// The little Markdown that a chat needs, built as elements. HTML, links and images stay plain text.
import { h } from "../core/dom.js";

const ITEM = /^\s*(?:[-*+]|(\d+)[.)])\s+(.*)/;
const HEADING = /^#{1,6}\s+(.*)/;
const FENCE = /^\s*```/;
const DEEPEST_LIST = 8;
const SPANS = /(`[^`\n]+`|\*\*[^*\n]+\*\*|(?<![\w*])\*[^\s*][^*\n]*\*)/;

function inline(text) {
  return text.split(SPANS).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part.startsWith("`")) return h("code", {}, part.slice(1, -1));
    return part.startsWith("**") ? h("strong", {}, inline(part.slice(2, -2))) : h("em", {}, part.slice(1, -1));
  });
}

const indentOf = (line) => line.length - line.trimStart().length;
const dedented = (lines, width) => lines.map((line) => line.slice(Math.min(width, indentOf(line))));

/** The first line from `start` on that fails `belongs`. */
function endOf(lines, start, belongs) {
  while (start < lines.length && belongs(lines[start], start)) start++;
  return start;
}

// Each reader gives the block that starts at a line, and the line after it, or nothing.

function code(lines, at) {
  if (!FENCE.test(lines[at])) return null;
  const end = endOf(lines, at + 1, (line) => !FENCE.test(line));
  return [h("pre", {}, dedented(lines.slice(at + 1, end), indentOf(lines[at])).join("\n")), end + 1];
}

function heading(lines, at) {
  const found = lines[at].match(HEADING);
  return found && [h("h3", {}, inline(found[1])), at + 1];
}

/** An item holds the lines that are indented under it. */
function list(lines, at, depth) {
  const first = depth < DEEPEST_LIST && lines[at].match(ITEM);
  if (!first) return null;
  const element = h(first[1] ? "ol" : "ul", { start: first[1] });
  for (let item = first; item && !item[1] === !first[1]; item = lines[at]?.match(ITEM)) {
    const inside = indentOf(lines[at]) + 2;
    const end = endOf(lines, at + 1, (line) => !line.trim() || indentOf(line) >= inside);
    const rest = dedented(lines.slice(at + 1, end), lines[at].length - item[2].length);
    element.append(h("li", {}, blocks([item[2], ...rest], depth + 1)));
    at = end;
  }
  return [element, at];
}

function cells(line) {
  const inner = line.trim().replace(/^\||(?<!\\)\|$/g, "");
  return inner.split(/(?<!\\)\|/).map((cell) => cell.trim().replaceAll("\\|", "|"));
}

function startsTable(lines, at) {
  if (!lines[at].includes("|") || !lines[at + 1]?.includes("|")) return false;
  const rules = cells(lines[at + 1]);
  return rules.length === cells(lines[at]).length && rules.every((rule) => /^:?-+:?$/.test(rule));
}

function table(lines, at) {
  if (!startsTable(lines, at)) return null;
  const aligns = cells(lines[at + 1]).map((rule) => rule.endsWith(":") && (rule.startsWith(":") ? "center" : "right"));
  const cell = (tag, text, column) => h(tag, { style: { "text-align": aligns[column] || "left" } }, inline(text));
  const row = (tag, line) => h("tr", {}, ...cells(line).map((text, column) => cell(tag, text, column)));
  const end = endOf(lines, at + 2, (line) => line.includes("|"));
  const rows = lines.slice(at + 2, end).map((line) => row("td", line));
  const element = h("table", {}, h("thead", {}, row("th", lines[at])), h("tbody", {}, rows));
  return [h("div", { class: "table" }, element), end];
}

function paragraph(lines, at) {
  const goesOn = (line, index) =>
    line.trim() && ![FENCE, HEADING, ITEM].some((start) => start.test(line)) && !startsTable(lines, index);
  const end = endOf(lines, at + 1, goesOn);
  return [h("p", {}, inline(lines.slice(at, end).join("\n"))), end];
}

function blocks(lines, depth) {
  const found = [];
  for (let at = 0; (at = endOf(lines, at, (line) => !line.trim())) < lines.length;) {
    const [block, end] =
      code(lines, at) ?? heading(lines, at) ?? list(lines, at, depth) ?? table(lines, at) ?? paragraph(lines, at);
    found.push(block);
    at = end;
  }
  return found;
}

export function markdown(text) {
  const lines = text.split(/\r?\n/).map((line) => line.replace(/^\t+/, (tabs) => "    ".repeat(tabs.length)));
  return blocks(lines, 0);
}
