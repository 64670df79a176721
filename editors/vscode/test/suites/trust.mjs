// A workspace that is not trusted.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { CORNER } from "../boards.mjs";
import { until } from "../wait.mjs";

export const workspace = {
  isTrusted: false,
  files: {
    "corner.go9": CORNER,
    "tools/server": `#!/bin/sh\n: > "$0.ran"\nexec "${process.env.BOARDLINT}" "$@"\n`,
    ".vscode/settings.json": JSON.stringify({ "boardlint.server.path": "tools/server" }),
  },
};

export const tests = {
  async "a workspace chooses the binary only once it is trusted"(code) {
    const hasRun = () => fs.existsSync(path.join(code.folder, "tools/server.ran"));
    await code.status("Restricted Mode").waitFor();
    await code.open("corner.go9");
    await code.seesHint(/Black kills/);
    assert.equal(hasRun(), false);
    await code.command("Workspaces: Manage Workspace Trust");
    await code.page.getByRole("button", { name: /^Trust$|^Trust,/ }).click();
    await until("the workspace's binary to run", hasRun);
  },
};
