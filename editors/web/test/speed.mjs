// Measures what a key costs the built page: CHROMIUM=$(command -v chromium) node editors/web/test/speed.mjs FILE
// It counts the processor time of the page's own thread, which other work on the machine disturbs little.

import fs from "node:fs";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { chromium } from "playwright-core";
import { Playground } from "./playground.mjs";

const KEYS = 60;
const BETWEEN_KEYS_MS = 100;

const [file] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
try {
  const web = new Playground(await browser.newPage({ viewport: { width: 1400, height: 900 } }));
  const session = await web.page.context().newCDPSession(web.page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const spent = async (work) => {
    const read = async () =>
      (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration");
    const before = await read();
    await work();
    return 1000 * ((await read()).value - before.value);
  };

  await web.visit();
  const opening = await spent(async () => {
    await web.open(path.basename(file), fs.readFileSync(file));
    await web.shows("#texts option:checked", path.basename(file));
  });
  await web.click("#board-3");
  await web.editor.focus();
  const stones = (await web.page.inputValue("#game")) === "gomoku" ? "BW." : "xo.";
  const typing = await spent(async () => {
    for (let key = 0; key < KEYS; key++) {
      await web.press(stones[key % stones.length], "ArrowLeft");
      await pause(BETWEEN_KEYS_MS);
    }
  });
  const boards = await web.page.textContent("#board-count");
  console.log(
    `${boards}: ${opening.toFixed(0)} ms to open, ${(typing / KEYS).toFixed(1)} ms for a key and a move back`,
  );
} finally {
  await browser.close();
}
