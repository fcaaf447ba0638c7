import * as vscode from "vscode";

export interface Answer {
  text?: string;
  calls?: [name: string, input: object][];
  /** Never end the answer. */
  hang?: boolean;
  error?: string;
}

export interface Heard {
  tools: string[];
  /** Each message's parts: their text, or the MIME type of a picture. */
  messages: string[][];
}

const MODEL = {
  id: "designer",
  name: "Scripted Designer",
  family: "scripted",
  version: "1",
  maxInputTokens: 128_000,
  maxOutputTokens: 8000,
  capabilities: { toolCalling: true, imageInput: true },
  isDefault: true,
  isUserSelectable: true,
};

/** A language model that gives prepared answers, and notes what it was asked. */
export class ScriptedModel implements vscode.LanguageModelChatProvider {
  answers: Answer[] = [];
  heard: Heard[] = [];
  isSignedIn = true;

  provideLanguageModelChatInformation(): vscode.LanguageModelChatInformation[] {
    return this.isSignedIn ? [MODEL] : [];
  }

  provideTokenCount(): Promise<number> {
    return Promise.resolve(1);
  }

  async provideLanguageModelChatResponse(
    _model: vscode.LanguageModelChatInformation,
    messages: readonly vscode.LanguageModelChatRequestMessage[],
    { tools = [] }: vscode.ProvideLanguageModelChatResponseOptions,
    progress: vscode.Progress<vscode.LanguageModelResponsePart>,
  ): Promise<void> {
    const heard = {
      tools: tools.map((tool) => tool.name),
      messages: messages.map((message) => message.content.flatMap(described)),
    };
    this.heard.push(heard);
    const { text, calls = [], hang, error } = this.answers.shift() ?? { error: "The script has no more answers." };
    if (error) throw new Error(error);
    if (text) progress.report(new vscode.LanguageModelTextPart(text));
    for (const [index, [name, input]] of calls.entries())
      progress.report(new vscode.LanguageModelToolCallPart(`call-${this.heard.length}-${index}`, name, input));
    if (hang) await new Promise(() => undefined);
  }
}

function described(part: unknown): string[] {
  if (part instanceof vscode.LanguageModelTextPart) return [part.value];
  if (part instanceof vscode.LanguageModelDataPart) return [part.mimeType];
  if (part instanceof vscode.LanguageModelToolCallPart) return [part.name];
  return part instanceof vscode.LanguageModelToolResultPart ? part.content.flatMap(described) : [];
}
