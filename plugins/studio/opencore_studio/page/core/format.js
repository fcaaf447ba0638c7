// Values as people read them.

export const rounded = (number) => String(Math.round(number * 100) / 100);

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** `DROP_SHADOW` and `get_node` become "Drop shadow" and "Get node". */
export function sentence(name) {
  const words = name.toLowerCase().replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function ago(time) {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });
}

export function toHex({ r, g, b }) {
  return [r, g, b]
    .map((channel) =>
      Math.round(channel * 255)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")
    .toUpperCase();
}

export function fromHex(hex) {
  const [r, g, b] = hex.match(/[\da-f]{2}/gi).map((digits) => parseInt(digits, 16) / 255);
  return { r, g, b };
}

/** `unit` is the only one that may follow the number. */
export function toNumber(text, unit = "px") {
  const [, digits, given] = text
    .trim()
    .replace("−", "-")
    .match(/^(.*?)\s*(px|%|°|)$/is);
  if (given && given.toLowerCase() !== unit) throw new Error(`“${text}” is in ${given}. Type a number in ${unit}.`);
  if (/^-?[1-9]\d{0,2},\d{3}$/.test(digits))
    throw new Error(`“${text}” can mean two numbers. Type it without the comma.`);
  if (!/^[-+]?(\d+[.,]?\d*|[.,]\d+)$/.test(digits)) throw new Error(`“${text}” is not a number. Type one such as 24.`);
  return Number(digits.replace(",", "."));
}
