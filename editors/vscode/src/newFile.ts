// The command that opens an unsaved file with an empty board.

import * as vscode from "vscode";
import type { Language } from "./languages";
import type { Server } from "./server";

const CHOICES: (vscode.QuickPickItem & { game: Language })[] = [
  { label: "Gomoku", description: ".gomoku", game: "gomoku" },
  { label: "Go", description: ".go9", game: "go9" },
];

export async function newBoardFile(server: Server): Promise<void> {
  const choice = await vscode.window.showQuickPick(CHOICES, { placeHolder: "Which game?" });
  if (!choice) {
    return;
  }
  const content = await server.request("boardlint/template", { game: choice.game });
  if (content === undefined) {
    void vscode.window.showErrorMessage('The boardlint server is not answering. See "boardlint: Show Log".');
    return;
  }
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: choice.game, content }));
}
