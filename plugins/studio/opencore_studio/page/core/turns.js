// Keeps the user's input in order. A click must first ask what lies under it, and the key after it waits for that.

export class Turns {
  #last = /** @type {Promise<void> | null} */ (null);

  get isBusy() {
    return Boolean(this.#last);
  }

  async idle() {
    while (this.#last) await this.#last;
  }

  /** For `work` that replays input in its turn: the steps that it takes come next. Gives their end, if any wait. */
  within(work) {
    const waiting = this.#last;
    this.#last = null;
    try {
      work();
      return this.#last;
    } finally {
      this.#last = waiting;
    }
  }

  /** Runs `step` at once if none is under way, so that it can still act on its event. */
  take(step) {
    const result = this.#last ? this.#last.then(step) : step();
    if (!(result instanceof Promise)) return;
    const turn = (this.#last = result.catch(reportError).then(() => {
      if (this.#last === turn) this.#last = null;
    }));
  }
}
