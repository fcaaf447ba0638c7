/** The documents of the webviews. */

import * as vscode from "vscode";

export interface Place {
  webview: vscode.Webview;
  extension: vscode.Uri;
  design: vscode.Uri;
  show: "canvas" | "chat";
}

export function studioHtml(place: Place, assets: vscode.Uri): string {
  return html(
    place,
    `data-studio="${link(place, assets, "studio.js")}"`,
    `<link rel="stylesheet" href="${link(place, assets, "studio.css")}">
<link rel="stylesheet" href="${link(place, place.extension, "media/page.css")}">
<script type="module" src="${link(place, place.extension, "dist/page/main.js")}"></script>`,
  );
}

export function problemHtml(place: Place, problem: string): string {
  return html(
    place,
    "",
    `<link rel="stylesheet" href="${link(place, place.extension, "media/problem.css")}">
<script type="module" src="${link(place, place.extension, "dist/page/problem.js")}"></script>
<main><p role="alert">${escaped(problem)}</p><button>Try Again</button></main>`,
  );
}

function html({ webview, design, show }: Place, attributes: string, content: string): string {
  const policy = `default-src 'none'; script-src ${webview.cspSource}; style-src ${webview.cspSource}; img-src blob:`;
  return `<!doctype html>
<html lang="en" data-design="${escaped(design.toString())}" data-show="${show}" ${attributes}>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
${content}
</html>`;
}

function link({ webview }: Place, folder: vscode.Uri, name: string): string {
  return webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
}

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
