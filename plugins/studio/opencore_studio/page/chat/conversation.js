// Where the conversation stands, worked out from its events. It is `app.conversation`.

const fresh = () => ({
  started: false,
  running: false,
  changed: false,
  proposal: null,
  resumable: false,
  usage: null,
});

function changes(event, now) {
  switch (event.type) {
    case "start":
      return { started: true, running: true, changed: false, resumable: false };
    case "tool_result":
      return { changed: now.changed || event.changed };
    case "usage":
      return { usage: event };
    case "proposal":
      return { proposal: event };
    case "done":
    case "restored":
      return { running: false, resumable: event.resumable, proposal: event.proposed === false ? null : now.proposal };
    case "accepted":
      return { proposal: null };
    case "rejected":
      return { proposal: null, resumable: now.resumable && Boolean(event.part) };
  }
}

export function followConversation(app) {
  app.conversation = fresh();

  function take(event) {
    const found = changes(event, app.conversation);
    Object.assign(app.conversation, found);
    return Boolean(found);
  }
  app.on("chat", ({ event }) => take(event) && app.emit("conversation", app.conversation));
  app.on("transcript", ({ events }) => {
    app.conversation = fresh();
    events.forEach(take);
    app.emit("conversation", app.conversation);
  });
}
