/** Runs in a webview whose design could not be opened. */

import { post } from "./host.js";

document.querySelector("button")?.addEventListener("click", () => {
  post({ type: "retry" });
});
