// Everything that a key, a button or a menu can do. `keys` are as in shortcuts.js. The group is its heading in the help.
import { playPrototype } from "../panels/prototype.js";
import { exportSelection } from "../properties/export.js";
import { editActions } from "./edit-actions.js";
import { chooseFiles, PICTURES } from "./files.js";
import { showShortcuts } from "./shortcuts.js";

const LEAD_TO_TYPING = ["textTool", "components", "note", "children", "find", "rename", "ask"];

/**
 * @param {App} app
 * @returns {Record<string, Action>}
 */
export function makeActions(app, canvas, clipboard) {
  const selection = () => app.state.selection;
  const hasChat = () => app.options.show === "all" && Boolean(app.state.models);
  const isWritable = () => !app.state.readOnly;
  const tool = (name) => () => app.setTool(name);
  const open = (name, label) => () => app.typeAhead.handOver(() => app.emit(name, label));
  /** For what starts from the selection as the state has it. */
  const onceSelected = (run) => () => app.intentions.selected().then(run);

  async function selectInside(ids) {
    const children = await app.act("children", { ids });
    if (children?.length) app.select(children);
    else if (selection().length === 1 && selection()[0].type === "TEXT") await canvas.editText(selection()[0]);
  }

  function selectParents() {
    const parents = selection().map((layer) => layer.ancestors[0]);
    if (parents.some((id) => id !== app.state.page.id)) app.select(parents);
  }

  function turnPage(event) {
    const { pages, page } = app.state;
    const next = pages[pages.findIndex(({ id }) => id === page.id) + (event.key === "PageUp" ? -1 : 1)];
    if (next) return app.select([], next.id);
  }

  function togglePanels() {
    const hide = !app.root.matches(".no-left.no-right");
    for (const name of ["no-left", "no-right"]) app.root.classList.toggle(name, hide);
  }

  function placePictures() {
    chooseFiles(`${PICTURES},.svg`, true).then((files) => files.length && clipboard.insert({ files }));
  }

  const groups = {
    Tools: {
      moveTool: ["Move", ["V"], tool("move")],
      handTool: ["Hand", ["H"], tool("hand")],
      frameTool: ["Frame", ["F", "A"], tool("FRAME"), isWritable],
      rectangleTool: ["Rectangle", ["R"], tool("RECTANGLE"), isWritable],
      ellipseTool: ["Ellipse", ["O"], tool("ELLIPSE"), isWritable],
      lineTool: ["Line", ["L"], tool("LINE"), isWritable],
      textTool: ["Text", ["T"], tool("TEXT"), isWritable],
      place: ["Place an image or SVG", ["Mod+Shift+K"], placePictures, isWritable],
      components: ["Insert a component", ["Shift+I"], open("find-component"), isWritable],
      note: ["Leave a note", ["C"], onceSelected(open("write-note")), () => isWritable() && app.offers("add_note")],
    },
    View: {
      zoomIn: ["Zoom in", ["+", "=", "Mod+=", "Mod++"], () => canvas.zoomBy(2)],
      zoomOut: ["Zoom out", ["-", "Mod+-"], () => canvas.zoomBy(0.5)],
      actualSize: ["Zoom to 100%", ["Shift+0", "Mod+0"], () => canvas.zoomTo(1)],
      fitPage: ["Zoom to fit", ["Shift+1"], () => canvas.fitPage()],
      fitSelection: ["Zoom to selection", ["Shift+2"], onceSelected(() => canvas.fitLayers(selection()))],
      turnPage: ["Previous or next page", ["PageUp", "PageDown"], turnPage],
      panels: ["Show or hide the panels", ["Mod+\\"], togglePanels],
      play: ["Play the prototype", ["Mod+Alt+Enter"], () => void playPrototype(app), () => app.offers("prototype")],
      export: ["Export", ["Mod+Shift+E"], onceSelected(() => void exportSelection(app)), () => app.hasTarget],
      help: ["Keyboard shortcuts", ["?"], () => showShortcuts(app)],
    },
    Select: {
      all: [
        "Select all",
        ["Mod+A"],
        onceSelected(() => selectInside([selection()[0]?.ancestors[0] ?? app.state.page.id])),
      ],
      children: ["Select children, or edit text", ["Enter"], onceSelected(() => selectInside(app.selectedIds))],
      parent: ["Select parent", ["Shift+Enter"], onceSelected(selectParents)],
      none: ["Select nothing", ["Escape"], () => (app.tool === "move" ? void app.select([]) : app.setTool("move"))],
      find: ["Find a layer", ["Mod+F"], open("find")],
      rename: ["Rename", ["F2", "Mod+R"], onceSelected(open("edit-field", "Name")), isWritable],
    },
    ...editActions(app, clipboard),
    Chat: {
      ask: ["Write a message", ["/"], open("compose"), hasChat],
      compare: [
        "Before or after",
        ["B"],
        () => void app.act("compare", { side: app.state.preview?.side === "after" ? "before" : "after" }),
        () => Boolean(app.state.preview),
      ],
    },
  };
  const entries = Object.entries(groups).flatMap(([group, actions]) =>
    Object.entries(actions).map(([name, [label, keys, run, available = () => true]]) => [
      name,
      { group, label, keys, run, available, leadsToTyping: LEAD_TO_TYPING.includes(name) },
    ]),
  );
  return Object.fromEntries(entries);
}
