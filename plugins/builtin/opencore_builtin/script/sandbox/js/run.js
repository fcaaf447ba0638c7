// Runs one job to its end.

// All code has the same file name in a stack trace, so a script is told from this prelude by starting below it.
const PADDING = 2000;
const evaluate = eval;
Error.stackTraceLimit = 64;

let outcome;
let failure;

const fail = (error) => void (failure ??= { error });

function start({ code, watched, figma, batch, jsx, returns }) {
  const padding = "\n".repeat(PADDING - 1);
  if (jsx) {
    const run = () => (returns ? evaluate(`${padding}(() => {\n${code}\n})`)() : evaluate(`${padding}\n${code}`));
    outcome = { json: evaluateJsx(run) };
    return;
  }
  if (figma) {
    [batchFrom, batchUntil] = batch;
    Object.assign(globalThis, { figma: decode(figma), tools: toolbox() });
  }
  watchPromises();
  const compile = (body) => evaluate(`${padding}(async () => {\n${body}\n})`);
  const asWritten = compile(code); // So that a syntax error is about the script's own words.
  (watched ? compile(watched) : asWritten)().then((value) => (outcome = { value }), fail);
}

function report(error) {
  if (error === null || (error instanceof InternalError && /out of memory|string too long/.test(error.message))) {
    throw error; // The worker reports this: here there may be no memory left to do so.
  }
  const frames = error instanceof Error ? [...String(error.stack).matchAll(/<input>:(\d+):(\d+)/g)] : [];
  const [, line, column] = frames.find((frame) => frame[1] > PADDING) ?? [0, PADDING, 0];
  const text = error instanceof Error ? String(error).replace(/^Error: /, "") : `The script threw ${display(error)}`;
  tell("failed", stringify(text.slice(0, 4000).toWellFormed()), line - PADDING, column);
}

// The worker calls this with the job, and then whenever no promise can advance.
// Gives the milliseconds until the next call, or -1 at the end.
function step(job) {
  try {
    if (job) return start(parse(job)), 0;
    if (failure) throw failure.error;
    if (timers.size) return flush(), advanceTimers();
    for (const error of unhandled.values()) throw error;
    if (!outcome) throw new Error("The script waits for a promise that never settles. Resolve it, or do not await it");
    tell("returned", outcome.json ?? toJson(outcome.value));
  } catch (error) {
    report(error);
  }
  return -1;
}
