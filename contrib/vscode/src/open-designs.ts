import * as vscode from "vscode";

export const EDITOR = "ud.design";
const ORDER = "designOrder";

export function designIn(tab: vscode.Tab | undefined): string | undefined {
  const input = tab?.input;
  const isDesign = input instanceof vscode.TabInputCustom && input.viewType === EDITOR && input.uri.scheme === "file";
  return isDesign ? input.uri.toString() : undefined;
}

/** The designs that have a tab. After a reload, VS Code makes no editor for one until its tab comes to the front. */
export class OpenDesigns implements vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<void>();
  private readonly closings = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChangeCurrent = this.changes.event;
  readonly onDidClose = this.closings.event;

  /** The one that was last in front comes first. */
  private order: string[];
  /** Those with an editor. A tab that holds a diff does not say what is in it. */
  private readonly edited = new Set<string>();
  private readonly listening = vscode.window.tabGroups.onDidChangeTabs(() => {
    this.update();
  });

  constructor(private readonly state: vscode.Memento) {
    this.order = state.get(ORDER, []);
    this.update(designIn(vscode.window.tabGroups.activeTabGroup.activeTab));
  }

  /** The design that the user means: it stays so while they read code in another tab. */
  get current(): vscode.Uri | undefined {
    return this.order[0] ? vscode.Uri.parse(this.order[0]) : undefined;
  }

  add(uri: vscode.Uri): vscode.Disposable {
    this.edited.add(uri.toString());
    this.update();
    return new vscode.Disposable(() => {
      this.edited.delete(uri.toString());
      this.update();
    });
  }

  bringToFront(uri: vscode.Uri): void {
    this.update(uri.toString());
  }

  dispose(): void {
    this.listening.dispose();
  }

  private update(front?: string): void {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs.flatMap((tab) => designIn(tab) ?? []));
    const [open, before] = [new Set([...tabs, ...this.edited]), this.order];
    this.order = [...new Set([front ?? [], before, [...open]].flat())].filter((each) => open.has(each));
    if (String(this.order) !== String(before)) void this.state.update(ORDER, this.order);
    if (this.order[0] !== before[0]) this.changes.fire();
    for (const each of before) if (!open.has(each)) this.closings.fire(vscode.Uri.parse(each));
  }
}
