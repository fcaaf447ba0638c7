// The pictures that go with the next message: chosen, pasted or dropped.
import { blobOf, fill, h } from "../core/dom.js";
import { base64Of, PICTURES } from "../core/files.js";
import { iconButton } from "../widgets/buttons.js";

export function thumbnail(blob, alt) {
  const src = URL.createObjectURL(blob);
  return h("img", { src, alt, onload: () => URL.revokeObjectURL(src) });
}

/** Each is `{name, type, base64}`: a copy, since its file may change or go before the message is sent. */
export function attachments(app, onChange) {
  const list = h("div", { class: "attached", hidden: true });
  const chooser = h("input", { type: "file", accept: PICTURES, multiple: true, hidden: true });
  let pictures = [];

  function show(kept) {
    pictures = kept;
    list.hidden = !pictures.length;
    fill(list, pictures.map(item));
  }

  function item(picture) {
    const { name, type, base64 } = picture;
    const remove = iconButton("close", `Remove ${name}`, () => drop([picture]));
    return h("span", {}, thumbnail(blobOf(base64, type), name), remove);
  }

  function change(kept) {
    show(kept);
    onChange(kept);
  }
  const drop = (gone) => change(pictures.filter((picture) => !gone.includes(picture)));

  async function add(files) {
    await app.ready;
    for (const file of files) {
      const { name, type } = file;
      const size = pictures.reduce((sum, { base64 }) => sum + (base64.length * 3) / 4, file.size);
      if (!PICTURES.split(",").includes(type)) app.notify(`${name} is no PNG, JPEG, GIF or WebP picture.`, "error");
      else if (size > app.state.largestUpload) app.notify(`${name} is too large. Save it smaller.`, "error");
      else {
        const base64 = await app.report(base64Of(file));
        if (base64 !== undefined) change([...pictures, { name, type, base64 }]);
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
    pictures: () => pictures,
    drop,
    restore: show,
    takeFrom(element) {
      element.addEventListener("paste", (event) => take(event, event.clipboardData));
      element.addEventListener("drop", (event) => take(event, event.dataTransfer));
    },
  };
}
