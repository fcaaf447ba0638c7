// Typing on the canvas. An unseen textarea takes the keys, the input method and the clipboard. The engine draws the
// text as it is typed, and says where the caret goes. What is typed becomes one step when the user leaves or styles it.
import { h, hasMod, isField } from "../core/dom.js";
import { caretBox, indexAt, movedBy, spliceBetween, wordAt } from "./carets.js";
import { applied, unapplied } from "./geometry.js";

const EMPHASES = { b: "bold", i: "italic", u: "underline" };
const NEW_LINE_HEIGHT = 19;

export class Typing {
  /** The `layer` and its `lines`, while a text is being edited. */
  shape = /** @type {any} */ (null);
  input = h("textarea", { class: "typing", "aria-label": "Text on the canvas", spellcheck: "false", hidden: true });
  /** `{id}` of a layer, or `{at, width}` of a text that does not exist yet, with `after` while it is being saved. */
  #subject = /** @type {any} */ (null);
  #draft = /** @type {any} */ (null);
  #was = "";
  #last = "";
  #splices = /** @type {any[]} */ ([]);

  /** @param {Board} board */
  constructor(board) {
    const { app } = (this.board = board);
    this.input.addEventListener("input", () => this.#typed());
    this.input.addEventListener("keydown", (event) => this.#keydown(event));
    this.input.addEventListener("blur", () => this.commit());
    for (const name of ["selectionchange", "keyup"]) this.input.addEventListener(name, () => this.#selected());
    app.on("commit", () => this.commit());
    app.on("tool", (tool) => tool === "move" || this.end());
    for (const name of ["state", "saving"]) app.on(name, () => this.#follow());
    addEventListener("keydown", (event) => this.#reclaim(event), true);
    app.root.addEventListener("focusout", (event) => this.#refocus(event));
  }

  /** When a field or a picker is done, the text takes the focus back: an input method writes only where that is. */
  #refocus({ target, relatedTarget }) {
    if (relatedTarget || !target.closest(".properties, [popover]")) return;
    queueMicrotask(() => {
      const isFree = document.activeElement === document.body && !this.board.app.root.querySelector(":popover-open");
      if (this.shape && isFree) this.input.focus({ preventScroll: true });
    });
  }

  /** After a visit to the Design panel the keys are the text's again, and no shortcuts. */
  #reclaim(event) {
    const isElsewhere = isField(event.target) || this.board.app.root.querySelector("dialog[open], :popover-open");
    if (!this.shape || isElsewhere || /^(Tab|Control|Meta|Shift)$/.test(event.key)) return;
    if (hasMod(event) && /^[szy]$/i.test(event.key)) return;
    event.stopPropagation();
    this.input.focus({ preventScroll: true });
    this.#keydown(event);
  }

  /** With a point on screen the caret goes there. Otherwise all is selected. */
  async edit(layer, point) {
    const { app } = this.board;
    const shape = app.mayEdit() && (await app.act("carets", { id: layer.id }));
    if (!shape) return;
    app.request("fetch_fonts", { id: layer.id }).catch((error) => app.complain(error));
    await app.typeAhead.handOver(() => {
      this.#start({ id: layer.id }, shape, shape.text);
      if (point) this.press(point, { detail: 1 });
      else this.#select(0, shape.text.length);
    });
  }

  create(at, width) {
    const layer = { matrix: [1, 0, 0, 1, ...at], size: [width ?? 0, NEW_LINE_HEIGHT] };
    const lines = [{ start: 0, top: 0, height: NEW_LINE_HEIGHT, xs: [0] }];
    this.board.app.select([]);
    return this.board.app.typeAhead.handOver(() => this.#start({ at, width }, { layer, lines, text: "" }, ""));
  }

  #start(subject, shape, text) {
    this.end();
    [this.#subject, this.shape, this.input.hidden] = [subject, shape, false];
    this.#reset(text);
    this.input.focus({ preventScroll: true });
  }

  #reset(text) {
    this.input.value = text;
    // A textarea turns every line ending into "\n", after which its places are no longer the text's own.
    [this.#was, this.#last, this.#splices] = [text, this.input.value, []];
  }

  end() {
    if (!this.shape) return;
    const hadFocus = document.activeElement === this.input;
    this.commit(true);
    [this.shape, this.#subject, this.input.hidden] = [null, null, true];
    if (hadFocus) this.board.canvas.focus();
    this.#selected();
  }

  /** An empty text is left as a trial until the end, since saving it removes the layer. */
  commit(isEnd = false) {
    const [draft, subject, text] = [this.#draft, this.#subject, this.input.value];
    if (!draft || (!text && !isEnd)) return;
    this.#draft = null;
    this.board.app.intentions.typing({}, null);
    if (text === this.#was) return void draft.withdraw();
    const made = this.board.app.report(draft.make(...this.#edit()));
    [this.#was, this.#splices] = [text, []];
    if (subject.id || subject.after) return;
    subject.after = draft.ticket;
    made.then((result) => {
      Object.assign(subject, { id: result?.ids[0], after: undefined });
      if (subject !== this.#subject || !this.#draft) return;
      this.#draft = null; // It had no layer to show itself on.
      this.#show();
    });
  }

  /** @returns {[string, object]} */
  #edit() {
    const [{ id, after, at, width }, text] = [this.#subject, this.input.value];
    if (!id && !after) return ["write_text", { text, at, width }];
    return [
      "reword",
      { text, was: this.#was, splices: this.#was.includes("\r") ? [] : structuredClone(this.#splices) },
    ];
  }

  #typed() {
    const { value, selectionEnd } = this.input;
    const [splice, last] = [spliceBetween(this.#last, value, selectionEnd), this.#splices.at(-1)];
    if (last && splice[0] === splice[1] && splice[0] === last[0] + last[2].length) last[2] += splice[2];
    else this.#splices.push(splice);
    this.#last = value;
    this.#show();
    this.#selected();
  }

  #show() {
    const [{ app }, subject] = [this.board, this.#subject];
    const aim = subject.after ? { after: subject.after } : { ids: [subject.id ?? app.state.page.id] };
    this.#draft ??= app.intentions.begin(aim);
    app.intentions.typing(aim, this.input.value === this.#was ? null : this.#edit());
    this.#draft.onShown = (shape) => {
      if (shape && subject === this.#subject) this.shape = shape;
      this.#selected();
    };
    const [name, args] = this.#edit();
    this.#draft.show(
      name,
      { ...args, ...(!this.input.value && subject.id && { splices: null }) },
      { with_carets: true },
    );
  }

  /** Takes in a new style, or another writer's words, unless there is typing that has not been saved. */
  async #follow() {
    const [{ app }, subject] = [this.board, this.#subject];
    if (!subject?.id || this.#draft) return;
    const shape = await app.request("carets", { id: subject.id }).catch(() => null);
    if (subject !== this.#subject || this.#draft) return;
    if (!shape || !shape.layer.ancestors.includes(app.state.page.id)) return this.end();
    if (!app.selectedIds.includes(subject.id) && document.activeElement !== this.input) return this.end();
    this.shape = shape;
    if (shape.text !== this.#was && !app.intentions.isSaving) {
      const { selectionStart, selectionEnd } = this.input;
      this.#reset(shape.text);
      this.input.setSelectionRange(selectionStart, selectionEnd);
    }
    this.#selected();
  }

  #select(anchor, focus) {
    this.input.setSelectionRange(
      Math.min(anchor, focus),
      Math.max(anchor, focus),
      focus < anchor ? "backward" : "forward",
    );
    this.#selected();
  }

  get #ends() {
    const { selectionStart, selectionEnd, selectionDirection } = this.input;
    return selectionDirection === "backward" ? [selectionEnd, selectionStart] : [selectionStart, selectionEnd];
  }

  #selected() {
    const { app, camera, repaint } = this.board;
    const { selectionStart: start, selectionEnd: end, value } = this.input;
    const span =
      this.#subject?.id && start < end && end - start < value.length ? { id: this.#subject.id, start, end } : null;
    if (JSON.stringify(span) !== JSON.stringify(app.span)) app.emit("span", (app.span = span));
    if (this.shape) {
      // An input method shows its candidates beside the textarea.
      const [left, top] = camera.toScreen(applied(this.shape.layer.matrix, caretBox(this.shape.lines, end)));
      Object.assign(this.input.style, { left: `${left}px`, top: `${top}px` });
    }
    repaint();
  }

  #local(point) {
    return unapplied(this.shape.layer.matrix, this.board.camera.toPage(point));
  }

  holds(point) {
    const slack = 4 / this.board.camera.zoom;
    return (
      Boolean(this.shape) &&
      this.#local(point).every((at, axis) => at > -slack && at < this.shape.layer.size[axis] + slack)
    );
  }

  /** Gives the gesture that extends the selection. */
  press(point, { detail, shiftKey = false }) {
    const index = indexAt(this.shape.lines, this.#local(point));
    const anchor = shiftKey ? this.#ends[0] : index;
    const [from, to] =
      detail > 2 ? [0, this.input.value.length] : detail > 1 ? wordAt(this.input.value, index) : [anchor, index];
    this.input.focus({ preventScroll: true });
    this.#select(from, to);
    return {
      cursor: "text",
      move: (next) => this.shape && this.#select(anchor, indexAt(this.shape.lines, this.#local(next))),
    };
  }

  #keydown(event) {
    if (event.isComposing) return;
    const how = hasMod(event) && !event.altKey && EMPHASES[event.key.toLowerCase()];
    const moved = hasMod(event) ? undefined : movedBy(event.key, this.shape, this.input.value, this.#ends[1]);
    const travel = hasMod(event) && { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
    if (event.key === "Escape" || (event.key === "Enter" && hasMod(event))) this.end();
    else if (how) this.#emphasize(how);
    else if (moved !== undefined) this.#select(event.shiftKey ? this.#ends[0] : moved, moved);
    else if (travel && !this.#draft) this.board.app.actions[travel].run();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  #emphasize(how) {
    const { selectionStart, selectionEnd, value } = this.input;
    if (!value) return;
    this.commit();
    const span = selectionStart < selectionEnd ? [selectionStart, selectionEnd] : null;
    this.board.app.edit("emphasize", { how, span }, this.#subject.id && [this.#subject.id]);
  }
}
