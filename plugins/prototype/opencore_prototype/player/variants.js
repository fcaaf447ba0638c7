// The variants that interactive components show, and what they remember of them.

const PASSING = ["ON_HOVER", "ON_PRESS"];

/** The element stays the same through a change of variant, so that it keeps the pointer and the focus. */
function showState(host, id) {
  const nested = choicesIn(host);
  host.state = id;
  fill(host, host.states[id]);
  restoreChoices(host, nested);
}

const outermostHosts = (made) => [...made.children].flatMap((each) => (each.states ? [each] : outermostHosts(each)));

function leadsTo(part, triggers, id) {
  const own = (part.reactions ?? []).filter((each) => triggers.includes(each.trigger.type));
  const inner = [...(part.parts ?? []), ...(part.fixed ?? [])];
  return own.some(({ actions }) => actions.some((each) => each.destinationId === id)) || inner.some((each) => leadsTo(each, triggers, id));
}

/** A click may have led from one hovered variant to another. This is the one whose hover shows the present one. */
function stateWithout(host, triggers, state = host.state) {
  return Object.keys(host.states).find((id) => id !== state && leadsTo(host.states[id], triggers, state)) ?? state;
}

/** For each component in an element, the variant that the user has brought it to, and the same for those inside it. */
function choicesIn(made) {
  return outermostHosts(made).map((host) => {
    const state = host.state === host.firstState ? null : PASSING.reduceRight((at, each) => stateWithout(host, [each], at), host.state);
    return { name: host.layerName, state: state === host.firstState ? null : state, nested: choicesIn(host) };
  });
}

function restoreChoices(made, choices) {
  const left = [...choices];
  for (const host of left.length ? outermostHosts(made) : []) {
    const at = left.findIndex((each) => each.name === host.layerName);
    const [{ state, nested }] = at < 0 ? [{ nested: [] }] : left.splice(at, 1);
    if (state && host.states[state]) showState(host, state);
    restoreChoices(host, nested);
  }
}
