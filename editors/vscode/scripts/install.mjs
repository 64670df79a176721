// Installs the locked dependencies, unless they are there already.

import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const modified = (file) => fs.statSync(path.join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;

// npm writes its own copy of the lock file as the last step of an installation.
if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
  // Through a shell, since npm is a batch file on Windows.
  execSync("npm ci --no-audit --no-fund --loglevel=error", { cwd: root, stdio: "inherit" });
}
