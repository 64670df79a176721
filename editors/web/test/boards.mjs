// Texts for the tests, and the command line to compare the page with.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

/** A square board that is empty but for the starts of its first rows. */
export function board(side, ...starts) {
  return Array.from({ length: side }, (_, row) => `${(starts[row] ?? "").padEnd(side, ".")}\n`).join("");
}

export function example(name) {
  return fs.readFileSync(new URL(`../../../examples/${name}`, import.meta.url), "utf8");
}

/** Gives the new file's path. */
export function write(name, content) {
  const file = path.join(fs.mkdtempSync(path.join(process.env.SCRATCH, "/")), name);
  fs.writeFileSync(file, content);
  return file;
}

/** Gives what it prints. Faults in the input are no failure. */
export function boardlint(...words) {
  const options = { cwd: process.env.SCRATCH, encoding: "utf8", maxBuffer: 64 << 20 };
  const { status, stdout, stderr } = spawnSync(process.env.BOARDLINT, words, options);
  if (status !== 0 && status !== 1) {
    throw new Error(`boardlint ${words.join(" ")} failed: ${stderr}`);
  }
  return stdout;
}

export function generated(game, count, ...more) {
  return boardlint("generate", "--game", game, "--random", String(count), "--seed", "1", ...more);
}
