// What the Python half sends, and the objects that the page's modules hand each other. Only the type checker reads this.

type App = import("./core/app.js").App;
type Form = import("./properties/form.js").Form;
type Entry = import("./properties/entries.js").Entry;

interface Named {
  id: string;
  name: string;
  type: string;
}

/** See canvas/outlines.py. */
interface Layer extends Named {
  matrix: number[];
  size: number[];
  /** Nearest first, up to the page and the document. */
  ancestors: string[];
  layout: string;
  board: boolean;
  component: boolean;
  fixed: boolean;
  inFlow: boolean;
  hasChildren: boolean;
  keepsRatio: boolean;
  guides: object[];
}

/** See panels/properties.py. */
interface Properties {
  values: Record<string, any>;
  mixed: string[];
  bound: Record<string, string>;
  names: Record<string, string>;
  fontStyles: string[];
  instance: { key: string; type: string; value: string | boolean | null; options: string[] }[];
  modes: { id: string; name: string; options: Record<string, string>; mode: string | null }[];
}

interface Subject {
  selection: Layer[];
  properties: Properties;
  onlyProposed: boolean;
  page: Named;
}

/** See `Studio._publish` and `Stage.state`. */
interface State extends Subject {
  page: Named & { background: string | null; bounds: number[] | null; titles: Layer[] };
  pages: Named[];
  file: string;
  version: number;
  readOnly: boolean;
  problem: string;
  canUndo: boolean;
  canRedo: boolean;
  lastStep: { number: number; actor: string; tool: string; time: string } | null;
  edits: string[];
  features: string[];
  formats: string[];
  largestUpload: number;
  models: any[] | null;
  preview: Record<string, any> | null;
}

/** The layers that an edit is for: these, or those that the edit with a ticket leaves selected. */
interface Aim {
  ids?: string[];
  after?: string;
}

interface Action {
  group: string;
  label: string;
  keys: string[];
  run(event?: any): unknown;
  available(): boolean;
  leadsToTyping: boolean;
}

/** What the canvas's modules share. */
interface Board {
  app: App;
  canvas: HTMLCanvasElement;
  camera: import("./canvas/camera.js").Camera;
  typing: import("./canvas/typing.js").Typing;
  scene: {
    titles: { layer: Layer; text: string; box: number[] }[];
    hover: Layer | null | undefined;
    measures: boolean;
    gesture: any;
    proposed: (Layer & { isNew: boolean })[];
  };
  repaint(): void;
}

interface FieldOptions {
  label: string;
  read(): any;
  write(value: any, was?: string | null): unknown[];
  prefix?: string | Element;
  suffix?: Element;
  placeholder?: string;
  multiline?: boolean;
  disabled?: boolean;
  stepped?(text: string, by: number): string;
}

interface Window {
  EyeDropper: new () => { open(): Promise<{ sRGBHex: string }> };
}
