// Keeps the Testing view in step with the workspace. The server finds the files, and checks them.

import * as vscode from "vscode";
import { hasBoards, onDidEditBoard } from "../languages";
import { Refresher } from "../refresher";
import type { Server } from "../server";
import { runTests } from "./run";
import { TestTree } from "./tree";

const DELAY_MS = 300;

/** Files whose text decides which others are board files, or what their answers are. */
const INFLUENTIAL = /(\/boardlint\.toml|\/\.gitignore|\/\.ignore|\.ans)$/;

export function listTests(server: Server): vscode.Disposable {
  const controller = vscode.tests.createTestController("boardlint", "Boards");
  const tree = new TestTree(controller, server);
  const refresher = new Refresher(() => tree.update(), [onDidEditBoard], DELAY_MS);

  function checkDiskSoon(): void {
    tree.forgetDisk();
    refresher.schedule();
  }

  function onCreateOrDelete(uri: vscode.Uri): void {
    if (!uri.path.includes("/.git/")) {
      checkDiskSoon();
    }
  }

  function onOpenOrClose(document: vscode.TextDocument): void {
    // Closing a document clears its problems, so those of its file have to be found again.
    if (hasBoards(document)) {
      checkDiskSoon();
    }
  }

  // VS Code waits for this before a run. Otherwise an early run would find no tests.
  controller.resolveHandler = () => tree.update();
  controller.refreshHandler = () => {
    tree.forgetDisk();
    return tree.update();
  };
  controller.createRunProfile(
    "Check expectations",
    vscode.TestRunProfileKind.Run,
    (request, token) => runTests(controller, tree, request, token),
    true,
  );

  // Any name may be a board file's, or a folder's that holds some.
  const watcher = vscode.workspace.createFileSystemWatcher("**");
  return vscode.Disposable.from(
    refresher,
    controller,
    watcher,
    watcher.onDidCreate(onCreateOrDelete),
    watcher.onDidDelete(onCreateOrDelete),
    watcher.onDidChange((uri) => {
      if (tree.has(uri) || INFLUENTIAL.test(uri.path)) {
        checkDiskSoon();
      }
    }),
    server.onDidChangeProject(checkDiskSoon),
    server.onDidChangeHosts(checkDiskSoon),
    vscode.workspace.onDidChangeWorkspaceFolders(checkDiskSoon),
    vscode.workspace.onDidOpenTextDocument(onOpenOrClose),
    vscode.workspace.onDidCloseTextDocument(onOpenOrClose),
    vscode.workspace.onDidSaveTextDocument(onOpenOrClose),
  );
}
