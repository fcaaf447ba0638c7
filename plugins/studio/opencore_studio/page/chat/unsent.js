// Keeps the message that is being written for the next page: with the host if it offers that, or else in the Python half.

/**
 * Gives the function that takes each new `{text}` or `{pictures}`. `restore` gets what an earlier page left.
 * @param {App} app
 */
export function keepUnsent(app, restore) {
  const { onUnsent, unsent } = app.options;
  const ask = (method, params) => app.request(method, params).catch((error) => app.complain(error));
  if (unsent) restore(unsent);
  if (!onUnsent) app.on("connected", () => ask("unsent").then((left) => left && restore(left)));
  return onUnsent ?? ((part) => void ask("keep_unsent", part));
}
