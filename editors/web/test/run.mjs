// Tests the built page as a user meets it, from the disk. Started by `editors/test`.

import assert from "node:assert/strict";
import fs from "node:fs";
import { chromium } from "playwright-core";
import { TIMEOUT_MS } from "../../vscode/test/wait.mjs";
import { ADDRESS, Playground } from "./playground.mjs";

const SUITES = ["text", "board", "outputs", "files", "links", "agreement"];
const BROWSER_FLAGS = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"];

/** Each test has a profile of its own. It also fails if a page throws, logs an error or requests anything. */
async function run(browser, name, test) {
  const { display, body = test } = test;
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ viewport: { width: 1400, height: 900 }, permissions, ...display });
  context.setDefaultTimeout(TIMEOUT_MS);
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => {
    if (![ADDRESS, "blob:"].some((own) => request.url().startsWith(own))) {
      faults.push(`requested ${request.url()}`);
    }
  });
  const web = new Playground(await context.newPage());
  let result = "passed";
  try {
    await web.visit();
    await body(web);
    assert.deepEqual(faults, []);
    console.log(`ok      ${name}`);
  } catch (error) {
    result = "failed";
    const page = (await web.page.locator("body").innerText()).replace(/\s*\n\s*/g, " | ").slice(0, 2000);
    console.log(`FAILED  ${name}\n${error.stack}\n${faults.join("\n")}\nThe page read: ${page}`);
  }
  fs.appendFileSync(process.env.RESULTS, `${result}\n`);
  await context.close();
}

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: BROWSER_FLAGS });
try {
  for (const suite of SUITES) {
    const { tests } = await import(`./suites/${suite}.mjs`);
    for (const [title, test] of Object.entries(tests)) {
      if (`${suite}: ${title}`.includes(process.env.ONLY ?? "")) {
        await run(browser, `${suite}: ${title}`, test);
      }
    }
  }
} finally {
  await browser.close();
}
