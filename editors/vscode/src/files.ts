// Asks the server which files `boardlint.toml` names, such as a judge's `.in` files, and gives them their language.

import * as fs from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";
import { isBoardDocument, LANGUAGES, type Language } from "./languages";
import { inDocument } from "./protocol";
import type { Server } from "./server";

const CONFIGURATION = "boardlint.toml";

function inAnyCase(word: string): string {
  return word.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
}

function hasConfiguration(folder: string): boolean {
  const parent = path.dirname(folder);
  return fs.existsSync(path.join(folder, CONFIGURATION)) || (parent !== folder && hasConfiguration(parent));
}

/** Starts the server at the first sign of boards, so that other workspaces run none. */
export function adoptFiles(server: Server): vscode.Disposable {
  const adopted = new WeakMap<vscode.TextDocument, { game: Language; ownLanguage: string }>();

  /** Acts only when the answer changes, so that a language which the user has chosen stays. */
  async function ask(document: vscode.TextDocument): Promise<void> {
    const extension = path.extname(document.fileName).slice(1).toLowerCase();
    if (document.uri.scheme !== "file" || LANGUAGES.some((language) => language === extension)) {
      return;
    }
    const answer = await server.request("boardlint/fileKind", inDocument(document));
    const before = adopted.get(document);
    if (answer === undefined || (answer && answer.kind !== "board") || answer?.game === before?.game) {
      return;
    }
    const ownLanguage = before?.ownLanguage ?? document.languageId;
    if (answer) {
      adopted.set(document, { game: answer.game, ownLanguage });
    } else {
      adopted.delete(document);
    }
    if (!document.isClosed) {
      await vscode.languages.setTextDocumentLanguage(document, answer?.game ?? ownLanguage);
    }
  }

  function startIfWanted(document: vscode.TextDocument): void {
    const { scheme, fsPath } = document.uri;
    if (!server.isWanted && (isBoardDocument(document) || (scheme === "file" && hasConfiguration(path.dirname(fsPath))))) {
      void server.start();
    }
  }

  vscode.workspace.textDocuments.forEach(startIfWanted);
  const signs = `**/{${[CONFIGURATION, ...LANGUAGES.map((language) => `*.${inAnyCase(language)}`)].join(",")}}`;
  void vscode.workspace.findFiles(signs, undefined, 1).then((found) => (found.length > 0 ? server.start() : undefined));

  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument((document) => {
      startIfWanted(document);
      void ask(document);
    }),
    vscode.workspace.onDidSaveTextDocument(startIfWanted),
    server.onDidChangeProject(() => Promise.all(vscode.workspace.textDocuments.map(ask))),
  );
}
