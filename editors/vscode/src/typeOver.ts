// Lets a typed cell replace the next one. The server decides; this asks it after each run of keys.
//
// VS Code's own formatting on type would make two undo steps of a key, and gives up when typing moves to another row.
// An extension hears of keys a moment late, so more keys and moves of the cursor may come before its edit.

import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient";
import { isBoardDocument } from "./languages";
import { atPosition, inDocument, toRange } from "./protocol";
import { Refresher } from "./refresher";
import type { Server } from "./server";

interface Key {
  column: number;
  text: string;
}

/** For each line, the keys that have not been typed over yet, in the order in which they came. */
type Keys = Map<number, Key[]>;

function note(keys: Keys, { range, text }: vscode.TextDocumentContentChangeEvent): void {
  const { line, character: column } = range.start;
  const earlier = keys.get(line) ?? [];
  const last = earlier.at(-1);
  if (range.isEmpty && /^\S$/u.test(text)) {
    keys.set(line, [...earlier, { column, text }]);
  } else if (!range.isSingleLine || text.includes("\n")) {
    keys.clear();
  } else if (text === "" && column === last?.column && range.end.character === column + last.text.length) {
    earlier.pop();
  } else {
    keys.delete(line);
  }
}

async function ask(server: Server, document: vscode.TextDocument, line: number, keys: Key[]): Promise<lsp.TextEdit[]> {
  const end = ({ column, text }: Key) => column + text.length;
  const last = keys.at(-1);
  if (!last) {
    return [];
  }
  const isOneRun = keys.every((key, index) => key === last || end(key) === keys[index + 1]?.column);
  const edits = isOneRun
    ? await server.request("textDocument/onTypeFormatting", {
        ...atPosition(document, { line, character: end(last) }),
        ch: last.text,
        options: { tabSize: 4, insertSpaces: true },
      })
    : await server.request("boardlint/typeOver", {
        ...inDocument(document),
        line,
        columns: keys.map(({ column }) => column),
      });
  return edits ?? [];
}

function apply(builder: vscode.TextEditorEdit, document: vscode.TextDocument, edits: lsp.TextEdit[]): void {
  for (const edit of edits) {
    const range = toRange(edit.range);
    // A cursor keeps its column in text that is written anew, but would be pulled back by a deletion before it.
    const rest = new vscode.Range(range.end, edits.length === 1 ? document.lineAt(range.end).range.end : range.end);
    builder.replace(range.union(rest), edit.newText + document.getText(rest));
  }
}

export function typeOver(server: Server): vscode.Disposable {
  const pending = new Map<vscode.TextDocument, Keys>();

  async function settle(document: vscode.TextDocument, lines: Keys): Promise<void> {
    const { version } = document;
    const answers = await Promise.all([...lines].map(([line, keys]) => ask(server, document, line, keys)));
    if (document.version !== version) {
      return;
    }
    const editor = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors].find(
      (candidate) => candidate?.document === document,
    );
    if (!editor || answers.flat().length === 0) {
      pending.delete(document);
      return;
    }
    // This fails if another key has come meanwhile, which has the server asked again.
    await editor.edit(
      (builder) => {
        for (const edits of answers) {
          apply(builder, document, edits);
        }
      },
      { undoStopBefore: false, undoStopAfter: false },
    );
  }

  const refresher = new Refresher(
    async () => {
      await Promise.all([...pending].map(([document, lines]) => settle(document, lines)));
    },
    [],
    0,
  );

  const edits = vscode.workspace.onDidChangeTextDocument(({ document, contentChanges, reason }) => {
    const isUndoOrRedo = reason !== undefined;
    if (isUndoOrRedo) {
      pending.delete(document);
    } else if (isBoardDocument(document) && contentChanges.length > 0) {
      const keys = pending.get(document) ?? new Map<number, Key[]>();
      for (const change of contentChanges) {
        note(keys, change);
      }
      pending.set(document, keys);
      refresher.schedule();
    }
  });
  return vscode.Disposable.from(refresher, edits);
}
