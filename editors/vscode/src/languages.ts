import * as vscode from "vscode";

export const LANGUAGES = ["gomoku", "go9", "go13", "go19", "goban"] as const;
export type Language = (typeof LANGUAGES)[number];

/** Other schemes hold copies, such as the old side of a diff, whose problems nobody can fix. */
const SCHEMES = ["file", "untitled"];

export const DOCUMENT_SELECTOR = LANGUAGES.flatMap((language) => SCHEMES.map((scheme) => ({ language, scheme })));

export function isBoardDocument(document: vscode.TextDocument): boolean {
  return DOCUMENT_SELECTOR.some(
    ({ language, scheme }) => document.languageId === language && document.uri.scheme === scheme,
  );
}

/** The open Markdown and source files whose boards the server reads. */
export const hosts = new Set<vscode.TextDocument>();

export function hasBoards(document: vscode.TextDocument): boolean {
  return isBoardDocument(document) || hosts.has(document);
}

export function openDocument(uri: string): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri);
}

/** Edits to files with boards only. The log is a document too, so a failed request must not count as an edit. */
export const onDidEditBoard: vscode.Event<vscode.TextDocument> = (listener) =>
  vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
    if (contentChanges.length > 0 && hasBoards(document)) {
      listener(document);
    }
  });
