// Reports the server's findings as a test run.

import * as vscode from "vscode";
import { toRange } from "../protocol";
import type { TestTree } from "./tree";

function childrenOf(items: vscode.TestItemCollection): vscode.TestItem[] {
  return [...items].map(([, item]) => item);
}

export async function runTests(
  controller: vscode.TestController,
  tree: TestTree,
  request: vscode.TestRunRequest,
  token: vscode.CancellationToken,
): Promise<void> {
  // An edit gives a board a new item, so what is asked for is remembered by file and number.
  const placeOf = (item: vscode.TestItem) => `${item.uri?.toString() ?? item.id} ${tree.testOf(item)?.board ?? ""}`;
  const covers = (items: readonly vscode.TestItem[]) => {
    const places = new Set(items.map(placeOf));
    return (item: vscode.TestItem) => places.has(placeOf(item)) || places.has(placeOf(item.parent ?? item));
  };
  const isIncluded = request.include ? covers(request.include) : () => true;
  const isExcluded = covers(request.exclude ?? []);

  const run = controller.createTestRun(request);
  try {
    tree.forgetDisk();
    await Promise.race([tree.update(), new Promise((resolve) => token.onCancellationRequested(resolve))]);
    const items = childrenOf(controller.items).flatMap((item) => (item.error ? [item] : childrenOf(item.children)));
    for (const item of token.isCancellationRequested ? [] : items) {
      if (isIncluded(item) && !isExcluded(item)) {
        report(run, tree, item);
      }
    }
  } finally {
    run.end();
  }
}

function report(run: vscode.TestRun, tree: TestTree, item: vscode.TestItem): void {
  const test = tree.testOf(item);
  const { uri } = item;
  if (!test || !uri) {
    run.errored(item, new vscode.TestMessage(item.error ?? item.label));
  } else if (test.failures.length === 0) {
    run.passed(item);
  } else {
    const messages = test.failures.map(({ message, range }) =>
      Object.assign(new vscode.TestMessage(message), { location: new vscode.Location(uri, toRange(range)) }),
    );
    run.failed(item, messages);
  }
}
