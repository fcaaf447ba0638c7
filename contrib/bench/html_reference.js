// What a reader sees of a page: the boxes that paint something, and each run of words. It knows nothing of the import.
(() => {
  const context = document.createElement("canvas").getContext("2d");
  const isClear = (color) => /(, 0|\/ 0)\)$/.test(color);
  const sides = ["Top", "Right", "Bottom", "Left"];
  const OPAQUE = "svg, img, canvas, video, iframe, input, select, textarea, progress, meter";
  const paints = (element, style) => element.matches(OPAQUE) || style.boxShadow !== "none"
    || (style.backgroundClip !== "text" && (!isClear(style.backgroundColor) || style.backgroundImage !== "none"))
    || sides.some((side) => parseFloat(style[`border${side}Width`]) && !isClear(style[`border${side}Color`]));
  const isUnclipped = (element, rect) => {
    let [left, top, right, bottom] = [Math.max(0, rect.left), Math.max(0, rect.top), Math.min(innerWidth, rect.right), rect.bottom];
    for (let up = element; up && up !== document.body; up = up.parentElement) {
      const style = getComputedStyle(up), box = up.getBoundingClientRect();
      if (style.clip.startsWith("rect(0px, 0px")) return false;
      if (style.overflowX === "visible") continue;
      [left, top, right, bottom] = [Math.max(left, box.left), Math.max(top, box.top), Math.min(right, box.right), Math.min(bottom, box.bottom)];
      if (Math.max(box.width, box.height) <= 1) return false;
    }
    return right - left > 0.5 && bottom - top > 0.5;
  };
  const shows = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const measure = (node) => {
    if (node instanceof Element) {
      const { left, top, right, bottom } = node.getBoundingClientRect();
      return [left, top, right, bottom];
    }
    const range = document.createRange(), style = getComputedStyle(node.parentElement);
    range.setStart(node, node.data.search(/\S/));
    range.setEnd(node, node.data.trimEnd().length);
    const rects = [...range.getClientRects()].filter((each) => each.width);
    if (!rects.length) return null;
    context.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const font = context.measureText("x"), box = range.getBoundingClientRect();
    const scale = rects[0].height / (font.fontBoundingBoxAscent + font.fontBoundingBoxDescent); // That of a transform.
    const ascent = font.fontBoundingBoxAscent * scale;
    return [box.left, rects[0].top + ascent, box.right - (parseFloat(style.letterSpacing) || 0), rects.at(-1).top + ascent];
  };
  if (!globalThis.visibleNodes) {
    globalThis.visibleNodes = [...document.body.querySelectorAll("*"), document.body].flatMap((element) => {
      if (element.parentElement.closest(OPAQUE) || !shows(element)) return [];
      const style = getComputedStyle(element), words = [...element.childNodes].filter((each) => each instanceof Text && each.data.trim());
      const isBox = element !== document.body && paints(element, style) && element.getClientRects().length === 1;
      const range = document.createRange(), bounds = (text) => (range.selectNode(text), range.getBoundingClientRect());
      return [
        ...(isBox && isUnclipped(element, element.getBoundingClientRect()) ? [element] : []),
        ...(element.matches(OPAQUE) ? [] : words.filter((each) => measure(each) && isUnclipped(element, bounds(each)))),
      ];
    });
    // From now on the window may be resized, and no media query will intervene.
    const freeze = (owner) => {
      for (const rule of owner.cssRules ?? []) {
        if (rule.media?.length) rule.media.mediaText = matchMedia(rule.media.mediaText).matches ? "all" : "not all";
        freeze(rule.styleSheet ?? rule);
      }
    };
    for (const sheet of document.styleSheets) try { freeze(sheet); } catch {}
  }
  return visibleNodes.map((node) => ({
    text: node instanceof Text ? node.data : "",
    label: node instanceof Text ? node.data.trim().slice(0, 30) : `<${node.localName} ${(node.getAttribute("class") ?? "").slice(0, 50)}>`,
    edges: node.isConnected ? measure(node) : null,
  }));
})()
