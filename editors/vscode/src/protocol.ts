// The server's requests beyond the standard protocol.

import * as vscode from "vscode";
import * as lsp from "vscode-languageclient";
import type { Language } from "./languages";
import type { Color, Drawing } from "./preview/messages";

export interface Preview extends Drawing {
  range: lsp.Range;
}

export type MarkKind = "five" | "kill" | "forbidden";

export interface BoardTest {
  board: number;
  name: string | null;
  range: lsp.Range;
  failures: { message: string; range: lsp.Range }[];
}

interface InDocument {
  textDocument: lsp.TextDocumentIdentifier;
}

export interface Requests {
  "boardlint/preview": { params: lsp.TextDocumentPositionParams; result: Preview | null };
  "boardlint/toggleStone": {
    params: lsp.TextDocumentPositionParams & { point: string; color: Color };
    result: lsp.TextEdit[];
  };
  "boardlint/marks": { params: InDocument & { range: lsp.Range }; result: { range: lsp.Range; kind: MarkKind }[] };
  "boardlint/cell": { params: lsp.TextDocumentPositionParams; result: { point: string; board: number } | null };
  "boardlint/tests": { params: InDocument; result: BoardTest[] };
  "boardlint/template": { params: { game: Language }; result: string };
}

export function inDocument(document: vscode.TextDocument): InDocument {
  return { textDocument: { uri: document.uri.toString() } };
}

export function atPosition(
  document: vscode.TextDocument,
  { line, character }: lsp.Position,
): lsp.TextDocumentPositionParams {
  return { ...inDocument(document), position: { line, character } };
}

export function toRange({ start, end }: lsp.Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export function fromRange({ start, end }: vscode.Range): lsp.Range {
  return lsp.Range.create(start.line, start.character, end.line, end.character);
}
