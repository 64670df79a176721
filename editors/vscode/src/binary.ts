// Chooses the server's executable: the setting, else the one in the extension, else PATH.

import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

export type Lookup = { path: string } | { problem: string };

export function findBinary(extensionPath: string): Lookup {
  // VS Code withholds an untrusted workspace's value: the manifest lists the setting as restricted.
  const setting = vscode.workspace.getConfiguration("boardlint").get<string>("server.path")?.trim();
  const candidates = setting
    ? meaningsOf(setting)
    : [path.join(extensionPath, "dist", "boardlint"), ...onPath("boardlint")];
  const found = candidates.flatMap(withSuffixes).find(isExecutable);
  if (found) {
    return { path: found };
  }
  return {
    problem: setting
      ? `The setting boardlint.server.path names "${setting}", which is not a program. Correct it or clear it.`
      : "Cannot find the boardlint server. Run `cargo install --locked --path .` in boardlint's source folder, " +
        "or name the binary in the setting boardlint.server.path.",
  };
}

function meaningsOf(setting: string): string[] {
  if (path.isAbsolute(setting)) {
    return [setting];
  }
  if (/^~[/\\]/.test(setting)) {
    return [path.join(os.homedir(), setting.slice(2))];
  }
  if (path.basename(setting) === setting) {
    return onPath(setting);
  }
  // Even in the user's own settings, a relative path lets the workspace supply the file.
  const folders = vscode.workspace.isTrusted ? (vscode.workspace.workspaceFolders ?? []) : [];
  return folders.map((folder) => path.join(folder.uri.fsPath, setting));
}

/** Relative entries are left out, since they could lead into the workspace. */
function onPath(name: string): string[] {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return folders.filter((folder) => path.isAbsolute(folder)).map((folder) => path.join(folder, name));
}

function withSuffixes(file: string): string[] {
  return process.platform === "win32" ? [`${file}.exe`, file] : [file];
}

function isExecutable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}
