/** The messages of `opencore lm serve`. docs/lm.md and docs/chat.md describe them. */

export const PROTOCOL = 1;

export type Travel = "undo" | "redo";

export interface Step {
  /** Never used twice. A number may be, in a file that keeps no history or was replaced. */
  id: string;
  actor: string;
  tool: string;
  description: string;
}

export type ReplyPart = { type: "text"; text: string } | { type: "image" | "file"; mimeType: string; data: string };

interface Call {
  tool: string;
  input: object;
  file: string | null;
  tools: string[];
}

export interface Opened {
  file: string;
  /** The folder of the studio's script and style sheet. */
  assets: string;
}

interface Prepared {
  invocationMessage: string;
  confirmationMessages?: { title: string; message: string };
  file: string | null;
}

/** Each method's parameters, and its result. */
export interface Methods {
  prepare: [Call & { folder: string | null }, Prepared];
  invoke: [Call & { actor: string }, { content: ReplyPart[]; file: string | null; step: Step | null }];
  undo: [{ file: string; step?: string }, { warnings: string[] }];
  redo: [{ file: string; step?: string }, { warnings: string[] }];
  upcoming: [{ file: string }, Record<Travel, Step | null>];
  new: [{ file: string }, null];
  save_as: [{ file: string; to: string }, { warnings: string[]; backup: string | null }];
  open: [{ file: string; read_only?: boolean }, Opened];
  close: [{ file: string }, null];
  connect: [{ view: number; file: string; read_only: boolean }, null];
  page: [{ view: number; message: unknown }, null];
  disconnect: [{ view: number }, null];
  configure: [{ chat: boolean; backend: string }, null];
  model: [{ message: FromModel }, null];
}

export interface Ready {
  event: "ready";
  protocol: number;
  version: string;
  python: string;
}

export type EngineEvent =
  | { event: "page"; view: number; message: unknown }
  | { event: "step"; file: string; step: Step }
  | { event: "model"; message: ToModel };

export interface Reply {
  id: number;
  result?: unknown;
  error?: { type: string; message: string };
}

export type ModelPart =
  | { type: "text"; text: string }
  | { type: "image"; mime_type: string; data: string }
  | { type: "tool_call"; id: string; name: string; arguments: object }
  | { type: "tool_result"; id: string; content: ModelPart[] };

export interface ModelRequest {
  type: "request";
  request: string;
  model: string;
  messages: { role: "user" | "assistant"; content: ModelPart[] }[];
  tools: { name: string; description: string; input_schema: object }[];
}

export type ToModel = ModelRequest | { type: "cancel"; request: string };

export type FromModel =
  | { type: "models"; models: { id: string; name: string; provider: string; max_input_tokens: number }[] }
  | { type: "text"; request: string; text: string }
  | { type: "tool_call"; request: string; id: string; name: string; arguments: object }
  | { type: "end"; request: string }
  | { type: "error"; request: string; kind: string; message: string };
