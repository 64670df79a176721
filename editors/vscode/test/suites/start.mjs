// A workspace that has no boards at first.

import assert from "node:assert/strict";
import { CORNER } from "../boards.mjs";

export const workspace = { files: { "notes.txt": "notes\n" } };

export const tests = {
  async "no server runs without boards, and one starts for a board file that is not open"(code) {
    const started = code.page.locator(".panel .view-line", { hasText: /Starting/ });
    await code.open("notes.txt");
    await code.command("boardlint: Show Log");
    await code.page.locator(".panel .view-line").first().waitFor();
    assert.equal(await started.count(), 0);

    code.write({ "deep/UP.GO9": `# expect: no-kill\n${CORNER}` });
    await Promise.all([code.page.waitForEvent("load"), code.command("Developer: Reload Window")]);
    await code.page.locator('.statusbar-item [aria-label*="Errors: 1"]').waitFor();
  },
};
