// The host's API objects, as JavaScript objects.

const { create, defineProperty, hasOwn } = Object;
// By number. The script numbers its own new nodes downwards. The engine's Map is slow with many integer keys.
const hostObjects = [null];
const ownObjects = [null];
const prototypes = [];
const createdShapes = new Map();
const CREATORS = /^create(Frame|Component|Section|Rectangle|Ellipse|Polygon|Star|Line|Vector|Slice|Text)$/;
let lastOwnNumber = 0;

const objectAt = (number) => (number < 0 ? ownObjects[-number] : hostObjects[number]);

function objectFor({ v: number, shape, members, known }) {
  if (members) prototypes[shape] = prototypeWith(members);
  const object = objectAt(number) ?? newObject(number, shape);
  const state = object[STATE];
  if (state.shape !== shape) Object.setPrototypeOf(object, prototypes[(state.shape = shape)]);
  if (known) {
    state.id = known.id;
    cacheOf(state, "name").name = known.name;
    cacheOf(state, "type").type = known.type;
  }
  return object;
}

// In a long list, an object that the script has met is just its number.
function objectsFor(references) {
  const list = references.map((each) => (typeof each === "number" ? objectAt(each) : objectFor(each)));
  for (let index = 0; index < list.length; index++) {
    const state = list[index][STATE];
    state.list = list;
    state.index = index;
  }
  return list.slice();
}

const ownId = {
  enumerable: true,
  get() {
    return (this[STATE].id ??= read(this, "id"));
  },
  set(value) {
    ask("set", this[STATE].number, "id", value);
  },
};

function newObject(number, shape) {
  const prototype = prototypes[shape];
  const object = create(prototype);
  defineProperty(object, STATE, { value: { number, shape } });
  if (hasOwn(prototype, "id")) defineProperty(object, "id", ownId);
  if (number < 0) ownObjects[-number] = object;
  else hostObjects[number] = object;
  return object;
}

function write(object, name, value) {
  if (value === undefined) throw new TypeError(`in set_${name}: the value is undefined`);
  changeEverything();
  if (name === "skipInvisibleInstanceChildren") skipsInvisible = true;
  ask("set", object[STATE].number, name, value);
}

function setterFor(name, sort) {
  const waits = sort !== "writable" || RESHAPING_MEMBERS.test(name);
  return function (value) {
    if (waits || value === undefined) return write(this, name, value);
    valueClock++;
    if (skipsInvisible && name === "visible") treeClock++;
    post("set", this[STATE].number, name, value);
  };
}

// Every prototype ends here, so this sees just the members that an object lacks.
const lacking = new Proxy(
  class APIObject {
    toJSON() {
      return ask("describe", this[STATE].number, "", null);
    }
  }.prototype,
  {
    get(base, name, object) {
      if (typeof name === "symbol" || name in base || name === "then" || !Object.hasOwn(object, STATE)) {
        return Reflect.get(base, name, object);
      }
      const value = read(object, name); // Throws, unless the node has changed its type.
      return Object.hasOwn(Object.getPrototypeOf(object), name) ? object[name] : value;
    },
    set(base, name, value, object) {
      write(object, String(name), value);
      return true;
    },
  },
);

function prototypeWith(members) {
  const prototype = Object.create(lacking);
  for (const [name, sort] of Object.entries(members)) {
    const isValue = sort === "value" || sort === "writable";
    const method = isValue ? null : methodFor(name, sort);
    Object.defineProperty(prototype, name, {
      enumerable: isValue,
      get() {
        return method ?? read(this, name);
      },
      set: setterFor(name, sort),
    });
  }
  if (members.toArray) {
    Object.defineProperty(prototype, Symbol.iterator, {
      value() {
        return this.toArray().values();
      },
    });
  }
  return prototype;
}

function call(object, name, values, send = ask) {
  while (values.length && values[values.length - 1] === undefined) values.pop();
  return send("call", object[STATE].number, name, values);
}

function createNode(figma, name) {
  const shape = createdShapes.get(name);
  if (shape === undefined || !batching()) {
    const node = call(figma, name, []);
    createdShapes.set(name, node[STATE].shape);
    return node;
  }
  postCreation(figma[STATE].number, name, --lastOwnNumber);
  return newObject(lastOwnNumber, shape);
}

function callback(name, value, optional) {
  if (typeof value === "function") return value;
  if (optional && (value === undefined || value === null)) return () => true;
  throw new TypeError(`in ${name}: expected a function, such as node => node.name === "Card"`);
}

// Members that take a callback run here, on the candidates that the host lists.
const WITH_CALLBACKS = {
  __proto__: null,
  findAll: (node, test) => call(node, "findAll", []).filter(callback("findAll", test, true)),
  findOne: (node, test) => call(node, "findAll", []).find(callback("findOne", test)) ?? null,
  findChildren: (node, test) => node.children.filter(callback("findChildren", test, true)),
  findChild: (node, test) => node.children.find(callback("findChild", test)) ?? null,
  notify: (figma, message) => (call(figma, "notify", [message]), { cancel() {} }),
  each: (found, visit) => (found.toArray().forEach(callback("each", visit)), found),
  map: (found, convert) => found.toArray().map(callback("map", convert)),
  filter: (found, test) => ask("subset", found[STATE].number, "", found.toArray().filter(callback("filter", test))),
};

function methodFor(name, sort) {
  const [local, creates, send] = [WITH_CALLBACKS[name], CREATORS.test(name), sort === "procedure" ? post : ask];
  const changesValues = !local && !READING_METHODS.test(name);
  const changesTree = changesValues && !RESTYLING_METHODS.test(name);
  function method(...values) {
    // `const {rgb} = figma.util` and `list.map(figma.getNodeById)` lose their object.
    const object = this?.[STATE] ? this : ownerOf(name);
    if (local) return local(object, values[0]);
    // `map` adds an index and the list.
    if (values.length > 2 && isArray(values[2]) && values[2][values[1]] === values[0]) values.length = 1;
    if (changesValues) valueClock++;
    if (changesTree || (changesValues && skipsInvisible)) treeClock++;
    return creates && !values.length ? createNode(object, name) : call(object, name, values, send);
  }
  if (!name.endsWith("Async") && name !== "screenshot") return method;
  return function (...values) {
    try {
      return Promise.resolve(method.apply(this, values));
    } catch (error) {
      return rejection(error);
    }
  };
}

function ownerOf(name) {
  const owner = hostObjects.find((each) => each && !("id" in each || "toArray" in each) && name in each);
  if (owner) return owner;
  throw new TypeError(`${name} was called without its object. Write node.${name}(…)`);
}

function toolbox() {
  const names = () => ask("tools", 0, "", null);
  const tool = (name) => (values = {}) => {
    if (typeof values !== "object" || values === null || Array.isArray(values) || Object.hasOwn(values, STATE)) {
      throw new TypeError(`tools.${name} takes one object of arguments, such as {id: node.id}`);
    }
    batchUntil = 0; // A tool can have effects outside the document, so from here on the script must not run twice.
    changeEverything();
    return ask("tool", 0, name, values);
  };
  return new Proxy(
    {},
    {
      get: (base, name) => (typeof name === "symbol" || name in base || /^(then|toJSON)$/.test(name) ? base[name] : tool(name)),
      has: (base, name) => names().includes(name),
      ownKeys: names,
      getOwnPropertyDescriptor: (base, name) => ({ value: tool(name), enumerable: true, configurable: true }),
    },
  );
}
