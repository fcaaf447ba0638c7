// The pictures that go with the next message: chosen, pasted or dropped.
import { blobOf, fill, h } from "../core/dom.js";
import { base64Of, PICTURES } from "../core/files.js";
import { iconButton } from "../widgets/buttons.js";

export function thumbnail(blob, alt) {
  const src = URL.createObjectURL(blob);
  return h("img", { src, alt, onload: () => URL.revokeObjectURL(src) });
}

/** `onChange` gets the pictures in the form that `restore` takes. */
export function attachments(app, onChange) {
  const list = h("div", { class: "attached", hidden: true });
  const chooser = h("input", { type: "file", accept: PICTURES, multiple: true, hidden: true });
  let files = [];

  function show(kept) {
    files = kept;
    list.hidden = !files.length;
    const remove = (file) => iconButton("close", `Remove ${file.name}`, () => drop([file]));
    fill(
      list,
      files.map((file) => h("span", {}, thumbnail(file, file.name), remove(file))),
    );
  }

  async function change(kept) {
    show(kept);
    const stored = async (file) => ({ name: file.name, type: file.type, base64: await base64Of(file) });
    const pictures = await Promise.all(kept.map(stored));
    if (kept === files) onChange(pictures);
  }
  const drop = (gone) => change(files.filter((file) => !gone.includes(file)));

  async function add(given) {
    await app.ready;
    for (const file of given) {
      const size = files.reduce((sum, each) => sum + each.size, file.size);
      if (!PICTURES.split(",").includes(file.type))
        app.notify(`${file.name} is no PNG, JPEG, GIF or WebP picture.`, "error");
      else if (size > app.state.largestUpload) app.notify(`${file.name} is too large. Save it smaller.`, "error");
      else {
        // A copy, since the file may change or go before the message is sent.
        const content = await app.report(file.arrayBuffer());
        if (content) change([...files, new File([content], file.name, { type: file.type })]);
      }
    }
  }

  function take(event, data) {
    if (!data?.files.length) return;
    event.preventDefault();
    add([...data.files]);
  }

  chooser.addEventListener("change", () => add([...(chooser.files ?? [])]).then(() => (chooser.value = "")));
  return {
    list,
    controls: [iconButton("image", "Attach a picture", () => chooser.click()), chooser],
    files: () => files,
    drop,
    restore: (pictures) => show(pictures.map(({ name, type, base64 }) => new File([blobOf(base64)], name, { type }))),
    takeFrom(element) {
      element.addEventListener("paste", (event) => take(event, event.clipboardData));
      element.addEventListener("drop", (event) => take(event, event.dataTransfer));
    },
  };
}
