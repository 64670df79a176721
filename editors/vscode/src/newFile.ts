// The command that opens an unsaved file with an empty board.

import * as vscode from "vscode";
import type { Language } from "./languages";
import type { Server } from "./server";

const CHOICES: (vscode.QuickPickItem & { game: Language })[] = [
  { label: "Gomoku", description: ".gomoku", game: "gomoku" },
  { label: "Go, 9x9", description: ".go9", game: "go9" },
  { label: "Go, 13x13", description: ".go13", game: "go13" },
  { label: "Go, 19x19", description: ".go19", game: "go19" },
  { label: "Go, any square size", description: ".goban", game: "goban" },
];

export async function newBoardFile(server: Server): Promise<void> {
  const choice = await vscode.window.showQuickPick(CHOICES, { placeHolder: "Which game?" });
  if (!choice) {
    return;
  }
  await server.start();
  const content = await server.request("boardlint/template", { game: choice.game });
  if (content === undefined) {
    void vscode.window.showErrorMessage('The boardlint server is not answering. See "boardlint: Show Log".');
    return;
  }
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: choice.game, content }));
}
