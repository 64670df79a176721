// Wires the parts together. Every judgement about a board comes from the server.

import * as vscode from "vscode";
import { showMarks } from "./marks";
import { newBoardFile } from "./newFile";
import { PreviewPanel } from "./preview/panel";
import { Server } from "./server";
import { showCoordinate } from "./status";
import { listTests } from "./testing";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel("boardlint", { log: true });
  const server = new Server(context.extensionPath, log);
  running = server;

  context.subscriptions.push(
    log,
    showMarks(server),
    showCoordinate(server),
    listTests(server),
    vscode.commands.registerCommand("boardlint.newFile", () => newBoardFile(server)),
    vscode.commands.registerCommand("boardlint.openPreview", () => {
      PreviewPanel.open(server, context.extensionUri);
    }),
    vscode.commands.registerCommand("boardlint.restartServer", () => server.restart()),
    vscode.commands.registerCommand("boardlint.showLog", () => {
      log.show();
    }),
    // Granting trust also comes here, if the workspace names a binary.
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("boardlint.server.path")) {
        void server.restart();
      } else if (event.affectsConfiguration("boardlint.hints")) {
        void server.pushSettings();
      }
    }),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
