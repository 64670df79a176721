// Reports the server's findings as a test run.

import * as vscode from "vscode";
import { toRange } from "../protocol";
import type { Outcome, TestTree } from "./tree";

export async function runTests(
  controller: vscode.TestController,
  tree: TestTree,
  request: vscode.TestRunRequest,
  token: vscode.CancellationToken,
): Promise<void> {
  const included = request.include ?? [...controller.items].map(([, file]) => file);
  const isIncluded = covers(included);
  const isExcluded = covers(request.exclude ?? []);
  const isWanted = (board: vscode.TestItem) => isIncluded(board) && !isExcluded(board);

  const run = controller.createTestRun(request);
  try {
    for (const file of new Set(included.map((item) => item.parent ?? item))) {
      if (token.isCancellationRequested || !file.uri || isExcluded(file)) {
        continue;
      }
      const boards = [...file.children].map(([, board]) => board).filter(isWanted);
      for (const board of boards) {
        run.started(board);
      }
      const outcomes = await tree.update(file.uri);
      if (!outcomes) {
        for (const board of boards) {
          run.errored(board, new vscode.TestMessage('The file could not be checked. See "boardlint: Show Log".'));
        }
        continue;
      }
      for (const outcome of outcomes.filter(({ item }) => isWanted(item))) {
        report(run, file.uri, outcome);
      }
    }
  } finally {
    run.end();
  }
}

/** Whether an item is one of these, or is a board of one of these files. */
function covers(items: readonly vscode.TestItem[]): (item: vscode.TestItem) => boolean {
  const ids = new Set(items.map(({ id }) => id));
  return (item) => ids.has(item.id) || ids.has(item.parent?.id ?? "");
}

function report(run: vscode.TestRun, uri: vscode.Uri, { item, failures }: Outcome): void {
  if (failures.length === 0) {
    run.passed(item);
    return;
  }
  const messages = failures.map(({ message, range }) =>
    Object.assign(new vscode.TestMessage(message), { location: new vscode.Location(uri, toRange(range)) }),
  );
  run.failed(item, messages);
}
