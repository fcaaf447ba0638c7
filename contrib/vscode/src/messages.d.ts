/** The messages between the extension and the scripts in its webviews. */

export interface Download {
  name: string;
  base64: string;
}

/** A chat message that is still being written. */
export interface Unsent {
  text?: string;
  pictures?: unknown[];
}

export type ToPage =
  | { type: "connected"; unsent: Unsent | undefined }
  | { type: "disconnected"; reason: string }
  | { type: "studio"; message: unknown };

export type FromPage =
  | { type: "loaded" | "retry" | "used" }
  | { type: "history"; action: "undo" | "redo"; byKey: boolean }
  /** `typing` is the studio's message that would save what is being typed, or null. */
  | { type: "studio" | "typing"; message: unknown }
  | { type: "unsent"; unsent: Unsent }
  | { type: "download"; file: Download }
  | { type: "play"; file: Download & { flow: string } };

/** What a page says in one go. It names its design, since the panel may have turned to another meanwhile. */
export interface Batch {
  design: string;
  messages: FromPage[];
}
