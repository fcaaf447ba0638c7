import * as fs from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import * as vscode from "vscode";
import { ScriptedModel, type Answer } from "./model";

export type Part = { text: string } | { mimeType: string; data: string };

const model = new ScriptedModel();
let invocation = new vscode.CancellationTokenSource();
let chatAgent: (request: vscode.ChatRequest) => Promise<void> = () => Promise.resolve();

async function invoke(name: string, input: object, request?: vscode.ChatRequest): Promise<Part[]> {
  invocation = new vscode.CancellationTokenSource();
  const options = { input, toolInvocationToken: request?.toolInvocationToken };
  const { content } = await vscode.lm.invokeTool(name, options, invocation.token);
  return content.map((part) => {
    if (part instanceof vscode.LanguageModelTextPart) return { text: part.value };
    if (!(part instanceof vscode.LanguageModelDataPart)) throw new Error("A part is neither text nor data.");
    return { mimeType: part.mimeType, data: Buffer.from(part.data).toString("base64") };
  });
}

const actions = {
  invoke: (name: string, input: object) => invoke(name, input),
  cancelInvocation: () => {
    invocation.cancel();
  },
  /** Send `query` in VS Code's chat, whose agent makes the call, if one is given. Gives the tools that it refers to. */
  chat: async (query: string, ...call: [] | [name: string, input: object]) => {
    await vscode.lm.selectChatModels(); // The chat refuses a request until someone has listed the models.
    let answer: Promise<string[]> | undefined;
    chatAgent = async (request) => {
      const calling = call.length ? invoke(...call, request) : Promise.resolve();
      await (answer = calling.then(() => request.toolReferences.map((tool) => tool.name)));
    };
    await vscode.commands.executeCommand("workbench.action.chat.open", { query, mode: "agent", blockOnResponse: true });
    return answer ?? Promise.reject(new Error("The chat did not ask its agent."));
  },
  command: async (name: string, ...args: unknown[]) => {
    await vscode.commands.executeCommand(name, ...args);
  },
  open: async (file: string) => {
    await vscode.commands.executeCommand("vscode.open", vscode.Uri.file(file), { preview: false });
  },
  set: async (name: string, value?: unknown) => {
    await vscode.workspace.getConfiguration().update(name, value ?? undefined, vscode.ConfigurationTarget.Workspace);
  },
  activate: async (id: string) => {
    await vscode.extensions.getExtension(id)?.activate();
  },
  isEnabled: (id: string) => Boolean(vscode.extensions.getExtension(id)),
  tabs: () =>
    vscode.window.tabGroups.all.flatMap((group) => group.tabs.map(({ label, isDirty }) => ({ label, isDirty }))),
  script: (answers: Answer[]) => {
    Object.assign(model, { answers, heard: [] });
  },
  signIn: (isSignedIn: boolean) => {
    model.isSignedIn = isSignedIn;
  },
  /** As the explorer does it. */
  rename: async (file: string, to: string) => {
    const edit = new vscode.WorkspaceEdit();
    edit.renameFile(vscode.Uri.file(file), vscode.Uri.file(to));
    await vscode.workspace.applyEdit(edit);
  },
  clipboard: () => vscode.env.clipboard.readText(),
  host: () => process.pid,
  heard: () => model.heard,
};

export type Actions = typeof actions;

export function activate({ subscriptions }: vscode.ExtensionContext): void {
  const server = createServer((request, response) => {
    const action = actions[request.url?.slice(1) as keyof Actions] as (...args: unknown[]) => unknown;
    json(request)
      .then((args) => action(...(args as unknown[])))
      .then(
        (result) => response.end(JSON.stringify({ result })),
        (error: unknown) => response.end(JSON.stringify({ error: error instanceof Error ? error.message : error })),
      );
  });
  // After a reload the old host may still be there, and it removes its socket when it goes.
  const socket = process.env.DRIVER_SOCKET ?? "";
  server.listen(`${socket}.${process.pid}`, () => {
    fs.rmSync(socket, { force: true });
    fs.symlinkSync(`${socket}.${process.pid}`, socket);
  });
  subscriptions.push(
    vscode.lm.registerLanguageModelChatProvider("scripted", model),
    vscode.chat.createChatParticipant("scripted.agent", (request) => chatAgent(request)),
    { dispose: () => server.close() },
  );
}
