const { variables } = figma;
const palette = variables.createVariableCollection("Palette"), theme = variables.createVariableCollection("Theme");
const light = theme.modes[0].modeId, dark = theme.addMode("Dark");
theme.renameMode(light, "Light");
function token(collection, name, type, ...values) {
  const variable = variables.createVariable(name, collection, type);
  values.forEach((value, index) => variable.setValueForMode(collection.modes[index].modeId, value));
  return variable;
}
const red = token(palette, "red/500", "COLOR", RED), blue = token(palette, "blue/500", "COLOR", { ...BLUE, a: 1 });
const accent = token(theme, "accent", "COLOR", variables.createVariableAlias(red), { type: "VARIABLE_ALIAS", id: blue.id });
const space = token(theme, "space", "FLOAT", 8, 24);
const bound = (variable, more) => [variables.setBoundVariableForPaint({ type: "SOLID", color: { r: 0, g: 0, b: 0 }, ...more }, "color", variable)];

// # a mode on a frame reaches instances, and lasts
const chip = figma.createComponent().set({ name: "Chip", layoutMode: "HORIZONTAL", fills: bound(accent) });
add(chip, figma.createRectangle(), { width: 10, height: 10 });
for (const field of ["paddingLeft", "paddingRight", "topLeftRadius"]) chip.setBoundVariable(field, space);
const screen = figma.createAutoLayout({ name: "Screen" });
screen.appendChild(chip.createInstance());
screen.setExplicitVariableModeForCollection(theme, dark);
// reopen
const [chip] = named("Screen").children;
same([chip.width, colorOf(chip), chip.topLeftRadius, colorOf(named("Chip"))], [58, BLUE, 24, RED]);
const space = (await figma.variables.getLocalVariablesAsync("FLOAT"))[0];
same(chip.boundVariables.paddingLeft, { type: "VARIABLE_ALIAS", id: space.id });
space.setValueForMode(chip.resolvedVariableModes[space.variableCollectionId], 5);
same(named("Screen").width, 20);

// # listing tokens
accent.scopes = ["FRAME_FILL", "SHAPE_FILL"];
accent.description = "Actions";
accent.setVariableCodeSyntax("WEB", "var(--accent)");
const listed = {};
for (const collection of await variables.getLocalVariableCollectionsAsync()) {
  const members = await Promise.all(collection.variableIds.map((id) => variables.getVariableByIdAsync(id)));
  listed[collection.name] = members.map(({ name, resolvedType }) => `${name}:${resolvedType}`);
}
same(listed, { Palette: ["red/500:COLOR", "blue/500:COLOR"], Theme: ["accent:COLOR", "space:FLOAT"] });
same([red.valuesByMode[palette.defaultModeId], accent.codeSyntax, theme.isExtension], [{ ...RED, a: 1 }, { WEB: "var(--accent)" }, false]);
same([await variables.getVariableByIdAsync("VariableID:9:9"), await accent.getPublishStatusAsync()], [null, "UNPUBLISHED"]);
same(await accent.valuesByModeForCollectionAsync(theme), accent.valuesByMode);
same(theme.extend("Brand").variableIds, theme.variableIds);

// # a bound paint is copied, changed and unbound
const a = figma.createRectangle().set({ fills: bound(accent) }), b = figma.createRectangle();
same(b.fills[0].boundVariables.color, undefined);
b.fills = JSON.parse(JSON.stringify(a.fills));
page.setExplicitVariableModeForCollection(theme, dark);
same([colorOf(b), b.boundVariables.fills[0].id], [BLUE, accent.id]);
b.fills = [variables.setBoundVariableForPaint(b.fills[0], "color", null)];
page.clearExplicitVariableModeForCollection(theme);
same([colorOf(a), colorOf(b), b.boundVariables], [RED, BLUE, {}]);

// # every kind of field binds
const frame = figma.createAutoLayout(), text = add(frame, figma.createText()), dot = add(frame, figma.createEllipse());
text.setBoundVariable("characters", token(theme, "greeting", "STRING", "Day", "Night"));
text.setBoundVariable("fontSize", space);
text.setBoundVariable("fontStyle", token(theme, "style", "STRING", "Regular", "Bold"));
dot.setBoundVariable("visible", token(theme, "shown", "BOOLEAN", true, false));
dot.setBoundVariable("opacity", space);
dot.setBoundVariable("width", space);
frame.setBoundVariable("strokeWeight", space);
const shadow = { type: "DROP_SHADOW", color: { r: 0, g: 0, b: 0, a: 1 }, offset: { x: 0, y: 0 }, radius: 0, visible: true, blendMode: "NORMAL" };
frame.effects = [variables.setBoundVariableForEffect(variables.setBoundVariableForEffect(shadow, "color", accent), "offsetY", space)];
frame.layoutGrids = [variables.setBoundVariableForLayoutGrid({ pattern: "GRID", sectionSize: 1 }, "sectionSize", space)];
frame.setExplicitVariableModeForCollection(theme.id, dark);
same([text.characters, text.fontSize, text.fontWeight, dot.visible, dot.opacity, dot.width], ["Night", 24, 700, false, 0.24, 24]);
same([frame.strokeWeight, frame.effects[0].offset.y, frame.layoutGrids[0].sectionSize, frame.width], [24, 24, 24, text.width]);
text.fontSize = 10;
same(Object.keys(text.boundVariables).sort(), ["characters", "fontStyle"]);

// # styles of every kind, with variables inside
const paint = Object.assign(figma.createPaintStyle(), { name: "Brand/Accent", paints: bound(accent) });
const type = Object.assign(figma.createTextStyle(), { name: "Heading", fontName: { family: "Inter", style: "Bold" } });
type.lineHeight = { unit: "PERCENT", value: 150 };
type.setBoundVariable("fontSize", space);
const lift = Object.assign(figma.createEffectStyle(), { name: "Blur", effects: [{ type: "LAYER_BLUR", radius: 2, visible: true }] });
const columns = figma.createGridStyle();
columns.layoutGrids = [{ pattern: "COLUMNS", alignment: "STRETCH", count: 12, gutterSize: 16, offset: 24 }];
const frame = figma.createFrame(), text = add(frame, figma.createText(), { characters: "Hi" });
await Promise.all([frame.setStrokeStyleIdAsync(paint.id), frame.setEffectStyleIdAsync(lift.id), frame.setGridStyleIdAsync(columns.id)]);
await text.setTextStyleIdAsync(type.id);
text.fillStyleId = paint.id;
frame.setExplicitVariableModeForCollection(theme, dark);
same([text.height, colorOf(text), frame.strokes[0].color, frame.effects[0].radius, frame.layoutGrids[0].count], [36, BLUE, BLUE, 2, 12]);
same((await paint.getStyleConsumersAsync()).flatMap((each) => each.fields).sort(), ["fillStyleId", "strokeStyleId"]);
same([(await figma.getStyleByIdAsync(text.textStyleId)).name, type.type, paint.boundVariables.paints.length], ["Heading", "TEXT", 1]);
text.fills = solid(RED);
same(text.fillStyleId, "");
type.textWrapStyle = "BALANCE";
same(type.textWrapStyle, "BALANCE");

// # styles and their folders are put in order
const [a, b, c, d] = ["Grey/1", "Grey/2", "Red/1", "Plain"].map((name) => Object.assign(figma.createPaintStyle(), { name }));
const names = async () => (await figma.getLocalPaintStylesAsync()).map((style) => style.name).join();
figma.moveLocalPaintStyleAfter(a, b);
same(await names(), "Grey/2,Grey/1,Red/1,Plain");
figma.moveLocalPaintStyleAfter(a, null);
figma.moveLocalPaintFolderAfter("Grey", "Red");
same(await names(), "Red/1,Grey/1,Grey/2,Plain");
figma.moveLocalPaintFolderAfter("Grey", null);
same(await names(), "Grey/1,Grey/2,Red/1,Plain");
await throws(() => figma.moveLocalPaintStyleAfter(a, c), /same folder/);
await throws(() => figma.moveLocalTextStyleAfter(d, null), /TEXT_STYLE/);
await throws(() => figma.moveLocalPaintFolderAfter("Gray", null), /Did you mean "Grey"/);

// # the colours of the selection
same(figma.getSelectionColors(), null);
const style = Object.assign(figma.createPaintStyle(), { paints: solid(BLUE) });
const frame = figma.createFrame().set({ fills: solid(RED), strokes: solid(RED) });
add(frame, figma.createRectangle()).fillStyleId = style.id;
page.selection = [frame];
const { paints, styles } = figma.getSelectionColors();
same([paints.map((paint) => paint.color), styles], [[RED], [style]]);

// # wrong uses are named
await throws(() => figma.createFrame().setBoundVariable("fills", accent), /setBoundVariableForPaint/);
await throws(() => space.setValueForMode(light, RED), /expected a number/);
await throws(() => red.setValueForMode(palette.defaultModeId, variables.createVariableAlias(accent)), /aliases of each other/);
await throws(() => variables.createVariable("space", theme, "FLOAT"), /already has/);
