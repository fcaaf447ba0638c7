// The `figma` module that Code Connect templates import. `run` gives each instance's code and imports.

const code = (text) => ({ type: "CODE", code: text });
const isSection = (value) => ["CODE", "INSTANCE", "SLOT", "ERROR"].includes(value?.type) && !value.__render__;
const isSections = (value) => Array.isArray(value) && value.flat(Infinity).every(isSection);
const isMarkup = (value) => value?.type === "SECTIONS" || isSections(value) || value?.$type === "jsx-element";

function sectionsOf(value) {
  if (value === undefined || value === null) return [];
  if (Array.isArray(value)) return value.flatMap(sectionsOf);
  if (value.type === "SECTIONS") return value.sections;
  if (value.__render__) return sectionsOf(value.__render__());
  return isSection(value) ? [value] : [code(value.$type ? literal(value) : String(value))];
}

const tagged = (strings, ...values) => ({
  type: "SECTIONS",
  sections: strings.flatMap((text, index) => [code(text), ...sectionsOf(values[index])]),
});

function literal(value) {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value) ?? "undefined";
  if (value.$type === "template-string") return `\`${value.$value}\``;
  if (value.$type) return typeof value.$value === "string" ? value.$value : literal(value.$value);
  const key = (name) => (/^[A-Za-z_$][\w$]*$/.test(name) ? name : JSON.stringify(name));
  return `{ ${Object.entries(value).map(([name, each]) => `${key(name)}: ${literal(each)}`).join(", ")} }`;
}

const asExpression = (value) => (isSections(value) && sectionsOf(value).length > 1 ? tagged`<>${value}</>` : value);
const wrapped = ($type) => ($value) => ({ $type, $value });
const react = {
  renderProp(name, value) {
    if (value === undefined || value === null || value === false || value === "" || value.length === 0) return "";
    if (value === true) return ` ${name}`;
    if (typeof value === "string" && !/["&\n]/.test(value)) return ` ${name}="${value}"`;
    return tagged` ${name}={${isMarkup(value) ? asExpression(value) : literal(value)}}`;
  },
  renderChildren(value) {
    if (value === undefined || value === null || typeof value === "boolean") return "";
    if (isMarkup(value)) return sectionsOf(value);
    return typeof value === "string" && !/[<>{}&\n]/.test(value) ? value : `{${literal(value)}}`;
  },
  renderPropValue: (value) => (isMarkup(value) ? sectionsOf(asExpression(value)) : literal(value)),
  stringifyObject: literal,
  isReactComponentArray: isSections,
  jsxElement: wrapped("jsx-element"),
  function: wrapped("function"),
  identifier: wrapped("identifier"),
  object: wrapped("object"),
  templateString: wrapped("template-string"),
  reactComponent: wrapped("react-component"),
  array: wrapped("array"),
};

// A layer that is hidden or absent adds nothing to the code.
const missing = () => ({ type: "ERROR", textContent: "", __render__: () => [], executeTemplate: () => ({ example: [] }) });

function handle(data, templates) {
  if (data.type === "TEXT") return { ...data, __render__: () => data.textContent };
  const children = data.children.map((child) => handle(child, templates));
  const property = (name) => {
    const found = data.properties[name] ?? data.properties[name.replace(/#\d+:\d+$/, "")];
    if (found) return found;
    const known = Object.keys(data.properties).join(", ") || "none";
    throw new Error(`"${data.name}" has no property "${name}". It has: ${known}`);
  };
  const layers = ({ traverseInstances, path } = {}) =>
    children
      .flatMap((child) => [child, ...(traverseInstances && child.findLayers ? child.findLayers(() => true, { traverseInstances }) : [])])
      .filter((child) => !path || path.every((name) => child.path.includes(name)));
  const named = (type, name, options) => layers(options).find((each) => each.type === type && each.name === name) ?? missing();
  const placeholder = () => [{ type: "INSTANCE", guid: data.id, symbolId: data.symbolId }];
  const exported = () => (data.template === null ? undefined : execute(templates[data.template], self));
  const self = {
    ...data,
    children,
    exported,
    hasCodeConnect: () => data.connected,
    codeConnectId: () => exported()?.id ?? null,
    getPropertyValue: (name) => property(name).value,
    getString: (name) => String(property(name).value ?? ""),
    getBoolean(name, options) {
      const value = /^(true|yes|on)$/i.test(String(property(name).value));
      return options ? options[value] : value;
    },
    getEnum: (name, options) => options[property(name).value],
    getInstanceSwap: (name) => children.find((each) => each.id === property(name).value),
    getSlot(name) {
      const { value, inside } = property(name);
      const connectedInstances = children.filter((each) => each.connected && inside.includes(each.id));
      return value ? Object.assign([{ type: "SLOT", guid: value, propertyName: name }], { connectedInstances }) : undefined;
    },
    findInstance: (name, options) => named("INSTANCE", name, options),
    findText: (name, options) => named("TEXT", name, options),
    findLayers: (test, options) => layers(options).filter(test),
    findConnectedInstances: (test, options) => layers(options).filter((each) => each.connected && test(each)),
    findConnectedInstance: (id, options) => self.findConnectedInstances((each) => each.codeConnectId() === id, options)[0] ?? missing(),
    executeTemplate: () => ({ example: placeholder(), metadata: exported()?.metadata }),
    __render__: placeholder,
    __find__: (name) => named("INSTANCE", name),
    __findChildWithCriteria__: ({ type, name }) => named(type, name),
    __getPropertyValue__: (name) => property(name).value,
    __getProps__: () => exported()?.metadata?.__props,
    __renderWithFn__: (render) => sectionsOf(render(self.__getProps__() ?? {})),
  };
  self.__properties__ = {
    string: self.getString,
    boolean: self.getBoolean,
    enum: self.getEnum,
    slot: self.getSlot,
    instance: (name) => self.getInstanceSwap(name)?.__render__(),
    __instance__: self.getInstanceSwap,
    children: (names) => sectionsOf(children.filter((each) => each.type === "INSTANCE" && (names.includes("*") || names.includes(each.name)))),
  };
  return self;
}

function execute(template, instance) {
  const figma = {
    selectedInstance: instance,
    currentLayer: instance,
    properties: instance.__properties__,
    helpers: { react },
    value: (value, preview) => ({ type: typeof value, value, preview }),
    ...Object.fromEntries(["code", "tsx", "html", "swift", "kotlin"].map((name) => [name, tagged])),
  };
  try {
    template.run ??= new Function("require", "figma", `var $exported; {${template.body}}`);
    const exported = template.run(() => figma, figma);
    if (!exported?.example && !exported?.sections) throw new Error("it must `export default` an object with an example");
    return exported;
  } catch (error) {
    throw error?.origin ? error : { origin: template.origin, failure: String(error?.message ?? error) };
  }
}

function run({ instances, templates }) {
  return instances.map((data) => {
    try {
      const exported = handle(data, templates).exported();
      const parts = sectionsOf(exported.example ?? exported).map((each) => (each.guid ? { guid: String(each.guid) } : String(each.code ?? "")));
      return { parts, imports: [exported.imports ?? []].flat().map(String) };
    } catch (error) {
      if (error?.origin) return error;
      throw error;
    }
  });
}
