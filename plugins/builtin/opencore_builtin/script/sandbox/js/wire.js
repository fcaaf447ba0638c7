// The script's end of the pipe. wire.py describes the messages.
// The files of this folder run as one function body, so they share their names and hide them from scripts.

const { __send: sendLine, __ask: askLine } = globalThis;
delete globalThis.__send;
delete globalThis.__ask;

const { Promise } = globalThis; // Scripts get a watched one.
const { parse, stringify } = JSON;
const { isArray } = Array;
const { keys: keysOf } = Object;
const MIXED = Symbol("figma.mixed");
const STATE = Symbol("state");
const BATCH_PARTS = 4 * 1000;
const BATCH_CHARACTERS = 1 << 20;
const DEEPEST_VALUE = 40; // A stack trace holds 64 frames at most, and the script's line must be among them.

let queue = [];
let queuedCharacters = 0;
let position = 0; // How many operations there have been.
let batchFrom = 0;
let batchUntil = 0;

const tag = (name, json) => `{"$":"${name}","v":${json}}`;
// Keys and words such as "SOLID" recur, and a look-up is quicker than quoting them.
const [firstKeys, laterKeys, words] = [{ __proto__: null }, { __proto__: null }, { __proto__: null }];

// The value as JSON text. `stringify` would drop or bend what JSON cannot say.
function encode(value, name, depth) {
  if (typeof value === "string") return depth && value.length < 20 ? (words[value] ??= stringify(value)) : stringify(value);
  if (typeof value !== "object" || value === null) return encodeScalar(value, name);
  if (++depth > DEEPEST_VALUE) throw new TypeError(`in ${name}: the value contains itself, or is nested too deeply`);
  if (isArray(value)) {
    let text = "[";
    for (let index = 0; index < value.length; index++) {
      const item = value[index];
      if (index) text += ",";
      text += typeof item === "number" && item - item === 0 ? item : encode(item, name, depth);
    }
    return text + "]";
  }
  if (value.constructor !== Object) {
    if (value[STATE]) return tag("ref", value[STATE].number);
    if (value instanceof Uint8Array) return tag("bytes", stringify(value.toBase64()));
    if (value instanceof ArrayBuffer) return encode(new Uint8Array(value), name, depth);
    if (value instanceof Promise) throw new TypeError(`in ${name}: got a promise. Put "await" before the call that made it`);
    if (Symbol.iterator in value) return encode([...value], name, depth);
  }
  const keys = keysOf(value);
  let text = "";
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index];
    const item = value[key];
    if (item === undefined) continue;
    text += text ? (laterKeys[key] ??= `,${stringify(key)}:`) : (firstKeys[key] ??= `{${stringify(key)}:`);
    text += typeof item === "number" && item - item === 0 ? item : encode(item, name, depth);
  }
  text += text ? "}" : "{}";
  return value.$ === undefined ? text : tag("object", text);
}

function encodeScalar(value, name) {
  if (value === undefined || value === null) return "null";
  if (typeof value === "boolean") return String(value);
  if (typeof value === "bigint") value = Number(value);
  if (typeof value === "number") return value - value === 0 ? String(value) : tag("number", `"${value}"`);
  if (value === MIXED) return tag("mixed", 0);
  throw new TypeError(`in ${name}: a ${typeof value} cannot be passed here`);
}

function decode(value) {
  if (typeof value !== "object" || value === null) return value;
  if (isArray(value)) return value.map(decode);
  switch (value.$) {
    case "ref":
      return objectFor(value);
    case "refs":
      return objectsFor(value.v);
    case "mixed":
      return MIXED;
    case "number":
      return Number(value.v);
    case "bytes":
      return Uint8Array.fromBase64(value.v);
    case "object":
      return Object.fromEntries(decode(value.v));
  }
  for (const key of Object.keys(value)) value[key] = decode(value[key]);
  return value;
}

function flush() {
  if (queue.length) sendLine(["batch", position - queue.length / 4, queue.join("\t")].join("\t"));
  queue = [];
  queuedCharacters = 0;
}

function tell(kind, ...jsons) {
  flush();
  // The engine hands only flat strings to Python, and `join` makes one.
  sendLine(["[", [stringify(kind), ...jsons].join(), "]"].join(""));
}

function ask(action, number, name, value) {
  const line = ['["ask",', stringify([action, number, name]), ",", encode(value, name, 0), "]"].join("");
  flush();
  position++;
  const reply = parse(askLine(line));
  if (reply.error !== undefined) throw new (reply.isType ? TypeError : Error)(reply.error);
  return decode(reply.value);
}

const batching = () => position >= batchFrom && position < batchUntil;

// Go on without the answer. If the operation fails, the host starts the script again and has it wait here.
function post(action, number, name, value) {
  if (position < batchFrom || position >= batchUntil) return void ask(action, number, name, value);
  if (typeof value !== "number" || value - value !== 0) queuedCharacters += (value = encode(value, name, 0)).length;
  position++;
  if (queue.push(action, number, name, value) >= 2 * BATCH_PARTS || queuedCharacters > BATCH_CHARACTERS) flush();
}

// A batch ends before a new node where it can, so that the host gets each along with the writes that follow it.
function postCreation(number, name, newNumber) {
  if (queue.length >= BATCH_PARTS) flush();
  position++;
  queue.push("create", number, name, newNumber);
}
