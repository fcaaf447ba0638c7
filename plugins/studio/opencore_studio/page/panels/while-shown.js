/**
 * Calls `load` when a panel comes into view, and while it is there after each step and when `part` of the state changes.
 * @param {App} app
 * @param {(state: State) => unknown} part
 */
export function whileShown(app, element, part, load, { onShow = () => {} } = {}) {
  const loadIfShown = () => app.state && element.checkVisibility() && load();
  app.watch((state) => [state.lastStep, state.canRedo, state.page.id, part(state)], loadIfShown);
  new IntersectionObserver(() => {
    onShow();
    loadIfShown();
  }).observe(element);
  return loadIfShown;
}
