// Files on their way in and out. Messages are JSON, so they travel as base64.
import { blobOf, h } from "./dom.js";

export const PICTURES = "image/png,image/jpeg,image/gif,image/webp";
const KEPT_MS = 60_000;

/** @param {App} app */
export function download(app, { name, base64 }) {
  if (app.options.onDownload) return app.options.onDownload({ name, base64 });
  const href = URL.createObjectURL(blobOf(base64));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** @param {App} app */
export async function readFiles(app, files, otherBytes = 0) {
  const [size, most] = [files.reduce((sum, file) => sum + file.size, otherBytes), app.state.largestUpload];
  const megabytes = (bytes) => `${(bytes / 2 ** 20).toFixed(1)} MB`;
  if (size > most)
    throw new Error(
      `That is ${megabytes(size)}, and ${megabytes(most)} fit at once. Use less, or raise limits.request_bytes.`,
    );
  return Promise.all(files.map(async (file) => ({ name: file.name, base64: await base64Of(file) })));
}

export function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`“${file.name}” cannot be read. Choose a file, not a folder.`));
    reader.readAsDataURL(file);
  });
}

/** @returns {Promise<File[]>} */
export function chooseFiles(accept, multiple = false) {
  return new Promise((resolve) => {
    const input = h("input", { type: "file", accept, multiple, oncancel: () => resolve([]) });
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}
