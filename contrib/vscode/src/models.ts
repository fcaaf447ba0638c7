import * as vscode from "vscode";
import { messageOf } from "./errors";
import type { FromModel, ModelPart, ModelRequest, ToModel } from "./protocol";

const JUSTIFICATION = "OpenCore's AI panel uses this model to work on your design.";
const ERROR_KINDS: Partial<Record<string, string>> = {
  NoPermissions: "auth",
  Blocked: "rate_limit",
  NotFound: "unavailable",
};

/** Two vendors may give a model the same id. */
export function modelId(model: vscode.LanguageModelChat): string {
  return `${model.vendor}/${model.id}`;
}

/** Makes the model requests of the `vscode-lm` backend. The tool loop around them is Python's. */
export class ModelRelay implements vscode.Disposable {
  private models: vscode.LanguageModelChat[] = [];
  private readonly running = new Map<string, vscode.CancellationTokenSource>();
  private readonly listening = vscode.Disposable.from(
    // Selecting models can itself announce a change.
    vscode.lm.onDidChangeChatModels(() => this.listing ?? this.list()),
    vscode.authentication.onDidChangeSessions(() => this.list()),
    vscode.extensions.onDidChange(() => this.list()),
  );
  private listing: Promise<void> | undefined;
  private isStale = false;
  private disposed = false;

  constructor(private readonly post: (message: FromModel) => void) {
    void this.list();
  }

  receive(message: ToModel): void {
    if (message.type === "request") void this.answer(message);
    else this.running.get(message.request)?.cancel();
  }

  /** VS Code asks a provider for its models only when someone selects them, so a new one may come unannounced. */
  list(): Promise<void> {
    this.isStale = true;
    return (this.listing ??= this.listUntilCurrent().finally(() => (this.listing = undefined)));
  }

  dispose(): void {
    this.disposed = true;
    this.listening.dispose();
    for (const source of this.running.values()) source.cancel();
  }

  private send(message: FromModel): void {
    if (!this.disposed) this.post(message);
  }

  private async listUntilCurrent(): Promise<void> {
    while (this.isStale) {
      this.isStale = false;
      this.models = await vscode.lm.selectChatModels();
    }
    const models = this.models.map((model) => ({
      id: modelId(model),
      name: model.name,
      provider: model.vendor,
      max_input_tokens: model.maxInputTokens,
    }));
    this.send({ type: "models", models });
  }

  private async answer({ request, model: id, messages, tools }: ModelRequest): Promise<void> {
    const source = new vscode.CancellationTokenSource();
    this.running.set(request, source);
    try {
      const model = this.models.find((each) => modelId(each) === id);
      if (!model) throw vscode.LanguageModelError.NotFound(`VS Code no longer offers ${id}. Choose another model.`);
      const offered = tools.map(({ name, description, input_schema }) => ({
        name,
        description,
        inputSchema: input_schema,
      }));
      const options = { justification: JUSTIFICATION, tools: offered };
      const response = await model.sendRequest(messages.map(toMessage), options, source.token);
      for await (const part of response.stream) {
        if (source.token.isCancellationRequested) return;
        if (part instanceof vscode.LanguageModelTextPart) this.send({ type: "text", request, text: part.value });
        if (part instanceof vscode.LanguageModelToolCallPart)
          this.send({ type: "tool_call", request, id: part.callId, name: part.name, arguments: part.input });
      }
      this.send({ type: "end", request });
    } catch (error) {
      const kind = (error instanceof vscode.LanguageModelError ? ERROR_KINDS[error.code] : undefined) ?? "provider";
      this.send({ type: "error", request, kind, message: messageOf(error) });
    } finally {
      this.running.delete(request);
      source.dispose();
    }
  }
}

function toMessage({ role, content }: ModelRequest["messages"][number]): vscode.LanguageModelChatMessage {
  const { User, Assistant } = vscode.LanguageModelChatMessageRole;
  return new vscode.LanguageModelChatMessage(role === "user" ? User : Assistant, content.map(toPart));
}

function toPart(part: ModelPart): vscode.LanguageModelInputPart {
  switch (part.type) {
    case "text":
      return new vscode.LanguageModelTextPart(part.text);
    case "image":
      return vscode.LanguageModelDataPart.image(Buffer.from(part.data, "base64"), part.mime_type);
    case "tool_call":
      return new vscode.LanguageModelToolCallPart(part.id, part.name, part.arguments);
    case "tool_result":
      return new vscode.LanguageModelToolResultPart(part.id, part.content.map(toPart));
  }
}
