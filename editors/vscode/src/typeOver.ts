// Lets a typed cell replace the next one. The server decides; this asks it after each run of keys.
//
// VS Code's own formatting on type would make two undo steps of a key, and gives up when typing moves to another row.

import * as vscode from "vscode";
import { isBoardDocument } from "./languages";
import { atPosition, toRange } from "./protocol";
import { Refresher } from "./refresher";
import type { Server } from "./server";

/** The offset behind a run of typed keys that has not yet been settled. */
interface Run {
  end: number;
  key: string;
}

function isKey({ text, rangeLength }: vscode.TextDocumentContentChangeEvent): boolean {
  return rangeLength === 0 && /^\S$/u.test(text);
}

/** The changes of one event come last first, so each one's offsets hold after those before it. */
function follow(runs: Run[], change: vscode.TextDocumentContentChangeEvent, isTyped: boolean): Run[] {
  const { rangeOffset: start, rangeLength, text } = change;
  const moved = runs.flatMap(({ end, key }) => {
    if (end < start || (end === start && !isTyped)) {
      return [{ end, key }];
    }
    return end > start && end >= start + rangeLength ? [{ end: end + text.length - rangeLength, key }] : [];
  });
  return isTyped ? [...moved, { end: start + text.length, key: text }] : moved;
}

export function typeOver(server: Server): vscode.Disposable {
  const pending = new Map<vscode.TextDocument, Run[]>();

  async function settle(document: vscode.TextDocument, runs: Run[]): Promise<void> {
    const { version } = document;
    const options = { tabSize: 4, insertSpaces: true };
    const answers = await Promise.all(
      runs.map(({ end, key }) =>
        server.request("textDocument/onTypeFormatting", {
          ...atPosition(document, document.positionAt(end)),
          ch: key,
          options,
        }),
      ),
    );
    // Of several runs on a line, each would be asked to make up for all.
    const byLine = new Map(answers.flatMap((edits) => (edits?.[0] ? [[edits[0].range.start.line, edits]] : [])));
    const editor = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors].find(
      (candidate) => candidate?.document === document,
    );
    if (document.version !== version) {
      return;
    }
    if (!editor || byLine.size === 0) {
      pending.delete(document);
      return;
    }
    // This fails if another key has come meanwhile. Either way the text changes, and the runs are looked at again.
    await editor.edit(
      (builder) => {
        for (const { range, newText } of [...byLine.values()].flat()) {
          builder.replace(toRange(range), newText);
        }
      },
      { undoStopBefore: false, undoStopAfter: false },
    );
  }

  const refresher = new Refresher(
    async () => {
      await Promise.all([...pending].map(([document, runs]) => settle(document, runs)));
    },
    [],
    0,
  );

  const edits = vscode.workspace.onDidChangeTextDocument(({ document, contentChanges, reason }) => {
    if (!isBoardDocument(document) || contentChanges.length === 0) {
      return;
    }
    const isUndoOrRedo = reason !== undefined;
    const before = pending.get(document) ?? [];
    const runs = isUndoOrRedo ? [] : contentChanges.reduce((all, change) => follow(all, change, isKey(change)), before);
    if (runs.length > 0) {
      pending.set(document, runs);
      refresher.schedule();
    } else {
      pending.delete(document);
    }
  });
  return vscode.Disposable.from(refresher, edits);
}
