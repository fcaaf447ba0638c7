// What is typed while a text or a field is still to open, as behind a slow save. An unseen textarea has the focus
// meanwhile, since input methods, dead keys and emoji pickers give their text only to a field. Each key and each piece
// of text then waits for its turn, and goes to the field that is open by then.
import { h, hasMod, isCharacter, isField, isTyping } from "./dom.js";

const MOVES = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "backward",
  ArrowDown: "forward",
  Home: "backward",
  End: "forward",
};
const COMMANDS = { Backspace: "delete", Delete: "forwardDelete", Enter: "insertLineBreak" };

export class TypeAhead {
  input = h("textarea", { class: "type-ahead", "aria-label": "Typing ahead", tabindex: -1, hidden: true });
  /** Where the focus came from. */
  #origin = /** @type {any} */ (null);
  #composition = /** @type {PromiseWithResolvers<void> | null} */ (null);
  isHandingOver = false;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.input.addEventListener("beforeinput", (event) => {
      if (event.isComposing) return;
      event.preventDefault();
      this.#takeText(event.data);
    });
    this.input.addEventListener("compositionstart", () => this.#setComposition(Promise.withResolvers()));
    this.input.addEventListener("compositionend", (event) => {
      this.#takeText(event.data);
      this.#setComposition(null);
    });
    app.root.addEventListener("focusin", (event) => this.#follow(event));
  }

  get isOn() {
    return !this.input.hidden;
  }

  /** Whether text would now go into a field. A panel is `stranded` while it stands in for one that is gone. */
  get hasField() {
    const target = document.activeElement;
    return target !== this.input && (isTyping({ target }) || Boolean(target?.matches(".stranded")));
  }

  /** Call it after taking a turn that may open a field. It lasts until no turn is waiting. */
  async begin() {
    if (this.isOn || !this.app.turns.isBusy) return;
    [this.#origin, this.input.hidden] = [document.activeElement, false];
    this.#hold();
    await this.app.turns.idle();
    const mayReturn = document.activeElement === this.input && !isField(this.#origin);
    if (mayReturn) this.#origin.focus({ preventScroll: true });
    this.input.blur();
    Object.assign(this.input, { hidden: true, value: "" });
  }

  /** Runs `open`, which gives a field the focus. That would cut off a word that is being composed, so it waits. */
  handOver(open) {
    if (this.#composition) return this.#composition.promise.then(() => this.handOver(open));
    this.isHandingOver = true;
    try {
      return this.app.turns.within(open);
    } finally {
      this.isHandingOver = false;
    }
  }

  /** Runs `open` after all earlier input, once the state has the selection that this leads to. */
  defer(open) {
    this.#take(() => this.app.intentions.selected().then(() => this.handOver(open)));
    this.begin();
    this.input.focus({ preventScroll: true });
  }

  /** `otherwise` runs if no field is open at the key's turn. */
  takeKey(event, otherwise) {
    this.#take(() => (this.hasField ? this.app.turns.within(() => retype(event)) : otherwise()));
  }

  #takeText(text) {
    if (text) this.#take(() => this.hasField && insertText(text));
  }

  #take(step) {
    this.app.inTurn(async () => {
      await step();
      this.#hold();
    });
  }

  #hold() {
    if (this.isOn && !this.hasField && !document.activeElement?.closest("[popover], dialog, select"))
      this.input.focus({ preventScroll: true });
  }

  /** A field that the user goes to meanwhile gets the focus after what they typed before has gone to its own. */
  #follow({ target, relatedTarget }) {
    if (!this.isOn || target === this.input || this.isHandingOver) return;
    if (!this.hasField) {
      this.#origin = target;
      return this.#hold();
    }
    if (relatedTarget === this.input) this.defer(() => target.focus());
  }

  /** The textarea shows while it holds such a word. */
  #setComposition(composition) {
    if (this.#composition) setTimeout(this.#composition.resolve); // The next syllable may begin at once.
    this.#composition = composition;
    this.input.classList.toggle("composing", Boolean(composition));
  }
}

export const insertText = (text) => document.execCommand("insertText", false, text);

function unitOf(event) {
  if (["Home", "End"].includes(event.key)) return hasMod(event) ? "documentboundary" : "lineboundary";
  if (["ArrowUp", "ArrowDown"].includes(event.key)) return event.metaKey ? "documentboundary" : "line";
  return event.metaKey ? "lineboundary" : event.ctrlKey || event.altKey ? "word" : "character";
}

/** Gives a key to the field that has the focus, and does what the browser would do for a real one. */
function retype(event) {
  const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
  const again = new KeyboardEvent("keydown", { key, shiftKey, ctrlKey, metaKey, altKey, cancelable: true });
  if (!document.activeElement?.dispatchEvent(again)) return;
  const unit = unitOf(event);
  const withMod = hasMod(event) && { a: "selectAll", z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
  if (isCharacter(event)) insertText(key);
  else if (key in MOVES) getSelection()?.modify(shiftKey ? "extend" : "move", MOVES[key], unit);
  else if (withMod) document.execCommand(withMod);
  else if (key in COMMANDS) {
    const { selectionStart, selectionEnd } = /** @type {HTMLInputElement} */ (document.activeElement);
    if (unit !== "character" && key !== "Enter" && selectionStart === selectionEnd)
      getSelection()?.modify("extend", key === "Delete" ? "forward" : "backward", unit);
    document.execCommand(COMMANDS[key]);
  }
}
