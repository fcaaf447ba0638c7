// The Design panel is built anew for each selection and shape. This takes what the user is doing with one of its
// controls over to the control's successor.
import { isTyping } from "../core/dom.js";

/**
 * `body` holds the controls. `element` takes the focus from a field that has no successor.
 * @param {App} app
 */
export function followControls(app, element, body) {
  /** Whether the user has selected something else, or may have, that the panel does not show yet. */
  const isOutdated = () => (app.turns.isBusy || app.intentions.isSelecting) && !app.typeAhead.isHandingOver;
  const labelOf = (control) => control.ariaLabel ?? (control.closest("label") ?? control).textContent;
  const controls = (label) =>
    /** @type {any[]} */ ([...body.querySelectorAll("input, textarea, select, button")]).filter(
      (each) => labelOf(each) === label,
    );

  /** Gives a function that finds the same control after the panel has been built anew. */
  function successorOf(control) {
    const place = controls(labelOf(control)).indexOf(control);
    return () => controls(labelOf(control))[place];
  }

  // Right after Ctrl+D, say, a control is meant for the copy. So its use waits until the panel shows that.
  function onfocusin(event) {
    if (!isTyping(event) || !isOutdated()) return;
    event.stopPropagation();
    app.typeAhead.defer(carryOver(event.target));
  }
  function deferUse(name, selector, use) {
    const defer = (event) => {
      const control = event.target.closest(selector);
      if (!control || !isOutdated()) return;
      const successor = successorOf(control);
      event.preventDefault();
      event.stopPropagation();
      control.blur();
      app.typeAhead.defer(() => {
        if (successor()) use(successor());
        else app.notify(`${labelOf(control)} is not offered for the new selection.`);
      });
    };
    body.addEventListener(name, defer, true);
  }
  deferUse("click", "button, [type=checkbox]", (control) => control.click());
  deferUse("mousedown", "select", (select) => {
    select.focus();
    select.dispatchEvent(new Event("pointerdown"));
    if (navigator.userActivation.isActive) select.showPicker();
  });

  /** Keys that were meant for a field that is gone must not act as shortcuts. */
  function onkeydown(event) {
    if (!element.matches(".stranded") || event.key === "Tab") return;
    if (!event.ctrlKey && !event.metaKey) event.preventDefault();
    event.stopPropagation();
    if (["Enter", "Escape"].includes(event.key)) element.blur();
  }

  /** Takes unfinished typing out of a field, and gives a function that puts it into the field's successor. */
  function carryOver(old) {
    const { ariaLabel, value, selectionStart, selectionEnd } = old;
    const findSuccessor = successorOf(old);
    const isText = selectionStart != null;
    const isUnfinished = isText && value !== old.defaultValue;
    if (isUnfinished) old.value = old.defaultValue;
    return () => {
      const successor = findSuccessor();
      successor?.focus();
      if (successor === document.activeElement) {
        if (successor.matches("textarea")) successor.setSelectionRange(selectionStart, selectionEnd);
        if (!isUnfinished) return;
        Object.assign(successor, { value, selectionStart, selectionEnd }).dispatchEvent(new Event("input"));
      } else if (isText) {
        element.focus();
        element.classList.add("stranded");
        app.notify(`${ariaLabel} can no longer be edited. Press Esc to go on.`);
      }
    };
  }

  body.addEventListener("focusin", onfocusin);
  element.addEventListener("keydown", onkeydown);
  element.addEventListener("blur", () => element.classList.remove("stranded"));
  return { controls, carryOver };
}
