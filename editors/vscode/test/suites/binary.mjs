// Finding the server.

import fs from "node:fs";
import path from "node:path";
import { CORNER } from "../boards.mjs";
import { writeFiles } from "../code-server.mjs";

export const workspace = { files: { "corner.go9": CORNER } };

function carried(code) {
  const extensions = path.join(code.home, "extensions");
  const name = fs.readdirSync(extensions).find((entry) => entry.startsWith("boardlint."));
  return path.join(extensions, name, "dist", "boardlint");
}

export const tests = {
  async "a missing one is explained, and the server returns once the setting is cleared"(code) {
    await code.open("corner.go9");
    await code.seesHint(/Black kills/);
    await code.withSettings({ "boardlint.server.path": "/no/such/boardlint" }, async () => {
      await code.notification('"/no/such/boardlint", which is not a program').waitFor();
      await code.stopsSeeingHint(/Black kills/);
    });
    await code.seesHint(/Black kills/);
  },

  async "with no server anywhere, the message says how to get one"(code) {
    await code.open("corner.go9");
    await code.seesHint(/Black kills/);
    fs.rmSync(carried(code));
    await code.command("boardlint: Restart Server");
    await code.notification(/Cannot find the boardlint server.*cargo install/).waitFor();
    await code.stopsSeeingHint(/Black kills/);
  },

  async "a carried server that cannot run is explained, and one on PATH takes its place"(code) {
    await code.open("corner.go9");
    fs.rmSync(carried(code), { force: true });
    fs.writeFileSync(carried(code), "#!/bin/sh\necho 'GLIBC_9 not found' >&2\nexit 1\n", { mode: 0o755 });
    await code.command("boardlint: Restart Server");
    await code.notification(/Cannot use .*GLIBC_9 not found/).waitFor();
    writeFiles(code.home, { "bin/boardlint": `#!/bin/sh\nexec "${process.env.BOARDLINT}" "$@"\n` });
    await code.command("boardlint: Restart Server");
    await code.seesHint(/Black kills/);
  },
};
