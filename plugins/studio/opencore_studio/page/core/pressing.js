// A button that is built anew between its press and its release gets no click. So news waits while one is pressed.

const PRESSABLE = "button, summary, label.check, [role=option]";

/** Gives a function that passes each message on to `receive`, in order, but not during a press in `root`. */
export function outsidePresses(root, receive) {
  const waiting = [];
  let isPressed = false;

  function passOn() {
    while (waiting.length && !isPressed) receive(waiting.shift());
  }

  function release() {
    isPressed = false;
    if (waiting.length) setTimeout(passOn); // After the click.
  }

  root.addEventListener("pointerdown", ({ button, target }) => (isPressed = !button && target.closest(PRESSABLE)));
  for (const name of ["pointerup", "pointercancel", "blur"]) addEventListener(name, release);
  addEventListener("pointermove", ({ buttons }) => buttons || release());
  return (message) => {
    waiting.push(message);
    passOn();
  };
}
