// Line icons on a 16 × 16 grid.

const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const box = (x, y, width, height) =>
  `M${x + 1} ${y}h${width - 2}q1 0 1 1v${height - 2}q0 1-1 1h${2 - width}q-1 0-1-1v${2 - height}q0-1 1-1z`;
const diamond = (x, y, r) => `M${x} ${y - r}l${r} ${r}l${-r} ${r}l${-r} ${-r}z`;
const EYE = "M1.5 8Q4 3.8 8 3.8T14.5 8Q12 12.2 8 12.2T1.5 8z";

const PATHS = {
  frame: "M5.5 2.5v11M10.5 2.5v11M2.5 5.5h11M2.5 10.5h11",
  row: box(3, 3, 4, 10) + box(9, 3, 4, 7),
  column: box(3, 3, 10, 4) + box(3, 9, 7, 4),
  grid: box(3, 3, 4, 4) + box(9, 3, 4, 4) + box(3, 9, 4, 4) + box(9, 9, 4, 4),
  group: "M3 5V3h2M7 3h2M11 3h2v2M13 7v2M13 11v2h-2M9 13H7M5 13H3v-2M3 9V7",
  section: box(2.5, 3, 11, 10) + "M2.5 6.5H8V3",
  component: diamond(8, 4, 2.2) + diamond(8, 12, 2.2) + diamond(4, 8, 2.2) + diamond(12, 8, 2.2),
  instance: diamond(8, 8, 5.5),
  text: "M3.5 5V3.5h9V5M8 3.5v9M6 12.5h4",
  rectangle: box(3, 3, 10, 10),
  ellipse: circle(8, 8, 5.2),
  line: "M3 13L13 3",
  polygon: "M8 3l5.5 9.5h-11z",
  star: "M8 2.5l1.7 3.7 4 .4-3 2.7.8 4L8 11.3l-3.5 2 .8-4-3-2.7 4-.4z",
  vector: "M4.5 12C10 12 6 4 11.5 4" + circle(3.2, 12, 1.3) + circle(12.8, 4, 1.3),
  boolean: "M3 3h7v3h3v7H6v-3H3z",
  image: box(2.5, 3, 11, 10) + "M2.5 11l3.5-3.5 5.5 5.5" + circle(10.5, 6, 0.7),
  page: "M4 2.5h5l3 3v8H4zM9 2.5v3h3",
  eye: EYE + circle(8, 8, 1.7),
  hidden: "M2 6.5Q4.5 10 8 10t6-3.5M8 10v2.3M4.6 9l-1.4 1.8M11.4 9l1.4 1.8",
  locked: box(4, 7.5, 8, 5.5) + "M5.7 7.5V5.3a2.3 2.3 0 0 1 4.6 0v2.2",
  unlocked: box(3, 7.5, 8, 5.5) + "M9 7.5V5a2.2 2.2 0 0 1 4.4 0v.5",
  right: "M6.5 4.5L10 8l-3.5 3.5",
  down: "M4.5 6.5L8 10l3.5-3.5",
  undo: "M5.5 3.5l-3 3 3 3M2.5 6.5H10a3.25 3.25 0 0 1 0 6.5H7",
  redo: "M10.5 3.5l3 3-3 3M13.5 6.5H6A3.25 3.25 0 0 0 6 13h3",
  plus: "M8 3.5v9M3.5 8h9",
  minus: "M3.5 8h9",
  close: "M4 4l8 8M12 4l-8 8",
  check: "M3.5 8.5l3 3 6-7",
  search: circle(7, 7, 4) + "M10 10l3.2 3.2",
  send: "M8 13V3.5M4 7.3l4-4 4 4",
  stop: box(4.5, 4.5, 7, 7),
  spinner: "M13 8a5 5 0 1 1-5-5",
  warning: "M8 2.5l6 10.5H2zM8 6.7v2.8M8 11.2v.1",
  pause: "M6 4v8M10 4v8",
  spark: "M7 3.5Q7.7 8.3 12 9Q7.7 9.7 7 14Q6.3 9.7 2 9Q6.3 8.3 7 3.5zM12.5 2v3M11 3.5h3",
  pencil: "M3 13l.6-3L10.8 2.8l2.4 2.4L6 12.4z",
  sun:
    circle(8, 8, 2.6) +
    "M8 1.7v1.2M8 13.1v1.2M1.7 8h1.2M13.1 8h1.2M3.5 3.5l.9.9M11.6 11.6l.9.9M3.5 12.5l.9-.9M11.6 4.4l.9-.9",
  moon: "M13.2 9.6A5.5 5.5 0 1 1 6.4 2.8a4.9 4.9 0 0 0 6.8 6.8z",
  keyboard: box(1.5, 4, 13, 8) + "M4.2 6.7h.1M6.7 6.7h.1M9.2 6.7h.1M11.7 6.7h.1M5.5 9.5h5",
  leftPanel: box(2, 3, 12, 10) + "M6 3v10",
  rightPanel: box(2, 3, 12, 10) + "M10 3v10",
  logo: "M12.6 6.1A5 5 0 1 1 9.9 3.4" + circle(8, 8, 0.9),
  angle: "M3.5 3.5v9h9M3.5 8A4.5 4.5 0 0 1 8 12.5",
  opacity: circle(8, 8, 5) + "M8 3v10M8 6h4.5M8 10h4.5",
  gap: "M3 3.5h1.5v9H3M13 3.5h-1.5v9H13M8 6v4",
  weight: "M3 4h10M3 7.3h10M3 7.9h10M3 11h10M3 11.7h10M3 12.3h10",
  fontSize: "M6.5 4h7M10 4v8.5M2.5 8h4M4.5 8v4.5",
  lineHeight: "M3 2.5h10M3 13.5h10M5.7 11L8 5l2.3 6M6.5 9.2h3",
  letterSpacing: "M2.5 3v10M13.5 3v10M5.7 11L8 5l2.3 6M6.5 9.2h3",
  alignLeft: "M3 4.5h10M3 8h6M3 11.5h8",
  alignCenter: "M3 4.5h10M5 8h6M4 11.5h8",
  alignRight: "M3 4.5h10M7 8h6M5 11.5h8",
  justify: "M3 4.5h10M3 8h10M3 11.5h10",
  move: "M3.5 2.8l9.3 4-4.1 1.7-1.8 4.2z",
  hand: "M5.5 8.5V4a1 1 0 0 1 2 0v3.5V3a1 1 0 0 1 2 0v4.5V4a1 1 0 0 1 2 0v3.5V6a1 1 0 0 1 2 0v3.5q0 4.5-4.3 4.5-2.7 0-4-2.3L3.2 8.8a1 1 0 0 1 1.6-1.1z",
  note: "M3.5 3h9q1 0 1 1v6q0 1-1 1H8l-3 2.5V11H3.5q-1 0-1-1V4q0-1 1-1z",
  play: "M5 3l8 5-8 5z",
  copy: box(5.5, 5.5, 8, 8) + "M3.5 10.5q-1 0-1-1v-6q0-1 1-1h6q1 0 1 1",
  styles: circle(5, 5, 1.4) + circle(11, 5, 1.4) + circle(5, 11, 1.4) + circle(11, 11, 1.4),
  gradient: box(3, 3, 10, 10) + "M3.5 12.5l9-9M7.5 13L13 7.5M11 13l2-2",
  dropper: "M3 13l.5-2.5 5.5-5.5 2 2-5.5 5.5zM8 4l4 4M9.5 4.5L11 3a1.4 1.4 0 0 1 2 2l-1.5 1.5",
  detach: "M6.5 4L8 2.5 13.5 8 12 9.5M4 6.5L2.5 8 8 13.5 9.5 12M3 3l10 10",
  dashes: "M2.5 8h2.5M6.8 8h2.4M11 8h2.5",
  underline: "M5 3v4a3 3 0 0 0 6 0V3M4 13h8",
  strike: "M3 8h10M10.8 5Q10.3 3.3 8 3.3T5.3 5.3Q5.3 6.4 6.5 7M5.2 11q.5 1.7 2.8 1.7t2.7-2",
  textTop: "M3 3h10M8 13V6M5.5 8.2L8 5.7l2.5 2.5",
  textMiddle: "M3 8h10M8 2v3.7M6.3 4L8 5.7 9.7 4M8 14v-3.7M6.3 12L8 10.3 9.7 12",
  textBottom: "M3 13h10M8 3v7M5.5 7.8L8 10.3l2.5-2.5",
  gapDown: "M3.5 3v1.5h9V3M3.5 13v-1.5h9V13M6 8h4",
  topLeft: "M3.5 12.5V8A4.5 4.5 0 0 1 8 3.5h4.5",
  topRight: "M12.5 12.5V8A4.5 4.5 0 0 0 8 3.5H3.5",
  bottomLeft: "M3.5 3.5V8A4.5 4.5 0 0 0 8 12.5h4.5",
  bottomRight: "M12.5 3.5V8A4.5 4.5 0 0 1 8 12.5H3.5",
  padLeft: "M3 3v10" + box(6.5, 5.5, 5, 5),
  padRight: "M13 3v10" + box(4.5, 5.5, 5, 5),
  padTop: "M3 3h10" + box(5.5, 6.5, 5, 5),
  padBottom: "M3 13h10" + box(5.5, 4.5, 5, 5),
  toLeft: "M2.5 2.5v11M5 6h8.5M5 10h5",
  toCentre: "M8 2.5v11M3.5 6h9M5.5 10h5",
  toRight: "M13.5 2.5v11M11 6H2.5M11 10H6",
  toTop: "M2.5 2.5h11M6 5v8.5M10 5v5",
  toMiddle: "M2.5 8h11M6 3.5v9M10 5.5v5",
  toBottom: "M2.5 13.5h11M6 11V2.5M10 11V6",
  spreadAcross: "M3 3v10M13 3v10M8 5.5v5",
  spreadDown: "M3 3h10M3 13h10M5.5 8h5",
  variable: "M8 2.5l4.8 2.75v5.5L8 13.5l-4.8-2.75v-5.5z" + circle(8, 8, 0.6),
};
const BY_TYPE = { COMPONENT_SET: "component", BOOLEAN_OPERATION: "boolean" };
const BY_LAYOUT = { HORIZONTAL: "row", VERTICAL: "column", GRID: "grid" };

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("class", `icon icon-${name}`);
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", PATHS[name] ?? PATHS.rectangle);
  svg.append(path);
  return svg;
}

export function layerIcon({ type, layout, image }) {
  if (type === "FRAME" && BY_LAYOUT[layout]) return icon(BY_LAYOUT[layout]);
  return icon(image && type === "RECTANGLE" ? "image" : (BY_TYPE[type] ?? type.toLowerCase()));
}
