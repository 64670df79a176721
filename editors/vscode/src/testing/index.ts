// Keeps the Testing view in step with the workspace's files and with edits.

import * as vscode from "vscode";
import { isBoardDocument, LANGUAGES, onDidEditBoard } from "../languages";
import { Refresher } from "../refresher";
import type { Server } from "../server";
import { runTests } from "./run";
import { TestTree } from "./tree";

const BOARD_FILES = `**/*.{${LANGUAGES.join(",")}}`;
/** Looking for tests means opening a file, so larger ones wait until the user opens them. */
const DISCOVERY_LIMIT_BYTES = 1024 * 1024;
const EDIT_DELAY_MS = 400;

export function listTests(server: Server): vscode.Disposable {
  const controller = vscode.tests.createTestController("boardlint", "Boards");
  const tree = new TestTree(controller, server);
  const stale = new Set<vscode.Uri>();
  // Files that the user has not opened are left alone until the Testing view asks for them.
  let isDiscovering = false;

  const refresher = new Refresher(
    async () => {
      for (const uri of [...stale]) {
        stale.delete(uri);
        await tree.update(uri);
      }
    },
    [],
    EDIT_DELAY_MS,
  );

  function updateSoon(uri: vscode.Uri): void {
    stale.add(uri);
    refresher.schedule();
  }

  function updateIfBoard(document: vscode.TextDocument): void {
    if (isBoardDocument(document)) {
      updateSoon(document.uri);
    }
  }

  async function discover(uri: vscode.Uri): Promise<void> {
    if (!isDiscovering) {
      return;
    }
    const size = await vscode.workspace.fs.stat(uri).then(
      (file) => file.size,
      () => 0,
    );
    if (size <= DISCOVERY_LIMIT_BYTES) {
      await tree.update(uri);
    }
  }

  async function discoverAll(): Promise<void> {
    isDiscovering = true;
    vscode.workspace.textDocuments.forEach(updateIfBoard);
    for (const uri of await vscode.workspace.findFiles(BOARD_FILES)) {
      await discover(uri);
    }
  }

  controller.resolveHandler = discoverAll;
  controller.refreshHandler = discoverAll;
  controller.createRunProfile(
    "Check expectations",
    vscode.TestRunProfileKind.Run,
    (request, token) => runTests(controller, tree, request, token),
    true,
  );
  vscode.workspace.textDocuments.forEach(updateIfBoard);

  const watcher = vscode.workspace.createFileSystemWatcher(BOARD_FILES);
  // A deleted folder is reported as one event, which the narrower watcher does not get.
  const deletions = vscode.workspace.createFileSystemWatcher("**", true, true, false);
  return vscode.Disposable.from(
    refresher,
    controller,
    watcher,
    deletions,
    watcher.onDidCreate(discover),
    watcher.onDidChange(discover),
    deletions.onDidDelete((uri) => {
      tree.remove(uri);
    }),
    onDidEditBoard(({ uri }) => {
      tree.invalidate(uri);
      updateSoon(uri);
    }),
    vscode.workspace.onDidOpenTextDocument(updateIfBoard),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => {
      if (!vscode.workspace.getWorkspaceFolder(uri)) {
        stale.delete(uri);
        tree.remove(uri);
      }
    }),
  );
}
