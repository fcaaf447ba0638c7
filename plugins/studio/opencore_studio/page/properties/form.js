// What the sections of the Design panel share: the subject's properties, and the way to edit it.
// A control's `write(value)` gives an intention, `[edit, arguments]`, or throws for a value that makes no sense.

const TAKE_A_SPAN = new Set(["set", "set_font", "add_entry", "change_entry", "bind"]);

export class Form {
  #updaters = /** @type {Function[]} */ ([]);

  /**
   * @param {App} app
   * @param {Subject} subject
   */
  constructor(app, subject, ids, afterEdit) {
    this.app = app;
    this.ids = ids;
    this.layers = subject.selection;
    this.data = subject.properties;
    this.afterEdit = afterEdit;
  }

  has = (name) => name in this.data.values;
  /** Null where the layers differ. */
  get = (name) => this.data.values[name];
  nameOf = (id) => this.data.names[id];

  onUpdate(updater) {
    this.#updaters.push(updater);
  }

  update(subject) {
    this.data = subject.properties;
    for (const updater of this.#updaters) updater();
  }

  /** A control's edits. What it `show`s is on the canvas until it is made. Failures are reported under its label. */
  control(label, write) {
    const { app, ids } = this;
    let draft = /** @type {any} */ (null);
    const intention = (values) => {
      const [name, args] = write(...values);
      const span = TAKE_A_SPAN.has(name) && app.span && app.span.id === ids[0] && [app.span.start, app.span.end];
      return [name, span ? { ...args, span } : args];
    };
    const attempt = async (work) => {
      try {
        await work();
      } catch (error) {
        app.notify(`${label}: ${error.message}`, "error");
      }
    };
    const withdraw = () => {
      draft?.withdraw();
      draft = null;
    };
    return {
      attempt,
      withdraw,
      /** Without values, nothing is being typed any more. */
      typing(...values) {
        try {
          app.intentions.typing({ ids }, values.length ? intention(values) : null);
        } catch {
          app.intentions.typing({ ids }, null);
        }
      },
      show(...values) {
        draft ??= app.intentions.begin({ ids });
        try {
          draft.show(...intention(values));
        } catch {
          // Making it says what is wrong.
        }
      },
      make: (...values) =>
        attempt(async () => {
          const [own, wasShown] = [draft ?? app.intentions.begin({ ids }), Boolean(draft)];
          let made;
          draft = null;
          try {
            made = own.make(...intention(values));
          } finally {
            if (!made && wasShown) own.withdraw();
          }
          await made;
          await this.afterEdit();
        }),
    };
  }

  /** For a button. */
  send(label, name, args = {}) {
    return this.control(label, () => [name, args]).make();
  }
}
