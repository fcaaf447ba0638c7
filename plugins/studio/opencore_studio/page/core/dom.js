// Builds elements. Strings become text nodes, so nothing from a document or a model is ever markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} attributes
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const [key, item] of Object.entries(value)) element.style.setProperty(key, item);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

const TAKES_TEXT = "textarea, input:not([type=checkbox], [type=color], [type=range], [type=file])";

export const isField = (element) => Boolean(element?.closest?.("input, textarea, select"));

export const isTyping = (event) => Boolean(event.target?.closest?.(TAKES_TEXT));

/** Ctrl, or Command on Apple's systems. */
export const hasMod = (event) => event.ctrlKey || event.metaKey;

export const APPLE = /Mac|iP/.test(navigator.platform);

/** Whether the key would put its character into a field. */
export const isCharacter = (event) =>
  [...event.key].length === 1 && (event.getModifierState("AltGraph") || !(hasMod(event) || (event.altKey && !APPLE)));

export function blobOf(base64, type = "application/octet-stream") {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Blob([bytes], { type });
}

export const pngBlob = (base64) => blobOf(base64, "image/png");
