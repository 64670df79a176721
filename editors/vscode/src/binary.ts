// Chooses the server's executable: the setting, else the one in the extension, else PATH.

import { execFile } from "node:child_process";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

export type Lookup = { path: string } | { problem: string };

const VERSION_TIMEOUT_MS = 30_000;
const MAX_REASON_LENGTH = 200;

export async function findBinary(extensionPath: string): Promise<Lookup> {
  // VS Code withholds an untrusted workspace's value: the manifest lists the setting as restricted.
  const setting = vscode.workspace.getConfiguration("boardlint").get<string>("server.path")?.trim();
  const candidates = setting
    ? meaningsOf(setting)
    : [path.join(extensionPath, "dist", "boardlint"), ...onPath("boardlint")];
  let failure: string | undefined;
  for (const file of candidates.flatMap(withSuffixes).filter(isExecutable)) {
    const reason = await whyUnusable(file);
    if (reason === undefined) {
      return { path: file };
    }
    failure ??= `Cannot use ${file} as the boardlint server (${reason}).`;
  }
  if (setting) {
    failure ??= `The setting boardlint.server.path names "${setting}", which is not a program.`;
    return { problem: `${failure} Correct the setting or clear it.` };
  }
  return {
    problem:
      `${failure ?? "Cannot find the boardlint server."} Run \`cargo install --locked --path .\` in boardlint's ` +
      "source folder, or name the binary in the setting boardlint.server.path.",
  };
}

/**
 * A binary may be built for another system, or be another program. The language client would start it five times,
 * and report only that the connection was lost.
 */
function whyUnusable(file: string): Promise<string | undefined> {
  return new Promise<string | undefined>((resolve) => {
    const child = execFile(file, ["--version"], { timeout: VERSION_TIMEOUT_MS }, (error, stdout, stderr) => {
      if (!error) {
        resolve(stdout.startsWith("boardlint ") ? undefined : "it is another program");
      } else if (error.killed) {
        resolve("it does not answer");
      } else {
        const [firstLine = ""] = (stderr.trim() || error.message).split(/\r?\n/);
        resolve(firstLine.slice(0, MAX_REASON_LENGTH));
      }
    });
    child.stdin?.end();
    // Some failures to start are thrown, and do not reach the callback.
  }).catch(String);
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
