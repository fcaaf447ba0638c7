// The script's end of the pipe. bridge.py describes the messages.
// The files of this folder run as one function body, so they share their names and hide them from scripts.

const { __send: sendLine, __ask: askLine } = globalThis;
delete globalThis.__send;
delete globalThis.__ask;

const { Promise } = globalThis; // Scripts get a watched one.
const { parse, stringify } = JSON;
const { isArray } = Array;
const MIXED = Symbol("figma.mixed");
const STATE = Symbol("state");
const BATCH_SIZE = 1000;
const BATCH_CHARACTERS = 1 << 20;
const DEEPEST_VALUE = 40; // A stack trace holds 64 frames at most, and the script's line must be among them.

let queue = [];
let queuedCharacters = 0;
let tagged = false; // Whether what is about to be sent holds a tag.
let position = 0; // How many operations there have been.
let batchFrom = 0;
let batchUntil = 0;

function tag(name, value) {
  tagged = true;
  return { $: name, v: value };
}

// A copy that JSON can hold, so that a later edit of the script's own value does not reach the queue.
function encode(value, name, depth) {
  switch (typeof value) {
    case "number":
      return value - value === 0 ? value : tag("number", String(value));
    case "string":
      queuedCharacters += value.length;
      return value;
    case "object":
      break;
    case "boolean":
      return value;
    case "bigint":
      return encode(Number(value));
    case "undefined":
      return null;
    default:
      if (value === MIXED) return tag("mixed", 0);
      throw new TypeError(`in ${name}: a ${typeof value} cannot be passed here`);
  }
  if (value === null) return null;
  if (++depth > DEEPEST_VALUE) throw new TypeError(`in ${name}: the value contains itself, or is nested too deeply`);
  if (isArray(value)) {
    const copy = [];
    for (let index = 0; index < value.length; index++) copy[index] = encode(value[index], name, depth);
    return copy;
  }
  if (value[STATE]) return tag("ref", value[STATE].number);
  if (value.constructor !== Object) {
    if (value instanceof Uint8Array) return tag("bytes", encode(value.toBase64()));
    if (value instanceof ArrayBuffer) return encode(new Uint8Array(value));
    if (value instanceof Promise) throw new TypeError(`in ${name}: got a promise. Put "await" before the call that made it`);
    if (Symbol.iterator in value) return encode([...value], name, depth);
  }
  const copy = { ...value };
  for (const key in copy) {
    const item = copy[key];
    if (item !== undefined && (typeof item !== "number" || item - item !== 0)) copy[key] = encode(item, name, depth);
  }
  return "$" in copy ? tag("object", copy) : copy;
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
  if (queue.length) sendLine(stringify(["batch", position - queue.length / 4, queue, tagged]));
  queue = [];
  queuedCharacters = 0;
  tagged = false;
}

function tell(kind, ...jsons) {
  flush();
  // The engine hands only flat strings to Python, and `join` makes one.
  sendLine(["[", [stringify(kind), ...jsons].join(), "]"].join(""));
}

function ask(action, number, name, value) {
  const operation = [action, number, name, encode(value, name, 0)];
  const line = stringify(["ask", operation, tagged]);
  flush();
  position++;
  const reply = parse(askLine(line));
  if (reply.error !== undefined) throw new (reply.isType ? TypeError : Error)(reply.error);
  return decode(reply.value);
}

const batching = () => position >= batchFrom && position < batchUntil;

// Whether an array or object holds only what JSON says exactly.
function isData(value, depth) {
  if (depth === 0) return false;
  if (value.constructor !== Object && !isArray(value)) return false;
  for (const key in value) {
    const item = value[key];
    if (typeof item === "number") {
      if (item - item !== 0) return false;
    } else if (typeof item === "object") {
      if (item !== null && !isData(item, depth - 1)) return false;
    } else if (typeof item !== "string" && typeof item !== "boolean") return false;
  }
  return true;
}

// Go on without the answer. If the operation fails, the host starts the script again and has it wait here.
function post(action, number, name, value) {
  if (position < batchFrom || position >= batchUntil) return void ask(action, number, name, value);
  if (typeof value === "object" && value !== null && isData(value, DEEPEST_VALUE)) {
    action = action === "set" ? "set json" : "call json";
    queuedCharacters += (value = stringify(value)).length;
  } else if (typeof value !== "number" || value - value !== 0) value = encode(value, name, 0);
  position++;
  if (queue.push(action, number, name, value) >= BATCH_SIZE * 4 || queuedCharacters > BATCH_CHARACTERS) flush();
}
