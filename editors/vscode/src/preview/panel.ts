// The panel that draws the board at the cursor, and turns clicks on it into edits of the text.

import * as vscode from "vscode";
import { isBoardDocument, onDidEditBoard } from "../languages";
import { atPosition, toRange } from "../protocol";
import { Refresher } from "../refresher";
import type { Server } from "../server";
import type { Color, Drawing, FromPage, ToPage } from "./messages";
import { pageHtml } from "./page";

interface Place {
  document: vscode.TextDocument;
  position: vscode.Position;
}

export class PreviewPanel {
  private static current: PreviewPanel | undefined;

  static open(server: Server, extension: vscode.Uri): void {
    if (PreviewPanel.current) {
      PreviewPanel.current.panel.reveal(vscode.ViewColumn.Beside, true);
    } else {
      PreviewPanel.current = new PreviewPanel(server, vscode.Uri.joinPath(extension, "dist", "webview"));
    }
  }

  private readonly panel: vscode.WebviewPanel;
  private readonly refresher: Refresher;
  /** The last board file to have had the focus, which it loses to the preview itself. */
  private editor: vscode.TextEditor | undefined;
  /** The start of the board that is drawn. */
  private shown: Place | undefined;
  /** Each click must see the edit of the one before. */
  private clicks = Promise.resolve();

  private constructor(
    private readonly server: Server,
    assets: vscode.Uri,
  ) {
    this.followFocus();
    this.panel = vscode.window.createWebviewPanel(
      "boardlint.preview",
      "Board Preview",
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, enableForms: false, localResourceRoots: [assets] },
    );
    this.panel.webview.html = pageHtml(this.panel.webview, assets);
    this.refresher = new Refresher(
      () => this.refresh(),
      [
        server.onDidChange,
        onDidEditBoard,
        vscode.workspace.onDidCloseTextDocument,
        vscode.window.onDidChangeActiveTextEditor,
        vscode.window.onDidChangeTextEditorSelection,
      ],
    );
    this.panel.webview.onDidReceiveMessage((message: FromPage) => {
      this.receive(message);
    });
    this.panel.onDidDispose(() => {
      this.refresher.dispose();
      PreviewPanel.current = undefined;
    });
  }

  private followFocus(): void {
    const active = vscode.window.activeTextEditor;
    if (active && isBoardDocument(active.document)) {
      this.editor = active;
    } else if (!this.editor || this.editor.document.isClosed) {
      this.editor = vscode.window.visibleTextEditors.find(({ document }) => isBoardDocument(document));
    }
  }

  private receive(message: FromPage): void {
    const { shown } = this;
    if (message.type === "ready") {
      this.refresher.schedule();
    } else if (shown) {
      this.clicks = this.clicks
        .then(() => this.toggleStone(shown, message.point, message.color))
        .catch((error: unknown) => {
          void vscode.window.showErrorMessage(`Cannot change ${message.point}: ${String(error)}`);
        });
    }
  }

  private async refresh(): Promise<void> {
    this.followFocus();
    if (!this.editor) {
      this.show(notice("No board file is open"));
      return;
    }
    const { document, selection } = this.editor;
    const preview = await this.server.request("boardlint/preview", atPosition(document, selection.active));
    if (preview) {
      this.show(preview, { document, position: toRange(preview.range).start });
    } else {
      this.show(notice(preview === null ? "This file has no board yet" : "The server is not answering"));
    }
  }

  private show(drawing: Drawing, place?: Place): void {
    // The panel may have been closed while the server was drawing.
    if (PreviewPanel.current !== this) {
      return;
    }
    this.shown = place;
    const identity = place ? `${place.document.uri.toString()}:${place.position.line}` : "";
    void this.panel.webview.postMessage({ identity, drawing } satisfies ToPage);
  }

  private async toggleStone({ document, position }: Place, point: string, color: Color): Promise<void> {
    const { version } = document;
    const params = { ...atPosition(document, position), point, color };
    const edits = await this.server.request("boardlint/toggleStone", params);
    if (!edits || document.version !== version) {
      return;
    }
    const change = new vscode.WorkspaceEdit();
    for (const { range, newText } of edits) {
      change.replace(document.uri, toRange(range), newText);
    }
    await vscode.workspace.applyEdit(change);

    // Undo goes to whatever has the focus, so the text gets it back.
    const editor = [this.editor, ...vscode.window.visibleTextEditors].find(
      (candidate) => candidate?.document === document && vscode.window.visibleTextEditors.includes(candidate),
    );
    if (editor) {
      await vscode.window.showTextDocument(document, editor.viewColumn);
    }
  }
}

function notice(title: string): Drawing {
  return { svg: null, title, verdict: "", details: [] };
}
