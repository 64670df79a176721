// The items of the Testing view: one a file, and under it one for each board that has expectations.

import * as vscode from "vscode";
import { isBoardDocument } from "../languages";
import { inDocument, toRange, type BoardTest } from "../protocol";
import type { Server } from "../server";

export interface Outcome {
  item: vscode.TestItem;
  failures: BoardTest["failures"];
}

export class TestTree {
  constructor(
    private readonly controller: vscode.TestController,
    private readonly server: Server,
  ) {}

  /** Lists a file's boards afresh. Gives `undefined` if the file cannot be opened or the server does not answer. */
  async update(uri: vscode.Uri): Promise<Outcome[] | undefined> {
    const document = await open(uri);
    if (!document || !isBoardDocument(document)) {
      this.remove(uri);
      return undefined;
    }
    const tests = await this.server.request("boardlint/tests", inDocument(document));
    if (!tests || document.isClosed) {
      return undefined;
    }
    if (tests.length === 0) {
      this.remove(uri);
      return [];
    }
    const file = this.controller.items.get(uri.toString()) ?? this.addFile(uri);
    const outcomes = tests.map((test) => ({ item: this.boardItem(file, test), failures: test.failures }));
    file.children.replace(outcomes.map(({ item }) => item));
    return outcomes;
  }

  /** Removes a file, or all the files in a folder. */
  remove(uri: vscode.Uri): void {
    for (const [id] of [...this.controller.items]) {
      if (`${id}/`.startsWith(`${uri.toString()}/`)) {
        this.controller.items.delete(id);
      }
    }
  }

  /** Shows a file's last results as out of date. */
  invalidate(uri: vscode.Uri): void {
    const file = this.controller.items.get(uri.toString());
    if (file) {
      this.controller.invalidateTestResults(file);
    }
  }

  private addFile(uri: vscode.Uri): vscode.TestItem {
    const file = this.controller.createTestItem(uri.toString(), plain(vscode.workspace.asRelativePath(uri)), uri);
    this.controller.items.add(file);
    return file;
  }

  private boardItem(file: vscode.TestItem, test: BoardTest): vscode.TestItem {
    const id = `${file.id}#${test.board}`;
    const label = plain(test.name ?? `Board ${test.board}`);
    const item = file.children.get(id) ?? this.controller.createTestItem(id, label, file.uri);
    item.label = label;
    item.range = toRange(test.range);
    return item;
  }
}

/** Opening a document again would keep it, and its diagnostics, alive for minutes after its tab is closed. */
async function open(uri: vscode.Uri): Promise<vscode.TextDocument | undefined> {
  const opened = vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
  return opened ?? vscode.workspace.openTextDocument(uri).then(undefined, () => undefined);
}

/** VS Code would draw `$(name)` in a label as an icon. */
function plain(label: string): string {
  return label.replace(/\$\([a-z0-9-]+(~[a-z]+)?\)/gi, "\\$&");
}
