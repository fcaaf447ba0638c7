// What the parts of the page share: the latest state, events, and requests to the Python half.
import { Intentions } from "./intentions.js";
import { Turns } from "./turns.js";
import { TypeAhead } from "./type-ahead.js";

export class App {
  /** Null until the first one arrives. */
  state = /** @type {State} */ (/** @type {unknown} */ (null));
  offline = "";
  /** `move`, `hand`, or the type of layer that a drag draws. */
  tool = "move";
  /** The part of a text that is selected on the canvas, as `{id, start, end}`. */
  span = /** @type {{id: string, start: number, end: number} | null} */ (null);
  /** While a drag has the selection off the canvas, the state calls it transparent. */
  isLifting = false;
  actions = /** @type {Record<string, Action>} */ ({});
  conversation = /** @type {any} */ (null);
  intentions = new Intentions(this);
  turns = new Turns();
  inTurn = (step) => this.turns.take(step);
  #listeners = new Map();
  #pending = new Map();
  #lastId = 0;
  #send;
  /** Resolves with the first state. */
  ready = new Promise((resolve) => this.on("state", resolve));

  constructor(root, send, options) {
    this.root = root;
    this.options = options;
    this.#send = send;
    this.typeAhead = new TypeAhead(this);
  }

  on(name, listener) {
    this.#listeners.set(name, [...(this.#listeners.get(name) ?? []), listener]);
  }

  emit(name, ...values) {
    for (const listener of this.#listeners.get(name) ?? []) listener(...values);
  }

  /** Calls `listener` with the state whenever what `part` picks from it has changed. */
  watch(part, listener) {
    let last;
    this.on("connected", () => (last = undefined));
    this.on("state", (state) => {
      const now = JSON.stringify([part(state)]);
      if (now === last) return;
      last = now;
      listener(state);
    });
  }

  receive(message) {
    if (message?.type === "reply") {
      const waiting = this.#pending.get(message.id);
      this.#pending.delete(message.id);
      if (message.error) waiting?.reject(Object.assign(new Error(message.error.message), { name: message.error.type }));
      else waiting?.resolve(message.result);
    } else if (message?.type === "state") this.emit("state", (this.state = message.state));
    else if (["damage", "chat", "transcript"].includes(message?.type)) this.emit(message.type, message);
  }

  request(method, params = {}) {
    if (this.offline) return Promise.reject(new Error(this.offline));
    return new Promise((resolve, reject) => {
      this.#pending.set(++this.#lastId, { resolve, reject });
      this.#send({ id: this.#lastId, method, params });
    });
  }

  /** A request that the user made: its warnings and its failure are shown. A failure gives `undefined`. */
  async act(method, params) {
    const result = await this.report(this.request(method, params));
    this.warn(result);
    return result;
  }

  report(promise) {
    return promise.catch((error) => this.notify(error.message, "error"));
  }

  /** Makes an edit to these layers, or else to the selection that the edits before it leave. */
  edit(name, args = {}, ids = /** @type {string[] | undefined} */ (undefined)) {
    return this.report(this.intentions.begin(ids && { ids }).make(name, args));
  }

  /** Sends at once whatever is still being typed, and resolves when every edit so far is saved or refused. */
  async commit() {
    this.emit("commit");
    if (this.turns.isBusy) await this.turns.idle().then(() => this.emit("commit"));
    return this.intentions.saved();
  }

  /** As `commit`, and leaves the note that is being written. A look at another tab, or an undo, does not end a note. */
  save() {
    this.emit("save");
    return this.commit();
  }

  /** Whether the installed plugins make an edit or a feature possible. */
  offers(name) {
    return this.state.edits.includes(name) || this.state.features.includes(name);
  }

  setTool(tool) {
    this.emit("tool", (this.tool = tool));
  }

  warn(result) {
    for (const warning of result?.warnings ?? []) this.notify(warning);
  }

  /** Makes a function that asks for something to show. It keeps one request in flight, and then the newest. */
  latest(method, show) {
    let next = null;
    let busy = false;
    return async (params = {}) => {
      next = params;
      while (next && !busy) {
        const asked = next;
        [next, busy] = [null, true];
        const result = await this.request(method, asked).catch((error) => this.complain(error));
        busy = false;
        if (result !== undefined) show(result, asked);
      }
    };
  }

  /** For requests that the page made by itself. What was just deleted is no fault: a new state follows. */
  complain(error) {
    if (!["NotFoundError", "Disconnected"].includes(error.name) && !this.offline && !this.state?.problem) {
      this.notify(error.message, "error");
    }
  }

  notify(text, kind = "info") {
    this.emit("notice", text, kind);
  }

  get selectedIds() {
    return this.state?.selection.map((layer) => layer.id) ?? [];
  }

  select(ids, page = this.state.page.id) {
    return this.intentions.select(ids, page);
  }

  /** For a click outside the canvas, which must not overtake the keys and clicks that still wait. */
  selectInTurn(ids, page = /** @type {string | undefined} */ (undefined)) {
    this.inTurn(() => void this.select(ids, page));
  }

  /** Whether something is selected, or about to be. */
  get hasTarget() {
    const { ids, after } = this.intentions.aim;
    return Boolean(after || ids?.length);
  }

  /** Why the selection cannot be edited, or nothing. */
  get editRefusal() {
    return this.refusalFor(this.state);
  }

  refusalFor({ onlyProposed }) {
    if (this.state.readOnly) return "This file is open for reading only.";
    return onlyProposed ? "This layer is only proposed. Accept the proposal to edit it." : "";
  }

  mayEdit() {
    if (this.editRefusal) this.notify(this.editRefusal);
    return !this.editRefusal;
  }

  /** Selects layers on whichever page they are, and brings them into view. */
  goTo(ids) {
    this.inTurn(async () => {
      const layers = (await this.act("outlines", { ids })) ?? [];
      if (!layers.length) return this.notify("That layer is no longer there.");
      await this.select(ids, layers[0].ancestors.at(-2));
      this.emit("reveal", layers);
    });
  }

  setTheme(theme) {
    this.root.dataset.theme = theme;
    this.emit("theme", theme);
  }

  connected() {
    this.#dropPending("");
    this.emit("connected");
    this.request("hello").catch((error) => this.complain(error));
  }

  disconnected(reason) {
    this.#dropPending(reason || "The connection is lost.");
    this.emit("disconnected");
  }

  #dropPending(reason) {
    this.offline = reason;
    const error = Object.assign(new Error(reason || "The studio restarted. Try again."), { name: "Disconnected" });
    for (const { reject } of this.#pending.values()) reject(error);
    this.#pending.clear();
  }
}
