// Where a message is written, with the selection that goes along, the model, token use, and Send or Cancel.
import { fill, h } from "../core/dom.js";
import { counted } from "../core/format.js";
import { iconButton } from "../widgets/buttons.js";
import { icon, layerIcon } from "../widgets/icons.js";
import { attachments } from "./attachments.js";
import { modelPicker } from "./models.js";
import { keepUnsent } from "./unsent.js";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

export function composer(app) {
  const input = h("textarea", { rows: 2, "aria-label": "Message", oninput: refresh, onkeydown });
  const context = h("div", { class: "context" });
  const setup = h("p", { class: "callout paused", hidden: true });
  const usage = h("span", { class: "usage" });
  const send = iconButton("send", "Send", submit, { class: "icon-button send" });
  const cancel = iconButton("stop", "Cancel", () => app.act("cancel"), { class: "icon-button send" });
  const picker = modelPicker(app, (model) => {
    setup.hidden = !model?.reason;
    fill(setup, icon("warning"), h("span", {}, model?.reason));
  });
  const attached = attachments(app, (pictures) => keep({ pictures }));
  let sending = false;
  let kept = "";
  const keep = keepUnsent(app, ({ text = "", pictures = [] }) => {
    if (!input.value) kept = input.value = text;
    if (!attached.pictures().length) attached.restore(pictures);
    refresh();
  });

  const model = () => picker.current()?.id ?? null;

  async function submit() {
    const text = input.value;
    if (send.disabled || app.conversation.running) return;
    sending = true;
    refresh();
    const sent = attached.pictures();
    await app.ready;
    await app.commit(); // The model is to see every edit so far.
    await app.intentions.selected();
    const place = { page: app.state.page.id, selection: app.selectedIds };
    const pictures = sent.map(({ base64 }) => base64);
    if ((await app.act("send", { text, model: model(), pictures, ...place })) !== undefined) {
      if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
      attached.drop(sent);
    }
    sending = false;
    refresh();
  }

  function onkeydown(event) {
    if (event.isComposing) return;
    if (event.key === "Enter" && !event.shiftKey) submit();
    else if (event.key === "Escape" && app.conversation.running) app.act("cancel");
    else if (event.key === "Escape") input.blur();
    else return;
    event.preventDefault();
  }

  function refresh() {
    const { running, proposal, usage: used } = app.conversation;
    if (input.value !== kept) keep({ text: (kept = input.value) });
    [send.hidden, cancel.hidden] = [running, !running];
    send.disabled = sending || !input.value.trim();
    input.placeholder = proposal
      ? "Refine the proposal…"
      : app.selectedIds.length
        ? "Describe a change…"
        : "Describe a design…";
    fill(usage, used && `${used.estimated ? "~" : ""}${compact.format(used.total_tokens)} tokens`);
    usage.title = used
      ? `This turn: ${counted(used.steps, "step")}, ${counted(used.input_tokens, "token")} in and ${used.output_tokens} out`
      : "";
  }

  app.watch(
    (state) => state.selection.map(({ id, name }) => [id, name]),
    ({ selection }) => {
      const [first] = selection;
      fill(
        context,
        first &&
          h(
            "span",
            { class: "chip", title: "The model is told what is selected" },
            selection.length > 1 ? icon("group") : layerIcon(first),
            h("span", { class: "truncate" }, selection.length > 1 ? counted(selection.length, "layer") : first.name),
            iconButton("close", "Clear the selection", () => app.selectInTurn([])),
          ),
      );
      refresh();
    },
  );
  app.on("conversation", refresh);
  app.on("closing", (hold) => !app.options.onUnsent && (input.value.trim() || attached.pictures().length) && hold());
  app.on("compose", (text) => {
    app.emit("reveal-tab", "Chat");
    if (text) input.value = text;
    input.focus();
    refresh();
  });
  app.on("resume", () => app.act("resume", { model: model() }));
  refresh();
  const footer = h(
    "footer",
    {},
    attached.controls,
    picker.elements,
    h("span", { class: "spacer" }),
    usage,
    send,
    cancel,
  );
  const box = h("div", { class: "composer" }, context, attached.list, input, footer);
  attached.takeFrom(box);
  return h("div", { class: "compose" }, setup, box);
}
