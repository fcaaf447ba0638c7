// Runs beside the page, in a world of its own that the page's scripts cannot reach.
const KEY = "data-opencore-key";
const SIDES = ["left", "top", "right", "bottom"];
const SPECIFIED = [
  ...["width", "height", "grid-template-columns", "padding-top", "padding-bottom"],
  ...SIDES,
  ...SIDES.map((side) => `margin-${side}`),
];
const SVG_STYLES = `fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-linecap stroke-linejoin
  stroke-dasharray stroke-dashoffset color font-family font-size font-weight text-anchor visibility`.split(/\s+/);
const SVG_OWN_STYLES = { opacity: "1", display: "inline", "stop-color": "rgb(0, 0, 0)", "stop-opacity": "1" };
const NO_TRANSFORM = { transform: "translate(0)", translate: "none", rotate: "none", scale: "none" };
const PROBE = "all: initial !important; position: fixed !important; visibility: hidden !important;";

let elements = [];
const nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

function* walk(root) {
  for (const element of root.querySelectorAll("*")) {
    yield element;
    if (element.shadowRoot) yield* walk(element.shadowRoot);
  }
}

function adopt(css, root = document) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  return sheet;
}

/** The style rules in force, in order, each with a selector that stands alone. */
function* styleRules(owner, outer = "") {
  let rules = [];
  try {
    rules = owner?.cssRules ?? [];
  } catch {} // Those of another origin cannot be read.
  for (const rule of rules) {
    if (rule.media?.length && !matchMedia(rule.media.mediaText).matches) continue;
    if (rule instanceof CSSKeyframesRule) continue;
    let selector = outer;
    if (rule instanceof CSSStyleRule) selector = outer ? rule.selectorText.replaceAll("&", `:is(${outer})`) : rule.selectorText;
    if (rule.style && selector) yield [selector, rule.style];
    yield* styleRules(rule.styleSheet ?? rule, selector);
  }
}

const allRules = () => [...document.styleSheets, ...document.adoptedStyleSheets].flatMap((sheet) => [...styleRules(sheet)]);
const allSelectors = () => allRules().map(([selector]) => selector).join(" ");

/** The padding and border of those sides, together. */
const inset = (style, ...sides) =>
  sides.reduce((sum, side) => sum + parseFloat(style[`padding${side}`]) + parseFloat(style[`border${side}Width`]), 0);

/** What must be known before the page is measured. */
function survey() {
  const all = [...walk(document)];
  for (const element of all) {
    if (element.hasAttribute("classname")) element.setAttribute("class", element.getAttribute("classname"));
    if (element.loading === "lazy") element.loading = "eager";
  }
  const styled = allSelectors().match(/(?<=\.)(?:\\.|[\w-])+/g) ?? [];
  return {
    count: all.length,
    classes: [...new Set(all.flatMap((element) => [...element.classList]))],
    styledClasses: [...new Set(styled)].map((name) => name.replaceAll("\\", "")),
    tailwindCss: [...document.querySelectorAll('style[type="text/tailwindcss"]')].map((each) => each.textContent).join("\n"),
    hasScripts: document.scripts.length > 0,
    hasCanvas: all.some((element) => element.localName === "canvas"),
  };
}

/** Before the page's own. */
function addStyleSheet(css) {
  document.head.prepend(Object.assign(document.createElement("style"), { textContent: css }));
}

/** After the page's own. */
function linkStyleSheet(href) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href, crossOrigin: "anonymous" });
  document.head.append(link);
  return new Promise((resolve) => (link.onload = link.onerror = () => resolve()));
}

/** Pages that follow a class or an attribute, and not the system, are switched too. */
function useDarkTheme() {
  const selectors = allSelectors();
  if (/\.dark(?![\w\\-])/.test(selectors)) document.documentElement.classList.add("dark");
  for (const [, name] of selectors.matchAll(/\[(data-[\w-]+)="dark"\]/g)) document.documentElement.setAttribute(name, "dark");
}

/** Lets content appear that waits to be scrolled to. */
async function scrollThrough() {
  for (let top = 0, step = 0; top < document.documentElement.scrollHeight - innerHeight && step < 30; step++) {
    scrollTo({ top: (top += innerHeight * 0.8), behavior: "instant" });
    await nextFrame();
  }
  scrollTo({ top: 0, left: 0, behavior: "instant" });
  await nextFrame();
}

/** [family, weight, is italic] of the fonts that the page asks for and the browser lacks. */
async function missingFonts(linked) {
  document.documentElement.getBoundingClientRect();
  await document.fonts.ready;
  const unquoted = (name) => name.trim().replace(/^["']|["']$/g, "");
  const declared = new Set([...document.fonts].filter((face) => face.status !== "error").map((face) => unquoted(face.family)));
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  const width = (family) => ((context.font = `50px ${family}`), context.measureText("mwil0 Q").width);
  const isInstalled = (family) => width(`${family}, monospace`) === width(`${family}, serif`);
  const used = new Set([...walk(document)].map((element) => {
    const style = getComputedStyle(element);
    return JSON.stringify([style.fontFamily, Number(style.fontWeight), style.fontStyle !== "normal"]);
  }));
  return [...used].map((each) => JSON.parse(each)).flatMap(([families, weight, italic]) =>
    families.split(",")
      .filter((family, index) => (index === 0 || linked.includes(unquoted(family))) && !declared.has(unquoted(family)) && !isInstalled(family))
      .map((family) => [unquoted(family), weight, italic]));
}

async function addFonts(fonts) {
  await Promise.allSettled(fonts.map(([family, weight, italic, url]) => {
    const face = new FontFace(family, `url(${url})`, { weight: String(weight), style: italic ? "italic" : "normal" });
    document.fonts.add(face);
    return face.load();
  }));
}

/** Ends animations, and waits for fonts and images. */
async function comeToRest() {
  adopt("*, ::before, ::after { transition: none !important; content-visibility: visible !important; caret-color: transparent !important }");
  document.activeElement?.blur();
  scrollTo({ top: 0, left: 0, behavior: "instant" });
  await Promise.allSettled([...document.images].map((image) => image.decode()));
  await document.fonts.ready;
  for (const animation of document.getAnimations()) {
    try {
      animation.finish();
    } catch {
      animation.cancel(); // It is endless.
    }
  }
}

/** From the element's own top left corner, or null where it has no transform. */
function transformOf(style) {
  if (Object.keys(NO_TRANSFORM).every((name) => style[name] === "none")) return null;
  const extra = (...sides) => (style.boxSizing === "border-box" ? 0 : inset(style, ...sides));
  const size = [parseFloat(style.width) + extra("Left", "Right"), parseFloat(style.height) + extra("Top", "Bottom")];
  if (size.some(Number.isNaN)) return null; // It is inline, and transforms do not apply.
  const [x, y] = style.transformOrigin.split(" ").map(parseFloat);
  const steps = [`translate(${x}px, ${y}px)`];
  if (style.translate !== "none") {
    const inPixels = (part, axis) => part.replace(/(-?[\d.]+)%/g, (_, share) => `${(share * size[axis]) / 100}px`);
    steps.push(`translate(${style.translate.match(/calc\([^)]*\)|\S+/g).slice(0, 2).map(inPixels)})`);
  }
  if (/^(z )?\S+deg$/.test(style.rotate)) steps.push(`rotate(${style.rotate.replace("z ", "")})`);
  if (style.scale !== "none") steps.push(`scale(${style.scale.split(" ").slice(0, 2)})`);
  if (style.transform !== "none") steps.push(style.transform);
  const { a, b, c, d, e, f } = new DOMMatrix(`${steps.join(" ")} translate(${-x}px, ${-y}px)`);
  return [a, b, c, d, e, f];
}

/** Markup that stands alone: with the page's styles, and whatever it refers to. */
function svgMarkup(svg) {
  const styled = (original, inherited) => {
    const copy = original.cloneNode(false), style = getComputedStyle(original);
    for (const name of ["class", "style", KEY]) copy.removeAttribute(name);
    for (const name of SVG_STYLES) {
      const value = style.getPropertyValue(name);
      if (copy.hasAttribute(name) || value !== inherited?.getPropertyValue(name)) copy.setAttribute(name, value.replace(/url\("(#[^"]*)"\)/, "url($1)"));
    }
    if (inherited) {
      for (const [name, usual] of Object.entries(SVG_OWN_STYLES)) {
        const value = style.getPropertyValue(name);
        if (value !== usual && (name !== "display" || value === "none")) copy.setAttribute(name, value);
      }
      if (style.transform !== "none" && style.transformBox === "view-box") {
        const [x, y] = style.transformOrigin.split(" ").map(parseFloat);
        copy.setAttribute("transform", `translate(${x} ${y}) ${style.transform} translate(${-x} ${-y})`);
      }
    }
    for (const child of original.childNodes) {
      if (child.localName === "symbol" || !(child instanceof Element)) copy.append(child.cloneNode(true));
      else if (!["style", "script"].includes(child.localName)) copy.append(styled(child, style));
    }
    return copy;
  };
  const copy = styled(svg, null), style = getComputedStyle(svg);
  const definitions = document.createElementNS(svg.namespaceURI, "defs");
  const ids = new Set([...copy.outerHTML.matchAll(/(?:href="|url\()#([^")]+)/g)].map((match) => match[1]));
  for (const id of ids) {
    const target = svg.getRootNode().getElementById(id);
    if (!target || svg.contains(target)) continue;
    definitions.append(target.cloneNode(true));
    for (const match of target.outerHTML.matchAll(/(?:href="|url\()#([^")]+)/g)) ids.add(match[1]);
  }
  if (definitions.firstChild) copy.prepend(definitions);
  const box = svg.getBoundingClientRect();
  copy.setAttribute("width", box.width - inset(style, "Left", "Right"));
  copy.setAttribute("height", box.height - inset(style, "Top", "Bottom"));
  copy.setAttribute("overflow", style.overflowX === "visible" ? "visible" : "hidden");
  copy.removeAttribute("transform");
  return new XMLSerializer().serializeToString(copy);
}

/** Other files keep their relative address. Links within the page, and scripts, are no links in a design. */
function linkOf(anchor) {
  const written = anchor.getAttribute("href").trim();
  if (!written || written.startsWith("#") || !/^(https?|mailto|tel):/.test(anchor.href)) return "";
  return anchor.origin === location.origin ? written : anchor.href;
}

function control(element) {
  const { type, checked, localName } = element;
  if (localName === "progress") return { type: "progress", share: Math.max(0, element.position) };
  if (localName === "meter" || type === "range") {
    const [low, high] = [Number(element.min || 0), Number(element.max || 100)];
    return { type: type ?? "meter", share: (element.value - low) / (high - low) || 0 };
  }
  let text = localName === "select" ? element.selectedOptions[0]?.label ?? "" : element.value;
  if (type === "password") text = "•".repeat(text.length);
  if (!element.hasAttribute("value")) text ||= { submit: "Submit", reset: "Reset", date: "mm/dd/yyyy", time: "--:-- --" }[type] ?? "";
  if (text || !element.placeholder) return { type, checked, text, isList: element.size > 1 && localName === "select" };
  const { color, opacity } = getComputedStyle(element, "::placeholder");
  return { type, text: element.placeholder, color, opacity: Number(opacity) };
}

/** By element, and then by pseudo-element: the declarations that match it and use or alias a custom property. */
function declarationsWithTokens() {
  const found = new Map();
  const note = (element, pseudo, pairs) => {
    if (!found.has(element)) found.set(element, {});
    (found.get(element)[pseudo] ??= []).push(...pairs);
  };
  const pairsOf = (style) => [...style.cssText.matchAll(/([\w-]+): ([^;]*var\([^;]*)/g)].map((match) => match.slice(1));
  for (const [selector, style] of allRules()) {
    const pairs = pairsOf(style);
    if (!pairs.length) continue;
    const pseudo = selector.match(/^[^,]*(::before|::after)$/)?.[1] ?? "";
    try {
      for (const element of document.querySelectorAll(selector.slice(0, selector.length - pseudo.length))) note(element, pseudo, pairs);
    } catch {} // A selector that only a style sheet may hold.
  }
  for (const element of elements) if (element.style?.length) note(element, "", pairsOf(element.style));
  return found;
}

/** Gives each element's [property, token, value, whether the root has that value], where the value is a colour, a length in pixels, or text. */
function tokenReader() {
  const declarations = declarationsWithTokens(), resolved = new Map();
  const probe = document.createElement("opencore-probe"), rootStyle = getComputedStyle(document.documentElement);
  const resolve = (text, scheme) => {
    if (resolved.has(text)) return resolved.get(text);
    const color = [text, `${text.includes("%") ? "hsl" : "rgb"}(${text})`].find((each) => CSS.supports("color", each));
    const property = color ? "color" : CSS.supports("letter-spacing", text) && !/%|\dem\b/.test(text) ? "letter-spacing" : "";
    let value = text;
    if (property) {
      probe.style.cssText = `${PROBE} color-scheme: ${scheme} !important; ${property}: ${color ?? text} !important`;
      document.documentElement.append(probe);
      value = getComputedStyle(probe).getPropertyValue(property);
      probe.remove();
    }
    resolved.set(text, value);
    return value;
  };
  // A component's own property, such as --button-color: var(--brand), stands for the token that it names.
  const shared = (element, name) => {
    const value = getComputedStyle(element).getPropertyValue(name);
    for (let owner = element, steps = 0; owner && steps < 200; steps++) {
      if (rootStyle.getPropertyValue(name) === value) break;
      const alias = declarations.get(owner)?.[""]?.findLast(([property]) => property === name)?.[1].match(/^var\((--[^,)\s]+)/)?.[1];
      if (alias && getComputedStyle(owner).getPropertyValue(alias) === value) name = alias;
      else owner = owner.parentElement;
    }
    return name;
  };
  return (element, pseudo, style) => (declarations.get(element)?.[pseudo] ?? [])
    .filter(([property]) => !property.startsWith("--"))
    .flatMap(([property, value]) => [...value.matchAll(/var\(\s*(--[^,)\s]+)\s*(?:,((?:[^()]|\([^()]*\))*)\))?/g)]
      .map(([, name, fallback]) => [name, style.getPropertyValue(name).trim(), fallback?.trim()])
      .filter(([name, own, fallback]) => (own || fallback) && !name.startsWith("--tw-"))
      .map(([name, own, fallback]) => [own ? shared(element, name) : name, own || fallback])
      .map(([name, text]) => [property, name, resolve(text, style.colorScheme), rootStyle.getPropertyValue(name).trim() === text]));
}

/** The lengths that a pseudo-element was given, which only show while it is not laid out. */
function specifiedOfPseudos(pseudos) {
  const sheet = adopt("::before, ::after { display: none !important }");
  for (const [details, style] of pseudos) details.specified = Object.fromEntries(SPECIFIED.map((name) => [name, style.getPropertyValue(name)]));
  sheet.replaceSync("");
}

/** In a table that has less room than its words could use, each cell has its least width and a share of the rest. */
function leastCellWidths() {
  const found = new Map();
  for (const table of elements.filter((each) => each.localName === "table" && each.offsetWidth).slice(0, 50)) {
    if (getComputedStyle(table).tableLayout === "fixed") continue;
    const [width, style] = [table.offsetWidth, table.style.cssText];
    const tryWidth = (value) => (table.style.cssText = `${style}; width: ${value} !important; min-width: 0 !important`);
    tryWidth("max-content");
    if (table.offsetWidth > width - 2) {
      tryWidth("min-content");
      for (const cell of [...table.rows].flatMap((row) => [...row.cells])) found.set(cell, cell.getBoundingClientRect().width);
    }
    table.style.cssText = style;
  }
  return found;
}

/** All that a DOM snapshot lacks, by each element's key. It leaves the page with no transforms. */
function describe(selector) {
  let root = document.documentElement;
  try {
    if (selector) root = [...document.querySelectorAll(selector)].find((each) => each.checkVisibility());
  } catch {
    return { error: "is not a CSS selector" };
  }
  if (!root) return { error: "matches nothing that shows" };
  elements = [...walk(document)].filter((element) => !element.ownerSVGElement);
  const tokensOf = tokenReader(), pseudos = [], resets = [];
  const described = elements.map((element, key) => {
    element.setAttribute(KEY, key);
    const style = getComputedStyle(element);
    if (style.display !== "contents" && !element.checkVisibility()) return {};
    const typed = element.computedStyleMap(), specified = SPECIFIED.map((name) => [name, String(typed.get(name))]);
    const details = {
      specified: Object.fromEntries(specified.filter(([, value]) => value !== "auto")),
      transform: transformOf(style),
      tokens: tokensOf(element, "", style),
    };
    for (const pseudo of ["::before", "::after"]) {
      const own = getComputedStyle(element, pseudo);
      if (own.content === "none" || own.content === "normal") continue;
      details[pseudo] = { transform: transformOf(own), tokens: tokensOf(element, pseudo, own) };
      pseudos.push([details[pseudo], own]);
      if (details[pseudo].transform) resets.push(`[${KEY}="${key}"]${pseudo}`);
    }
    if (element.localName === "img") details.image = element.currentSrc;
    if (element.matches("a[href]")) details.link = linkOf(element);
    if (element.matches("input, select, textarea, progress, meter")) details.control = control(element);
    return details;
  });
  specifiedOfPseudos(pseudos);
  // translate(0) still makes a containing block and a stacking context.
  const reset = Object.entries(NO_TRANSFORM).map(([name, value]) => `${name}: ${value} !important;`).join("");
  if (resets.length) adopt(`@layer { ${resets.join()} { ${reset} } }`);
  elements.forEach((element, key) => {
    if (described[key].transform) element.style.cssText += reset;
  });
  elements.forEach((element, key) => {
    if (element instanceof SVGSVGElement && described[key].specified) described[key].svg = svgMarkup(element);
  });
  const keys = new Map(elements.map((element, key) => [element, key]));
  for (const [cell, width] of leastCellWidths()) described[keys.get(cell)].leastWidth = width;
  return { root: elements.indexOf(root), described };
}

/** By key: the widths that are lengths. Those in `vw` give themselves away when the window changes. */
function fixedWidths() {
  const widths = elements.map((element, key) => [key, element.computedStyleMap().get("width")]);
  return Object.fromEntries(widths.filter(([, width]) => width?.unit === "px").map(([key, width]) => [key, width.value]));
}

/** Colours of other spaces, in sRGB. */
function inSrgb(colors) {
  const probe = document.documentElement.appendChild(document.createElement("opencore-probe"));
  const converted = colors.map((color) => {
    probe.style.cssText = `${PROBE} color: rgb(from ${color} r g b / alpha) !important`;
    return getComputedStyle(probe).color;
  });
  probe.remove();
  return converted;
}

/** Sets a sample of each font, for the browser to name, and gives each one's normal line height, ascent and space. */
function probeFonts(keys) {
  const context = document.createElementNS("http://www.w3.org/1999/xhtml", "canvas").getContext("2d");
  return keys.map(([families, weight, style, size, sample]) => {
    const probe = Object.assign(document.createElement("opencore-font"), { textContent: sample });
    probe.style.cssText = `${PROBE} font: ${style} ${weight} ${size} ${families} !important`;
    return document.documentElement.appendChild(probe);
  }).map((probe, index) => {
    const [families, weight, style, size] = keys[index];
    context.font = `${style} ${weight} ${size} ${families}`;
    const space = context.measureText(" ");
    return [probe.getBoundingClientRect().height, space.fontBoundingBoxAscent, space.width];
  });
}

let isolation;

/** Hides all but one element or pseudo-element, or all but its background. */
function isolate(key, pseudo, backgroundOnly, top) {
  const target = `[${KEY}="${key}"]`, own = target + pseudo;
  const shown = pseudo || backgroundOnly ? own : `${own}, ${own}::before, ${own}::after`;
  const inside = pseudo || backgroundOnly ? "" : `:not(${target} *)`;
  const bare = "color: transparent !important; border-color: transparent !important; text-shadow: none !important; border-radius: 0 !important; filter: none !important;";
  (isolation ??= adopt("")).replaceSync(`@layer {
    :where(*${inside}), :where(*${inside})::before, :where(*${inside})::after { visibility: hidden !important }
    :where(html, body):not(${backgroundOnly && !pseudo ? target : "none"}) { background: none !important }
    :has(${target}), ${target}, ${own} { opacity: 1 !important; mix-blend-mode: normal !important }
    :has(${target}) { filter: none !important }
    ${shown} { visibility: visible !important }
    ${pseudo || backgroundOnly ? "" : `${target} > * { visibility: inherit }`}
    ${own} { box-shadow: none !important; ${backgroundOnly ? bare : ""} }
  }`);
  scrollTo({ top, behavior: "instant" });
}
