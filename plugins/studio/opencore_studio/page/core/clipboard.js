// Copy, cut and paste of layers, also to and from Figma, and files that are pasted or dropped.
import { isTyping } from "./dom.js";
import { readFiles } from "./files.js";
import { insertText } from "./type-ahead.js";

export const COMPONENT_TYPE = "application/x-opencore-component";

/** @param {App} app */
export function makeClipboard(app, canvas) {
  let copying = /** @type {Promise<{html: string, text: string} | undefined> | null} */ (null);
  /** The last copy, where the browser refused it. Whoever leaves the page may copy something else. */
  let kept;
  addEventListener("blur", () => (kept = undefined));

  /** The browser wants the item during the key press, so it gets a promise of the content. */
  function copy(andCut = false, isAhead = false) {
    if (!app.hasTarget && !app.turns.isBusy) return;
    const asked = new Promise((resolve) => {
      app.inTurn(async () => {
        if (isAhead && app.typeAhead.hasField) return resolve(copyWords(andCut));
        await app.intentions.selected();
        const ids = app.selectedIds;
        resolve(ids.length ? app.act("copy", { ids, cut: andCut }) : undefined);
        if (!andCut || !ids.length) return;
        // A paste that follows must not be aimed at the layers that are going.
        if (await asked.then(() => written)) await app.edit("remove", {}, ids);
      });
    });
    const part = (name, type) =>
      asked.then((copied) => (copied ? new Blob([copied[name]], { type }) : Promise.reject()));
    const write = async () => {
      const item = new ClipboardItem({
        "text/html": part("html", "text/html"),
        "text/plain": part("text", "text/plain"),
      });
      await navigator.clipboard.write([item]);
      kept = undefined;
    };
    const written = (copying = write()
      .catch(async () => {
        if ((kept = await asked))
          app.notify("The browser keeps the clipboard closed, so this copy stays in this page.");
      })
      .then(() => {
        if (copying === written) copying = null;
        return asked;
      }));
  }

  function copyWords(andCut) {
    const { value, selectionStart, selectionEnd } = /** @type {any} */ (document.activeElement);
    const text = value.slice(selectionStart, selectionEnd);
    if (text && andCut) document.execCommand("delete");
    return text ? { html: "", text } : undefined;
  }

  /** What is pasted ahead of a field's opening, `isAhead`, is words for that field. */
  function insert(content, at, isAhead = false) {
    app.inTurn(async () => {
      try {
        const { files = [], ...rest } = (await content) ?? {};
        if (isAhead && app.typeAhead.hasField && rest.text) return insertText(rest.text);
        const args = {
          ...rest,
          files: await readFiles(app, files, (rest.html?.length ?? 0) + (rest.text?.length ?? 0)),
          view: canvas.view(),
          at,
        };
        const { ids, after } = app.intentions.aim;
        app.edit("insert", args, !at && (after || ids?.length) ? undefined : [app.state.page.id]);
      } catch (error) {
        app.notify(error.message, "error");
      }
    });
  }

  const contentOf = (data) => ({
    html: data.getData("text/html"),
    text: data.getData("text/plain"),
    files: [...data.files],
  });
  const isAhead = (event) => event.target === app.typeAhead.input;
  const isOurs = (event) =>
    app.state && (!isTyping(event) || isAhead(event)) && !app.root.querySelector("dialog[open]");
  const hasCopy = (event) => isOurs(event) && !String(getSelection());
  for (const name of /** @type {const} */ (["copy", "cut"])) {
    document.addEventListener(name, (event) => {
      if (!hasCopy(event)) return;
      event.preventDefault();
      copy(name === "cut" && app.actions.cut.available(), isAhead(event));
    });
  }
  document.addEventListener("paste", (event) => {
    if (!isOurs(event)) return;
    event.preventDefault();
    insert(copying ?? kept ?? contentOf(event.clipboardData), undefined, isAhead(event));
  });

  canvas.element.addEventListener("dragover", (event) => event.preventDefault());
  canvas.element.addEventListener("drop", (event) => {
    event.preventDefault();
    const component = event.dataTransfer.getData(COMPONENT_TYPE);
    if (app.state) insert(component ? { component } : contentOf(event.dataTransfer), canvas.pointOf(event));
    canvas.focus();
  });
  // A file that misses the canvas must not replace the page.
  for (const name of ["dragover", "drop"])
    app.root.addEventListener(name, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());

  async function read() {
    const content = { html: "", text: "", files: /** @type {File[]} */ ([]) };
    for (const item of await navigator.clipboard.read()) {
      for (const type of item.types) {
        const blob = await item.getType(type);
        if (type.startsWith("image/")) content.files.push(new File([blob], "Image"));
        else if (type === "text/html") content.html = await blob.text();
        else if (type === "text/plain") content.text = await blob.text();
      }
    }
    return content;
  }

  return { copy: () => copy(), cut: () => copy(true), paste: (at) => insert(copying ?? kept ?? read(), at), insert };
}
