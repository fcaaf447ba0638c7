// Reads members, asking the host as seldom as it can. What was read stays true until its clock ticks.

let valueClock = 0;
let treeClock = 0;
let skipsInvisible = false;

const TREE_MEMBERS = new Set(["children", "parent", "type", "currentPage", "root", "variables", "util", "viewport", "mixed"]);
const RESHAPING_MEMBERS = /^(mainComponent|currentPage|componentPropertyReferences|skipInvisible)/;
const READING_METHODS =
  /^(get|find|load|list|export|query|matches|rgb|solidPaint|base64|resolveFor|setBoundVariableFor|createVariableAlias|toArray)/;
const RESTYLING_METHODS =
  /^(resize|rescale|setRange|set\w*(PluginData|StyleId)|set(Fills|Strokes|Reactions)Async|(insert|delete)Characters|(un)?lockAspect|setBoundVariable)/;
const BINDABLE_LISTS = new Set(["fills", "strokes", "paints", "effects", "layoutGrids"]);
const MOST_READ_AHEAD = 1024;

function changeEverything() {
  valueClock++;
  treeClock++;
}

function cacheOf(state, name) {
  if (TREE_MEMBERS.has(name)) {
    if (state.treeClock !== treeClock) [state.treeClock, state.tree] = [treeClock, { __proto__: null }];
    return state.tree;
  }
  if (state.valueClock !== valueClock) [state.valueClock, state.values] = [valueClock, { __proto__: null }];
  return state.values;
}

// Figma's paints always have `boundVariables`, and scripts read on from it without looking.
function allowBindings(item, name) {
  if (!item.boundVariables) Object.defineProperty(item, "boundVariables", { value: readOnly({}, name) });
}

function remember(object, name, value) {
  const isTracks = name === "gridColumnSizes" || name === "gridRowSizes";
  if (BINDABLE_LISTS.has(name) && isArray(value)) for (const item of value) allowBindings(item, name);
  const guarded = readOnly(isTracks ? value.map((_, index) => track(object, name, value, index)) : value, name);
  return (cacheOf(object[STATE], name)[name] = guarded);
}

function read(object, name) {
  const state = object[STATE];
  const cache = cacheOf(state, name);
  if (!(name in cache) && state.list) readAhead(state, name);
  return name in cache ? cache[name] : remember(object, name, ask("get", state.number, name, null));
}

const runs = new Map();

// A script that reads one member of node after node in a list is sent those of the next ones too, ever more of them.
function readAhead({ list, index }, name) {
  const last = runs.get(name);
  const clock = TREE_MEMBERS.has(name) ? treeClock : valueClock;
  const goesOn = last?.list === list && last.clock === clock && index > last.index && index < last.index + last.size * 3;
  const size = goesOn ? Math.min(last.size * 2, MOST_READ_AHEAD) : 1;
  runs.set(name, { list, clock, index, size });
  if (size === 1) return;
  const next = list.slice(index, index + size).filter((object) => name in object);
  const numbers = next.map((object) => object[STATE].number);
  ask("gather", 0, name, numbers).forEach((value, at) => remember(next[at], name, value));
}

function readOnly(root, name) {
  if (typeof root !== "object" || root === null) return root;
  const refuse = () => {
    throw new TypeError(`"${name}" is read-only in place. ${adviceFor(name)}`);
  };
  const traps = { set: refuse, deleteProperty: refuse, defineProperty: refuse };
  if (root[STATE]) return root;
  const guard = (value) => {
    if (typeof value !== "object" || value === null || value[STATE] || tracks.has(value)) return value;
    if (value instanceof Uint8Array) return value;
    if (isArray(value) && value[0]?.[STATE]) return new Proxy(value, traps);
    for (const key of Object.keys(value)) value[key] = guard(value[key]);
    return new Proxy(value, traps);
  };
  return guard(root);
}

function adviceFor(name) {
  if (name === "children") return "Use appendChild, insertChild or remove, or work on a copy: [...node.children]";
  if (name === "selection") return "Assign a new array: page.selection = [...page.selection, node]";
  return `Change a copy and assign it: const copy = structuredClone(node.${name}); /* edit copy */ node.${name} = copy`;
}

// Figma lets scripts write the type and value of a grid track in place.
const tracks = new WeakSet();

function track(node, name, list, index) {
  const proxy = new Proxy(list[index], {
    set(item, key, value) {
      const changed = node[name].map((each, at) => (at === index ? { ...each, [key]: value } : each));
      write(node, name, changed);
      Object.assign(item, node[name][index]);
      return true;
    },
  });
  tracks.add(proxy);
  return proxy;
}
