// Sends what the user means to do, at once and in order. The Python half works each one out on the document as it then
// is, so nothing here waits for a save, and nothing is computed from a state that a save may have outdated.

const SLOW_MS = 120;
/** They select what they make, or leave nothing selected. */
const SELECTING = new Set([
  ...["duplicate", "remove", "group", "ungroup", "frame", "combine", "add_auto_layout", "make_component", "detach"],
  ...["draw", "write_text", "insert"],
]);

export class Intentions {
  #prefix = Math.random().toString(36).slice(2);
  #count = 0;
  /** What the user has selected, where the state does not say so yet: `{ids}`, or `{after}` an edit's ticket. */
  #expected = /** @type {Aim | null} */ (null);
  #selecting = Promise.resolve();
  #unsaved = new Set();
  #typed = new Map();

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  /** @returns {Aim} */
  get aim() {
    return this.#expected ?? { ids: this.app.selectedIds };
  }

  get isSelecting() {
    return Boolean(this.#expected);
  }

  get isSaving() {
    return this.#unsaved.size > 0;
  }

  /** Resolves once the state shows the selection that the edits so far lead to. */
  async selected() {
    while (this.#expected) await this.#selecting;
  }

  async saved() {
    await Promise.allSettled(this.#unsaved);
  }

  select(ids, page) {
    return this.#expect({ ids }, () => this.app.act("select", { page, ids }));
  }

  #expect(aim, work) {
    this.#expected = aim;
    return (this.#selecting = work().finally(() => {
      if (this.#expected === aim) this.#expected = null;
    }));
  }

  /** Counts a request among those that `saved` waits for. */
  track(request) {
    this.#unsaved.add(request);
    this.app.emit("saving");
    return request.finally(() => {
      this.#unsaved.delete(request);
      this.app.emit("saving");
    });
  }

  /**
   * An edit that can be shown on the canvas any number of times before it is made or withdrawn.
   * @param {Aim} aim
   */
  begin(aim = this.aim) {
    const { app } = this;
    const ticket = `${this.#prefix}-${++this.#count}`;
    const ids = aim.ids ?? [];
    const draft = {
      ticket,
      onShown: (_result, _params) => {},
      show: (name, args, more = {}) => ids.length && ask({ name, ids, arguments: args, ticket, ...more }),
      withdraw: () => app.request("withdraw", { ticket }).catch((error) => app.complain(error)),
      /** Rejects if the edit is refused. One that is slow to save is shown meanwhile. */
      make: (name, args = {}) => {
        const selects = SELECTING.has(name) || args.copy;
        const slow = name !== "insert" && !selects && setTimeout(() => draft.show(name, args), SLOW_MS);
        const made = this.track(app.request("edit", { name, ids, after: aim.after, arguments: args, ticket }));
        made.then((result) => app.warn(result), ignore).finally(() => slow && clearTimeout(slow));
        return selects ? this.#thenSelect(made, ticket) : made;
      },
    };
    const ask = app.latest("show", (result, params) => draft.onShown(result, params));
    return draft;
  }

  /**
   * Tells a host the message that would save what is being typed, or null, in case it closes the page unannounced.
   * A note stays unsent while the user types elsewhere, so each `place` has its own edit.
   * @param {Aim} aim
   */
  typing({ ids = [], after }, intention, place = "design") {
    if (intention) this.#typed.set(place, { name: intention[0], ids, after, arguments: intention[1] });
    else this.#typed.delete(place);
    const edits = [...this.#typed.values()].map((params) => ({ id: 0, method: "edit", params }));
    this.app.options.onTyping?.(edits.length ? { requests: edits } : null);
  }

  async #thenSelect(made, ticket) {
    const [aim, page] = [{ after: ticket }, this.app.state.page.id];
    await this.#expect(aim, async () => {
      const result = await made.catch(ignore);
      if (result && this.#expected === aim) await this.app.act("select", { page, ids: result.ids });
    });
    return made;
  }
}

function ignore() {}
