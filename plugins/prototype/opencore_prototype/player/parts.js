// Builds a screen's elements from its parts.

const model = JSON.parse(document.getElementById("model").textContent);
const pictureUrls = new Map();

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function place(made, [left, top, width, height]) {
  for (const [name, value] of Object.entries({ left, top, width, height })) made.style[name] = `${value}px`;
  return made;
}

function pictureUrl(index) {
  if (!pictureUrls.has(index)) {
    const pieces = model.pictures[index].map((piece) => (typeof piece === "number" ? model.images[piece] : piece));
    pictureUrls.set(index, URL.createObjectURL(new Blob(pieces, { type: "image/svg+xml" })));
  }
  return pictureUrls.get(index);
}

function build(part) {
  if (part.picture !== undefined) {
    const image = place(element("img", "part"), part.box);
    return Object.assign(image, { src: pictureUrl(part.picture), alt: part.label ?? "", decoding: "sync" });
  }
  const made = element("div", "part");
  if (part.states) showState(Object.assign(made, { states: part.states, firstState: part.state, layerName: part.name }), part.state);
  else fill(made, part);
  return made;
}

function fill(made, part) {
  const radius = part.radii?.map((each) => `${each}px`).join(" ") ?? "";
  const blur = part.blur ? `blur(${part.blur / 2}px)` : "";
  place(made, part.box);
  Object.assign(made.style, { opacity: part.opacity ?? 1, borderRadius: radius, backdropFilter: blur });
  if (part.id) made.dataset.id = part.id;
  const parts = (part.parts ?? []).map(build);
  const layers = part.extent ? [part.surface && build(part.surface), viewport(part, parts), part.border && build(part.border)] : parts;
  made.replaceChildren(...layers.filter(Boolean), ...(part.notes ? [notePin(part.notes)] : []));
  listen(made, part);
}

function viewport(part, parts) {
  const [, , width, height] = part.box;
  const across = ["HORIZONTAL", "BOTH"].includes(part.scroll);
  const down = ["VERTICAL", "BOTH"].includes(part.scroll);
  const fixed = part.fixed.map((each) => {
    const made = build(each);
    made.classList.add("solid");
    if (each.bottom) made.style.marginTop = "var(--cut, 0px)";
    return made;
  });
  const content = element("div", "part", element("div", "fixed", ...fixed), ...parts);
  place(content, [0, 0, across ? part.extent[0] : width, down ? part.extent[1] : height]);
  const made = place(element("div", across || down ? "part scroller" : "part", content), [0, 0, width, height]);
  made.style.borderRadius = "inherit";
  if (across || down) {
    made.style.overflow = `${across ? "auto" : "hidden"} ${down ? "auto" : "hidden"}`;
    made.style.setProperty("--cut", "0px");
    made.tabIndex = 0;
  } else if (part.clips) made.style.overflow = "clip";
  return made;
}

function notePin(notes) {
  const pin = element("button", "note", String(notes.length));
  pin.setAttribute("aria-label", "Show notes");
  pin.addEventListener("click", (event) => {
    event.stopPropagation();
    const card = document.getElementById("note-card");
    card.replaceChildren(...notes.map((note) => element("p", "", element("b", "", note.author ?? ""), note.text)));
    card.hidden = false;
  });
  return pin;
}
