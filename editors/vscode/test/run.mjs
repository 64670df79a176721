// Tests the packaged extension as a user meets it. Started by `editors/test`.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { writeFiles } from "./code-server.mjs";
import { until } from "./wait.mjs";
import { withWorkbench } from "./workbench.mjs";

// Exiting runs the handlers that end code-server and the browser.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => process.exit(130));
}

const emptyRows = (count, width) => `${".".repeat(width)}\n`.repeat(count);
const CORNER = `.......xo\n${emptyRows(8, 9)}`;
const FIVE = `WWWWW...B......\n${emptyRows(14, 15)}`;
const LADDER = `${emptyRows(2, 9)}...x.....\n..xo.....\n....x....\n${emptyRows(4, 9)}`;
const MARKUP = "<b>bold</b> $(bug) & *more*";
const GONE = { state: "detached" };

function tester(code) {
  return async (name, body) => {
    let result = "passed";
    try {
      await body();
      console.log(`ok      ${name}`);
    } catch (error) {
      result = "failed";
      console.log(`FAILED  ${name}\n${error.stack}\nThe window read:\n${await code.page.locator("body").innerText()}`);
    }
    fs.appendFileSync(process.env.RESULTS, `${result}\n`);
  };
}

const files = {
  "corner.go9": CORNER,
  "five.gomoku": FIVE,
  "typo.go9": CORNER.replace("x", "X"),
  "ladder.go9": LADDER,
  "empty.go9": "",
  "empty.gomoku": "",
  "two.go9": `# name: ${MARKUP}\n${CORNER}\n# name: second\n${emptyRows(9, 9)}`,
  "suite.go9": `# name: holds\n# expect: kill J8\n${CORNER}\n# name: breaks\n# expect: kill\n${emptyRows(9, 9)}`,
};

await withWorkbench({ files }, async (code) => {
  const { page, preview } = code;
  const test = tester(code);
  const marks = code.editor.locator('.view-overlays [class*="TextEditorDecorationType"]');
  const testRow = (label) => page.locator(".test-explorer").getByRole("treeitem", { name: label });

  await test("the carried server gives hints, and the killing point is ringed", async () => {
    await code.open("corner.go9");
    await code.hint(/Black\skills/).waitFor();
    await code.hint(/J8\skills\s1/).waitFor();
    await until("one ring", async () => (await marks.count()) === 1);
    assert.equal(await code.errors.count(), 0);
  });

  await test("the status bar and the hover describe the cursor's point", async () => {
    await code.open("corner.go9");
    await code.goTo(2, 9);
    await code.status("Board 1, J8").waitFor();
    await code.command("Show or Focus Hover");
    await page.locator(".monaco-hover", { hasText: /captures.*J9/i }).waitFor();
  });

  await test("a ladder gets a hint, and its sequence in the hover", async () => {
    await code.open("ladder.go9");
    await code.hint(/D6\sdies\sin\sa\sladder/).waitFor();
    await code.goTo(4, 4);
    await code.command("Show or Focus Hover");
    await page.locator(".monaco-hover", { hasText: "in a ladder: E6 D5" }).waitFor();
  });

  await test("a five is highlighted until it is broken", async () => {
    await code.open("five.gomoku");
    await code.hint(/White\swins/).waitFor();
    await marks.first().waitFor();
    await code.goTo(1, 3);
    await code.press("Delete", ".");
    await code.hint(/No\swinner/).waitFor();
    await marks.first().waitFor(GONE);
  });

  await test("a wrong character gets a squiggle, and its quick fix removes it", async () => {
    await code.open("typo.go9");
    await code.errors.first().waitFor();
    await code.goTo(1, 8);
    await code.quickFix("own symbols");
    await code.line(".......xo").waitFor();
    await code.errors.first().waitFor(GONE);
  });

  await test("a board typed from nothing shows progress, then a verdict", async () => {
    await code.open("empty.go9");
    await page.keyboard.type(`# expect: kill\nox.......\n${emptyRows(3, 9)}`);
    await code.hint(/4\sof\s9\srows/).waitFor();
    await page.keyboard.type(emptyRows(5, 9));
    await code.hint(/Black\skills/).waitFor();
    await code.errors.first().waitFor(GONE);
  });

  await test("a snippet writes a board, which can be commented out", async () => {
    await code.open("empty.gomoku");
    await code.command("Snippets: Insert Snippet");
    await code.choose("board");
    await code.hint(/No\swinner/).waitFor();
    await code.press("Control+a", "Control+/");
    await code.line(/^#\s\.{15}$/).waitFor();
    await code.hint(/No\swinner/).waitFor(GONE);
  });

  await test("the preview follows the cursor, and shows a name as plain text", async () => {
    await code.open("two.go9");
    await code.command("boardlint: Open Preview to the Side");
    await preview.getByText(`Board 1 of 2: ${MARKUP}`).waitFor();
    await preview.locator("#verdict", { hasText: "Black kills" }).waitFor();
    assert.equal(await preview.locator(".point").count(), 81);
    await code.goTo(15, 1);
    await preview.getByText("Board 2 of 2: second").waitFor();
  });

  await test("clicks in the preview place and remove stones, and undo takes one back", async () => {
    await preview.locator('[data-point="C5"]').click();
    await code.line("..x......").waitFor();
    await preview.locator('[data-point="D5"]').click({ button: "right" });
    await code.line("..xo.....").waitFor();
    await preview.locator('[data-point="C5"]').click();
    await code.line("...o.....").waitFor();
    await code.editor.and(page.locator(".focused")).waitFor();
    await code.press("Control+z");
    await code.line("..xo.....").waitFor();
    await preview.locator(".black circle").waitFor();
  });

  await test("the preview says why a board is unread, and takes no clicks until it is mended", async () => {
    await code.goTo(14, 1);
    await code.press("Delete");
    await preview.locator("#details", { hasText: "row has 8 cells" }).waitFor();
    await preview.locator("#board[inert] svg").waitFor();
    await code.press(".");
    await preview.locator("#board:not([inert]) svg").waitFor();
  });

  await test("the Testing view lists an unopened file's boards, with a pass and a fail", async () => {
    await code.command("Testing: Focus on Test Explorer View");
    await testRow(/^suite\.go9/).click();
    await testRow(/^holds/).waitFor();
    await code.command("Test: Run All Tests");
    await testRow(/^holds \(Passed\)/).waitFor();
    await testRow(/^breaks \(Failed\)/).waitFor();
    assert.equal(await testRow(/^corner\.go9/).count(), 0);
  });

  await test("a deleted file leaves the Testing view", async () => {
    await testRow(/^suite\.go9/).waitFor();
    fs.rmSync(path.join(code.folder, "suite.go9"));
    await testRow(/^suite\.go9/).waitFor(GONE);
  });

  await test("a setting switches one kind of hint off", async () => {
    await code.open("corner.go9");
    await code.hint(/J8\skills\s1/).waitFor();
    code.configure({ "boardlint.hints.killingPoints": false });
    await code.hint(/J8\skills\s1/).waitFor(GONE);
    await code.hint(/Black\skills/).waitFor();
  });

  await test("a missing binary is explained, and the server returns once the setting is cleared", async () => {
    await code.open("corner.go9");
    code.configure({ "boardlint.server.path": "/no/such/boardlint" });
    await code.notification('"/no/such/boardlint", which is not a program').waitFor();
    await marks.first().waitFor(GONE);
    code.configure({});
    await code.hint(/J8\skills\s1/).waitFor();
    await marks.first().waitFor();
  });

  await test("a new board file is served after a restart, which the log records", async () => {
    await code.command("boardlint: Restart Server");
    await code.command("boardlint: New Board File...");
    await code.choose("Gomoku");
    await code.hint(/No\swinner/).waitFor();
    await code.command("boardlint: Show Log");
    const starts = page.locator(".panel .view-line", { hasText: /Starting/ });
    await until("three starts in the log", async () => (await starts.count()) === 3);
  });

  const carried = () => {
    const extensions = path.join(code.home, "extensions");
    const name = fs.readdirSync(extensions).find((entry) => entry.startsWith("boardlint."));
    return path.join(extensions, name, "dist", "boardlint");
  };

  await test("with no server anywhere, the message says how to get one", async () => {
    await code.open("corner.go9");
    await marks.first().waitFor();
    fs.rmSync(carried());
    await code.command("boardlint: Restart Server");
    await code.notification(/Cannot find the boardlint server.*cargo install/).waitFor();
    await marks.first().waitFor(GONE);
  });

  await test("a carried server that cannot run is explained, and one on PATH takes its place", async () => {
    fs.writeFileSync(carried(), "#!/bin/sh\necho 'GLIBC_9 not found' >&2\nexit 1\n", { mode: 0o755 });
    await code.command("boardlint: Restart Server");
    await code.notification(/Cannot use .*GLIBC_9 not found/).waitFor();
    writeFiles(code.home, { "bin/boardlint": `#!/bin/sh\nexec "${process.env.BOARDLINT}" "$@"\n` });
    await code.command("boardlint: Restart Server");
    await marks.first().waitFor();
  });
});

const untrusted = {
  "corner.go9": CORNER,
  "tools/server": `#!/bin/sh\n: > "$0.ran"\nexec "${process.env.BOARDLINT}" "$@"\n`,
  ".vscode/settings.json": JSON.stringify({ "boardlint.server.path": "tools/server" }),
};

await withWorkbench({ files: untrusted, isTrusted: false }, async (code) => {
  await tester(code)("a workspace chooses the binary only once it is trusted", async () => {
    const hasRun = () => fs.existsSync(path.join(code.folder, "tools/server.ran"));
    await code.status("Restricted Mode").waitFor();
    await code.open("corner.go9");
    await code.hint(/Black\skills/).waitFor();
    assert.equal(hasRun(), false);
    await code.command("Workspaces: Manage Workspace Trust");
    await code.page.getByRole("button", { name: /^Trust$|^Trust,/ }).click();
    await until("the workspace's binary to run", hasRun);
  });
});
