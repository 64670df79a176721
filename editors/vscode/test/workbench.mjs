// VS Code in Chromium, with the gestures that the tests make.

import fs from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";
import { startCodeServer, writeFiles } from "./code-server.mjs";
import { TIMEOUT_MS, until } from "./wait.mjs";

const BROWSER_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  // No name resolves, so neither the browser nor the page can reach beyond this machine.
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** Opens a folder of `files` in a fresh VS Code, and ends all its processes once `body` is done. */
export async function withWorkbench({ files, isTrusted = true, settings = {}, display = {} }, body) {
  const home = fs.mkdtempSync(path.join(process.env.SCRATCH, "/"));
  const folder = path.join(home, "boards");
  writeFiles(folder, files);
  const server = await startCodeServer(home, { isTrusted, settings });
  let browser;
  try {
    browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: BROWSER_FLAGS });
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, ...display });
    page.setDefaultTimeout(TIMEOUT_MS);
    await page.goto(`${server.address}?folder=${encodeURIComponent(folder)}`);
    await page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
    await body(new Workbench(page, home, folder));
  } finally {
    await browser?.close();
    await server.stop();
  }
}

class Workbench {
  constructor(page, home, folder) {
    this.page = page;
    /** Holds the profile, and `bin`, which is on PATH. */
    this.home = home;
    this.folder = folder;
    this.editor = page.locator(".editor-instance > .monaco-editor").first();
    this.errors = this.editor.locator(".squiggly-error");
    this.preview = page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  /** A line of the editor, with its hint. */
  line(text) {
    return this.editor.locator(".view-line", { hasText: text }).first();
  }

  hint(text) {
    return this.editor.locator('.view-line span[class*="dyn-rule"]', { hasText: text }).first();
  }

  status(text) {
    return this.page.locator(".statusbar-item", { hasText: text });
  }

  notification(text) {
    return this.page.locator(".notification-toast", { hasText: text });
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  async choose(text) {
    await this.page.locator(".quick-input-list .monaco-list-row").getByText(text, { exact: true }).first().click();
  }

  async command(title) {
    const input = this.page.locator(".quick-input-box input");
    const entry = this.page.locator(".quick-input-list .label-name").getByText(title, { exact: true }).first();
    // The palette lists the commands that were known when it opened, and closes if something takes the focus.
    await until(`the command "${title}"`, async () => {
      await this.press("Escape", "F1");
      await input.fill(`>${title}`, { timeout: 5000 });
      await entry.waitFor({ timeout: 5000 });
      return true;
    });
    await entry.click();
  }

  /** Applies the first quick fix, which must have this title. */
  async quickFix(title) {
    const entry = this.page.locator(".action-widget .monaco-list-row.focused", { hasText: title });
    // Soon after the cursor moves, VS Code looks for actions by itself, and cancels a request that is under way.
    await until(`the quick fix "${title}"`, async () => {
      await this.press("Escape", "Control+.");
      await entry.waitFor({ timeout: 5000 });
      return true;
    });
    await this.press("Enter");
  }

  async open(name) {
    await this.command("File: Focus on Files Explorer");
    await this.page.locator(".explorer-folders-view").getByText(name, { exact: true }).dblclick();
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
  }

  /** Lines and columns count from 1. */
  async goTo(line, column) {
    await this.editor.getByRole("textbox").first().focus();
    await this.press("Control+g");
    await this.page.locator(".quick-input-box input").fill(`:${line}:${column}`);
    await this.press("Enter");
    await this.status(`Ln ${line}, Col ${column}`).waitFor();
  }

  configure(settings) {
    writeFiles(this.folder, { ".vscode/settings.json": JSON.stringify(settings) });
  }
}
