const [heart, star] = ["Heart", "Star"].map((name) => {
  const icon = figma.createComponent().set({ name: `Icon/${name}`, width: 16, height: 16, fills: [] });
  add(icon, name === "Star" ? figma.createStar() : figma.createEllipse(), { name: "Glyph", width: 16, height: 16 });
  return icon;
});
const variants = [["Small", 4], ["Large", 12]].map(([size, padding]) => {
  const variant = figma.createComponent();
  variant.name = `Size=${size}, Disabled=false`;
  variant.layoutMode = "HORIZONTAL";
  variant.layoutSizingHorizontal = variant.layoutSizingVertical = "HUG";
  variant.paddingLeft = variant.paddingRight = variant.paddingTop = variant.paddingBottom = padding;
  variant.fills = solid(BLUE);
  add(variant, heart.createInstance(), { name: "Icon" }).componentPropertyReferences = {
    visible: variant.addComponentProperty("Show icon", "BOOLEAN", true),
    mainComponent: variant.addComponentProperty("Icon", "INSTANCE_SWAP", heart.id),
  };
  const label = add(variant, figma.createText(), { name: "Label", characters: "Button" });
  label.componentPropertyReferences = { characters: variant.addComponentProperty("Label", "TEXT", "Button") };
  return variant;
});
const [small, large] = variants;
const set = figma.combineAsVariants(variants, page);
set.name = "Button";
large.y = 50;
const key = (name) => Object.keys(set.componentPropertyDefinitions).find((each) => each.startsWith(name + "#"));
const card = figma.createComponent().set({ name: "Card", layoutMode: "VERTICAL", width: 200 });
add(card, figma.createText(), { name: "Title", characters: "Title" });
const action = add(card, small.createInstance(), { name: "Action" });

// # definitions move up to the set
const definitions = set.componentPropertyDefinitions;
same(Object.keys(definitions).map((each) => each.split("#")[0]).sort(), ["Disabled", "Icon", "Label", "Show icon", "Size"]);
same(definitions.Size, { type: "VARIANT", defaultValue: "Small", variantOptions: ["Small", "Large"] });
same(definitions[key("Icon")], { type: "INSTANCE_SWAP", defaultValue: heart.id, preferredValues: [] });
same(named("Label", large).componentPropertyReferences, { characters: key("Label") });
same([set.defaultVariant === small, large.variantProperties], [true, { Size: "Large", Disabled: "false" }]);
await throws(() => small.componentPropertyDefinitions, /variant/);

// # all four kinds of property survive an edit, a switch and a reopening
const button = small.createInstance().set({ name: "Mine" });
button.setProperties({ [key("Label")]: "Save", [key("Icon")]: star.id });
named("Label", button).fills = solid(RED);
named("Glyph", button).fills = solid(RED);
button.cornerRadius = 6;
button.setProperties({ Size: "Large" });
large.paddingTop = 20;
named("Label", large).fontSize = 20;
button.setProperties({ [key("Show icon")]: false });
// reopen
const button = named("Mine"), label = named("Label", button), icon = named("Icon", button);
same([label.characters, label.fontSize, colorOf(label), button.cornerRadius, button.height], ["Save", 20, RED, 6, 56]);
same([icon.visible, (await icon.getMainComponentAsync()).name, icon.children[0].type], [false, "Icon/Star", "STAR"]);
same(colorOf(icon.children[0]), RED);

// # switching back and forth keeps the latest override
const button = small.createInstance();
named("Label", button).fills = solid(RED);
button.setProperties({ Size: "Large" });
named("Label", button).fills = solid(BLUE);
button.setProperties({ Size: "Small" });
same(colorOf(named("Label", button)), BLUE);
same(button.name, "Button");

// # a held layer outlives a variant switch as removed
const button = small.createInstance(), label = named("Label", button);
button.setProperties({ Size: "Large" });
same([label.removed, button.children[1] === label], [true, false]);

// # nested instances take properties, variants and swaps
const one = card.createInstance().set({ name: "One" }), two = card.createInstance();
const inner = named("Action", one);
same(inner.id, `I${one.id};${action.id}`);
inner.setProperties({ [key("Label")]: "Buy", Size: "Large" });
named("Icon", inner).swapComponent(star);
named("Glyph", inner).opacity = 0.5;
action.setProperties({ [key("Label")]: "Default" });
same([named("Label", two).characters, named("Label", one).characters], ["Default", "Buy"]);
same(inner.componentProperties[key("Icon")].value, star.id);
// reopen
const inner = named("Action", named("One"));
same([inner.variantProperties.Size, named("Label", inner).characters, inner.height], ["Large", "Buy", 40]);
same([named("Glyph", inner).type, named("Glyph", inner).opacity], ["STAR", 0.5]);

// # a variant switch inside the main component keeps the overrides of its instances
const one = card.createInstance();
named("Label", one).fills = solid(RED);
named("Label", one).characters = "Mine";
action.setProperties({ Size: "Large" });
same([named("Label", one).characters, colorOf(named("Label", one))], ["Mine", RED]);

// # an override follows a layer that moves inside its component
const one = card.createInstance();
named("Title", one).characters = "Mine";
const header = add(card, figma.createAutoLayout());
header.appendChild(named("Title", card));
same(one.children.map((each) => each.type), ["INSTANCE", "FRAME"]);
same(named("Title", one).characters, "Mine");

// # instances of a component include those inside instances
card.createInstance();
same((await small.getInstancesAsync()).length, 2);

// # resetting
const button = small.createInstance().set({ x: 30, fills: solid(RED) });
button.setProperties({ [key("Label")]: "Save" });
named("Label", button).opacity = 0.5;
same(button.overrides.find((each) => each.id !== button.id).overriddenFields, ["opacity"]);
button.resetOverrides();
same([button.x, colorOf(button), named("Label", button).characters, button.overrides], [30, BLUE, "Button", []]);

// # detaching
const one = card.createInstance();
named("Action", one).setProperties({ [key("Label")]: "Buy" });
const frame = one.detachInstance();
same([frame.type, frame.children[1].type, named("Label", frame).characters], ["FRAME", "INSTANCE", "Buy"]);
const inner = frame.children[1].detachInstance();
inner.appendChild(figma.createRectangle());
same([inner.children.length, inner.children[1].componentPropertyReferences, "setProperties" in inner], [3, null, false]);

// # a cloned variant joins its set
const hover = small.clone();
hover.name = "Size=Small, Disabled=true";
set.appendChild(hover);
hover.y = 100;
const button = small.createInstance();
button.setProperties({ [key("Label")]: "Save", Disabled: true });
same([button.mainComponent === hover, named("Label", button).characters], [true, "Save"]);
same(Object.keys(set.componentPropertyDefinitions).length, 5);

// # a component with properties of its own joins a set
const extra = figma.createComponent().set({ name: "Size=Huge, Disabled=false" });
const text = add(extra, figma.createText());
text.componentPropertyReferences = { characters: extra.addComponentProperty("Label", "TEXT", "Big") };
extra.addComponentProperty("Badge", "BOOLEAN", false);
set.appendChild(extra);
same([text.componentPropertyReferences.characters, typeof key("Badge")], [key("Label"), "string"]);

// # a variant that leaves its set keeps its properties
page.appendChild(large);
const button = large.createInstance();
button.setProperties({ Label: "Free" });
same(named("Label", button).characters, "Free");

// # a cloned component has working properties
const copy = set.clone(), button = copy.defaultVariant.createInstance();
button.setProperties({ Label: "Copy", Size: "Large" });
same([named("Label", button).characters, button.mainComponent.parent === copy], ["Copy", true]);

// # editing and deleting properties
const button = small.createInstance();
button.setProperties({ [key("Label")]: "Save" });
const renamed = set.editComponentProperty(key("Label"), { name: "Text", defaultValue: "Go" });
same([button.componentProperties[renamed].value, named("Label", large).characters], ["Save", "Go"]);
set.editComponentProperty("Size", { name: "Scale" });
set.editComponentProperty(key("Icon"), { preferredValues: [{ type: "COMPONENT", key: star.key }] });
set.deleteComponentProperty(key("Show icon"));
same([small.name, named("Icon", small).componentPropertyReferences], ["Scale=Small, Disabled=false", { mainComponent: key("Icon") }]);

// # exposed instances
action.isExposedInstance = true;
const one = card.createInstance();
one.exposedInstances[0].setProperties({ Size: "Large" });
same([one.exposedInstances.length, one.children[1].height], [1, 40]);

// # an instance fills, resizes and hugs again
const column = figma.createAutoLayout("VERTICAL", { width: 300 });
const one = add(column, card.createInstance(), { layoutSizingHorizontal: "FILL" });
named("Action", one).layoutSizingHorizontal = "FILL";
same([one.width, named("Action", one).width], [300, 300]);
const button = small.createInstance(), width = button.width;
button.resize(120, 40);
button.setProperties({ Size: "Large" });
same(box(button), [0, 0, 120, 40]);
button.setProperties({ Size: "Small" });
button.layoutSizingHorizontal = "HUG";
same(button.width, width);

// # a resized icon scales by its constraints
heart.children[0].constraints = { horizontal: "SCALE", vertical: "SCALE" };
const icon = heart.createInstance();
icon.resize(32, 32);
same(box(icon.children[0]), [0, 0, 32, 32]);

// # variables drive properties
const words = figma.variables.createVariableCollection("Words"), german = words.addMode("German");
const text = figma.variables.createVariable("save", words, "STRING");
text.setValueForMode(words.defaultModeId, "Save");
text.setValueForMode(german, "Sichern");
const button = small.createInstance();
button.setProperties({ [key("Label")]: figma.variables.createVariableAlias(text) });
button.setExplicitVariableModeForCollection(words, german);
same(named("Label", button).characters, "Sichern");
const other = card.addComponentProperty("Heading", "TEXT", figma.variables.createVariableAlias(text));
named("Title", card).componentPropertyReferences = { characters: other };
same(card.componentPropertyDefinitions[other].boundVariables.defaultValue.id, text.id);
const one = card.createInstance();
one.setExplicitVariableModeForCollection(words, german);
same([named("Title", card).characters, named("Title", one).characters], ["Save", "Sichern"]);

// # hidden layers are skipped on request
const button = small.createInstance();
same(button.children.length, 2);
figma.skipInvisibleInstanceChildren = true;
same(button.children.length, 2);
button.children[0].visible = false;
same(button.children.length, 1);

// # structure stays with the main component
const one = card.createInstance();
await throws(() => one.appendChild(figma.createText()), /instance/);
await throws(() => one.children[0].remove(), /instance/);
await throws(() => card.appendChild(one), /itself/);
await throws(() => named("Action", one).setProperties({ Size: "Huge" }), /no variant/);
const slot = card.createSlot();
one.findOne((node) => node.type === "SLOT").appendChild(figma.createEllipse());
same([one.findAll((node) => node.type === "ELLIPSE" && node.parent.type === "SLOT").length, slot.children.length], [1, 0]);
one.findOne((node) => node.type === "SLOT").resetSlot();
same(one.findOne((node) => node.type === "SLOT").children, []);

// # a removed variant still serves its instances
const button = large.createInstance();
button.setProperties({ Label: "Kept" });
large.remove();
button.setProperties({ "Show icon": false });
same([named("Label", button).characters, named("Icon", button).visible, set.children.length], ["Kept", false, 1]);

// # a frame of instances becomes a component, and its copies keep their overrides
const bar = figma.createAutoLayout({ name: "Bar" });
add(bar, small.createInstance()).setProperties({ Label: "One" });
const one = figma.createComponentFromNode(bar).createInstance();
named("Label", one).opacity = 0.5;
const copy = one.clone(), loose = one.children[0].clone();
same([copy, loose].map((each) => [named("Label", each).characters, named("Label", each).opacity]), [["One", 0.5], ["One", 0.5]]);
same([loose.parent, loose.id.includes(";")], [page, false]);

// # resetting a nested instance leaves the rest
const one = card.createInstance();
named("Title", one).characters = "Mine";
named("Action", one).setProperties({ Size: "Large", Label: "Buy" });
named("Action", one).resetOverrides();
same([named("Title", one).characters, named("Label", one).characters], ["Mine", "Button"]);

// # a swap keeps a size that was set, and takes the new name
const icon = heart.createInstance();
icon.resize(24, 24);
icon.children[0].fills = solid(RED);
icon.swapComponent(star);
same([icon.name, icon.width, colorOf(icon.children[0])], ["Icon/Star", 24, RED]);
icon.mainComponent = heart;
same([icon.width, icon.overrides], [16, []]);

// # a new default for a swap property reaches instances that have not chosen
const [a, b] = [small.createInstance(), small.createInstance()];
named("Glyph", a).opacity = 0.5;
b.setProperties({ Icon: heart.id });
set.editComponentProperty(key("Icon"), { defaultValue: star.id });
same([a, b].map((each) => [named("Glyph", each).type, named("Glyph", each).opacity]), [["STAR", 0.5], ["ELLIPSE", 1]]);

// # text in an instance takes ranges and styles
const one = card.createInstance(), title = named("Title", one);
title.characters = "Two words";
title.setRangeFontSize(0, 3, 30);
named("Title", card).fills = solid(BLUE);
same([title.getRangeFontSize(4, 9), title.getRangeFills(0, 3)[0].color, title.height], [12, BLUE, 36]);

// # removing a component that was never placed leaves no trace
for (const node of [card, set, heart, star]) node.remove();
same([page.children, figma.root.children.length, await figma.getNodeByIdAsync(star.id)], [[], 1, null]);

// # a swapped icon takes the colour that each variant gives its icon
named("Glyph", small).fills = solid(RED);
named("Glyph", large).fills = solid(BLUE);
const [a, b] = [small.createInstance(), small.createInstance()];
const glyph = (button) => [named("Glyph", button).type, colorOf(named("Glyph", button))];
a.setProperties({ Icon: star.id });
same(glyph(a), ["STAR", RED]);
a.setProperties({ Size: "Large" });
same(glyph(a), ["STAR", BLUE]);
a.setProperties({ Icon: heart.id });
a.setProperties({ Size: "Small" });
same(glyph(a), ["ELLIPSE", RED]);
named("Glyph", b).fills = solid({ r: 0, g: 1, b: 0 });
b.setProperties({ Size: "Large", Icon: star.id });
same(glyph(b), ["STAR", { r: 0, g: 1, b: 0 }]);

// # an icon that is swapped directly survives a variant switch
for (const variant of variants) named("Icon", variant).componentPropertyReferences = null;
named("Glyph", small).fills = solid(RED);
named("Glyph", large).fills = solid(BLUE);
const button = named("Action", card.createInstance());
named("Icon", button).swapComponent(star);
button.setProperties({ Size: "Large" });
same([named("Glyph", button).type, colorOf(named("Glyph", button))], ["STAR", BLUE]);

// # random members with random arguments are carried out or refused by name
let seed = 7;
const below = (count) => ((seed = (seed * 48271) % 2147483647) % count), pick = (list) => list[below(list.length)];
const words = ["Label", "FILL", "HUG", "GRID", "VERTICAL", "ABSOLUTE", "width", null, true, NaN, figma.mixed, {}, [], { Size: "Large" }];
card.createInstance();
for (let step = 0; step < 300; step++) {
  const nodes = figma.root.findAll(), target = pick([figma, figma.variables, ...nodes]);
  const value = () => pick([pick(nodes), [pick(nodes)], pick(nodes).id, below(3), pick(words)]);
  const [name, { enumerable: isValue }] = pick(Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(target))));
  if (/export|screenshot|CSS|listAvailable/.test(name)) continue;
  try {
    if (isValue) target[name] = value();
    else await target[name](...Array.from({ length: below(4) }, value));
  } catch (error) {
    if (/do(es)? not fit/.test(error.message)) throw error;
  }
}
