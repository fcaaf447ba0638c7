// # a plugin in an async wrapper
(async () => {
  const text = figma.createText();
  await figma.loadFontAsync(text.fontName);
  text.characters = "Hello";
  figma.currentPage.selection = [text];
  figma.viewport.scrollAndZoomIntoView(figma.currentPage.selection);
  figma.notify("Working", { timeout: Infinity, onDequeue() {} }).cancel();
  figma.closePlugin("Done");
})();
// reopen
same([page.selection[0].characters, page.selection[0].name], ["Hello", "Hello"]);

// # walking by capability
const frame = figma.createFrame();
add(figma.group([add(frame, figma.createText())], frame), figma.createRectangle());
function* walk(node) {
  yield node;
  if ("children" in node) for (const child of node.children) yield* walk(child);
}
const all = [...walk(figma.root)];
same(all.map((node) => node.type), ["DOCUMENT", "PAGE", "FRAME", "GROUP", "TEXT", "RECTANGLE"]);
same(all.filter((node) => "fills" in node && Array.isArray(node.fills)).length, 3);
same([new Set([...all, ...all]).size, frame.parent.children.indexOf(frame), `${frame}`], [6, 0, `[Node ${frame.id}]`]);
await throws(() => all[5].children, /no such property 'children' on RECTANGLE.*"children" in node/);

// # copying every member that can be read
for (const node of [figma.root, page, figma.createFrame(), figma.createText(), figma.createVector(), figma.createSection(), figma.createComponent().createInstance()]) {
  const copy = {};
  for (const name in node) copy[name] = node[name];
  same([copy.id, copy.type, typeof JSON.stringify(copy)], [node.id, node.type, "string"]);
}

// # copying paints
const a = figma.createRectangle(), b = figma.createRectangle();
a.fills = [figma.util.solidPaint("#f008"), { type: "GRADIENT_LINEAR", gradientTransform: [[0, 1, 0], [-1, 0, 1]], gradientStops: [{ position: 0, color: { ...RED, a: 1 } }, { position: 1, color: { ...BLUE, a: 0 } }] }];
b.fills = [...b.fills, ...a.fills].reverse();
b.strokes = a.fills.slice(0, 1).map((paint) => Object.assign({}, paint, { opacity: 1 }));
same([b.fills.map((paint) => paint.type), b.strokes[0].color], [["GRADIENT_LINEAR", "SOLID", "SOLID"], RED]);
a.fills = [figma.util.solidPaint("blue", a.fills[0])];
same([colorOf(a), a.fills[0].opacity], [BLUE, 0x88 / 255]);
same(figma.util.rgba("rgb(0 0 255 / 50%)"), { ...BLUE, a: 0.5 });
await throws(() => (a.effects = [{ type: "SHADER" }]), /SHADER.* not supported/);

// # writing back all that was read changes nothing
const frame = figma.createAutoLayout(), nodes = [frame, add(frame, figma.createText(), { characters: "Hi", name: "Label" }), figma.createStar(), figma.createEllipse(), figma.createLine()];
for (const node of nodes) {
  const read = () => canonical(Object.fromEntries([...(function* () { for (const name in node) yield [name, node[name]]; })()]));
  const before = read();
  for (const name in node) {
    try {
      node[name] = node[name];
    } catch (error) {
      if (!/read-only|not a layer of a main component/.test(error.message)) throw error;
    }
  }
  same(read(), before);
}

// # text ranges
const text = figma.createText();
text.characters = "Hi 😀 bold link";
text.setRangeFontName(6, 10, { family: "Inter", style: "Bold" });
text.setRangeFills(11, 15, solid(BLUE));
text.setRangeHyperlink(11, 15, { type: "URL", value: "https://example.com" });
same([text.fontName, text.fills, text.fontSize], [figma.mixed, figma.mixed, 12]);
await Promise.all(text.getRangeAllFontNames(0, text.characters.length).map(figma.loadFontAsync));
same(text.getStyledTextSegments(["fontWeight"]).map((each) => [each.characters, each.start, each.fontWeight]), [["Hi 😀 ", 0, 400], ["bold", 6, 700], [" link", 10, 400]]);
text.insertCharacters(10, "er");
same([text.getRangeFontWeight(6, 12), text.getRangeFills(13, 17)[0].color], [700, BLUE]);
text.fontName = { family: "Inter", style: "Medium" };
same(text.fontWeight, 500);

// # wrapping text, in each usual order
const words = "one two three four five six seven eight nine ten";
const column = figma.createAutoLayout("VERTICAL", { width: 100 });
const a = add(column, figma.createText(), { characters: words });
a.layoutSizingHorizontal = "FILL";
const b = add(column, figma.createText(), { characters: words });
b.resize(100, b.height);
b.textAutoResize = "HEIGHT";
const c = add(column, figma.createText());
c.textAutoResize = "HEIGHT";
c.layoutAlign = "STRETCH";
c.characters = words;
const d = add(column, figma.createText(), { characters: words });
d.layoutAlign = "STRETCH";
same([a, b, c, d].map((each) => [each.width, each.height]), Array(4).fill([100, 60]));

// # pages
const second = figma.createPage();
second.name = "Components";
await figma.setCurrentPageAsync(second);
const frame = figma.createFrame();
same([frame.parent === second, figma.currentPage === second, page.children.length], [true, true, 0]);
figma.root.insertChild(0, second);
page.appendChild(frame);
same([figma.root.children.map((each) => each.name), page.children], [["Components", "Page 1"], [frame]]);

// # finding
const frame = figma.createFrame().set({ name: "Card" });
const [a, b] = ["Title", "Body text"].map((name) => add(frame, figma.createText(), { name }));
b.setSharedPluginData("tokens", "role", "body");
a.setPluginData("seen", JSON.stringify({ n: 1 }));
same(page.findAllWithCriteria({ types: ["TEXT"], sharedPluginData: { namespace: "tokens" } }), [b]);
same([page.findAllWithCriteria({ pluginData: { keys: ["seen"] } }), b.getPluginData("seen")], [[a], ""]);
same([page.query('FRAME > TEXT[name="Body text"]').first(), page.query("STAR").first(), a.matches("[name^=Ti]:first-child")], [b, null, true]);
same(frame.query("TEXT").set({ opacity: 0.5 }).values(["name", "opacity"])[0], { name: "Title", opacity: 0.5 });
same([...frame.query("text").filter((node, index) => index > 0)], [b]);

// # reading and writing a long list
const frame = figma.createFrame();
for (let index = 0; index < 300; index++) add(frame, index % 3 ? figma.createRectangle() : figma.createText(), { x: index });
same(frame.findAll((node) => node.type === "TEXT" && node.fontSize === 12).length, 100);
for (let index = 0; index < frame.children.length; index++) frame.children[index].x += 1;
const nodes = frame.children;
nodes[200].remove();
let sum = 0;
for (const node of nodes) if (!node.removed) sum += node.x;
same([sum, frame.children.length], [(300 * 301) / 2 - 201, 299]);
for (const node of frame.children) if (node.x % 2) node.remove();
same(frame.findAll((node) => node.x > 0).length, 150);

// # pictures and images
const square = figma.createRectangle();
square.resize(20, 10);
const bytes = await square.exportAsync({ format: "PNG", constraint: { type: "SCALE", value: 2 } });
const image = figma.createImage(bytes);
square.fills = [{ type: "IMAGE", scaleMode: "FILL", imageHash: image.hash }];
same([await image.getSizeAsync(), [...bytes.slice(1, 4)]], [{ width: 40, height: 20 }, [80, 78, 71]]);
await square.screenshot({ scale: 1 });
// reopen
const image = figma.getImageByHash(page.children[0].fills[0].imageHash);
same((await image.getBytesAsync())[1], 80);

// # shapes
const [a, b] = [figma.createRectangle(), figma.createEllipse().set({ x: 50 })];
const cut = figma.subtract([a, b], page);
same([cut.type, cut.children.length, a.parent === cut], ["BOOLEAN_OPERATION", 2, true]);
same(figma.flatten([cut]).type, "VECTOR");
const line = figma.createLine();
line.resize(80, 0);
line.rotation = -90;
same(line.absoluteBoundingBox, { x: 0, y: 0, width: 0, height: 80 });

// # a badge on the corner
const row = figma.createAutoLayout({ paddingLeft: 10 });
add(row, figma.createRectangle());
const badge = add(row, figma.createEllipse(), { layoutPositioning: "ABSOLUTE", width: 10, height: 10 });
badge.x = row.width - 5;
badge.constraints = { horizontal: "MAX", vertical: "MIN" };
row.paddingLeft = 30;
same([row.width, badge.x], [130, 125]);

// # a frame that stops hugging keeps its size
const list = figma.createAutoLayout("VERTICAL"), row = add(list, figma.createAutoLayout({ itemSpacing: 5 }));
const text = add(row, figma.createText(), { characters: "one two" });
add(row, figma.createRectangle(), { width: 20, height: 30 });
row.layoutSizingHorizontal = "FIXED";
row.layoutSizingVertical = "FIXED";
const size = [text.width + 25, 30];
text.remove();
same([row.width, row.height], size);

// # grids
const grid = figma.createFrame().set({ layoutMode: "GRID", width: 200, height: 300, gridColumnCount: 2, gridRowCount: 3 });
const cells = Array.from({ length: 5 }, () => add(grid, figma.createRectangle()));
grid.gridRowSizes[0].type = "FIXED";
grid.gridRowSizes[0].value = 50;
same(grid.reorderRows({ fromIndices: [0], insertionIndex: 3 }), [{ from: 0, to: 2 }]);
same([cells.map((cell) => cell.y), grid.gridRowSizes[2].value], [[250, 250, 0, 0, 125], 50]);
grid.reorderColumns({ fromIndices: [1], insertionIndex: 0 });
same(cells.map((cell) => cell.gridColumnAnchorIndex), [1, 0, 1, 0, 1]);

// # a child that spans rows
const grid = figma.createFrame().set({ layoutMode: "GRID", height: 110, gridRowCount: 3, gridRowGap: 10 });
const cell = add(grid, figma.createRectangle(), { gridRowSpan: 2, layoutSizingVertical: "FILL" });
same(grid.reorderRows({ fromIndices: [0], insertionIndex: 3 }), [{ from: 0, to: 1 }, { from: 1, to: 2 }]);
same([cell.y, cell.height], [40, 70]);

// # a grid that adds its own rows
const grid = figma.createFrame().set({ layoutMode: "GRID", gridColumnCount: 3, gridAutoTracks: "ROWS", gridItemsPositioning: "ROW_AUTO_FLOW" });
const cells = Array.from({ length: 7 }, () => add(grid, figma.createRectangle()));
grid.layoutSizingVertical = "HUG";
same([grid.gridRowCount, grid.gridRowSizes.length, grid.height], [3, 3, 300]);
cells[0].remove();
same([grid.gridRowCount, grid.height, cells[1].gridColumnAnchorIndex], [2, 200, 0]);
await throws(() => (grid.gridRowCount = 5), /gridAutoTracks/);
await throws(() => cells[1].setGridChildPosition(1, 1), /insertChild/);

// # sections and prototypes
const section = figma.createSection();
section.resizeWithoutConstraints(800, 600);
const [a, b] = [0, 1].map(() => add(section, figma.createFrame()));
await a.setReactionsAsync([{ trigger: { type: "ON_CLICK" }, actions: [{ type: "NODE", destinationId: b.id, navigation: "NAVIGATE", transition: null }] }]);
page.flowStartingPoints = [{ nodeId: a.id, name: "Flow" }];
same([section.width, a.reactions[0].actions[0].destinationId, page.prototypeStartNode], [800, b.id, a]);

// # formatting numbers and dates
const dollars = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
same([(1234567.8916).toLocaleString(), dollars.format(-1.005), (0.256).toLocaleString("en-US", { style: "percent" })], ["1,234,567.892", "-$1.01", "26%"]);
const day = new Date(2025, 2, 4);
same([day.toLocaleDateString(), day.toLocaleDateString("en-US", { weekday: "short", month: "long", day: "numeric", year: "numeric" })], ["3/4/2025", "Tue, March 4, 2025"]);
await throws(() => (1).toLocaleString("de-DE"), /de-DE is not supported/);
await throws(() => (1).toLocaleString("en-US", { notation: "compact" }), /notation: compact is not supported/);
