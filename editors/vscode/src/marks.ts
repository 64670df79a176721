// Marks fives, killing points and forbidden points in the text, with decorations that take up no room.

import * as vscode from "vscode";
import { isBoardDocument, onDidEditBoard } from "./languages";
import { fromRange, inDocument, toRange, type MarkKind } from "./protocol";
import { Refresher } from "./refresher";
import type { Server } from "./server";

/** Lines marked beyond the screen, so that marks are there before scrolling reveals them. */
const MARGIN_LINES = 60;

const LOOKS: Record<MarkKind, vscode.DecorationRenderOptions> = {
  five: { backgroundColor: new vscode.ThemeColor("boardlint.fiveBackground"), borderRadius: "3px" },
  kill: {
    border: "1px solid",
    borderColor: new vscode.ThemeColor("boardlint.killingPoint"),
    borderRadius: "50%",
    backgroundColor: new vscode.ThemeColor("boardlint.killingPointBackground"),
  },
  forbidden: { border: "1px dashed", borderColor: new vscode.ThemeColor("boardlint.forbiddenPoint") },
};

export function showMarks(server: Server): vscode.Disposable {
  const rangeBehavior = vscode.DecorationRangeBehavior.ClosedClosed;
  const decorations = Object.entries(LOOKS).map(([kind, look]) => ({
    kind,
    type: vscode.window.createTextEditorDecorationType({ ...look, rangeBehavior }),
  }));

  async function decorate(editor: vscode.TextEditor): Promise<void> {
    const { document } = editor;
    const { version } = document;
    const marks = isBoardDocument(document)
      ? await server.request("boardlint/marks", { ...inDocument(document), range: fromRange(surroundings(editor)) })
      : [];
    if (document.version !== version) {
      return;
    }
    for (const { kind, type } of decorations) {
      const ranges = (marks ?? []).filter((mark) => mark.kind === kind).map((mark) => toRange(mark.range));
      editor.setDecorations(type, ranges);
    }
  }

  const refresher = new Refresher(async () => {
    await Promise.all(vscode.window.visibleTextEditors.map(decorate));
  }, [
    server.onDidChange,
    onDidEditBoard,
    vscode.window.onDidChangeVisibleTextEditors,
    vscode.window.onDidChangeTextEditorVisibleRanges,
  ]);
  return vscode.Disposable.from(refresher, ...decorations.map(({ type }) => type));
}

function surroundings({ document, visibleRanges }: vscode.TextEditor): vscode.Range {
  const first = visibleRanges.at(0)?.start.line ?? 0;
  const last = visibleRanges.at(-1)?.end.line ?? 0;
  return document.validateRange(new vscode.Range(Math.max(0, first - MARGIN_LINES), 0, last + MARGIN_LINES, 0));
}
