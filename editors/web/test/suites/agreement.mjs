// The page and the command line share their code, but not their word size or their vector instructions.

import assert from "node:assert/strict";
import { boardlint, generated, write } from "../boards.mjs";
import { becomes } from "../playground.mjs";

/** Gives a source of whole numbers below a limit. */
function seeded(seed) {
  return (limit) => {
    seed = (seed * 48271) % 0x7fffffff;
    return seed % limit;
  };
}

function randomBoards(random, symbols, side, count) {
  const row = () => `${Array.from({ length: side }, () => symbols[random(symbols.length)]).join("")}\n`;
  return Array.from({ length: count }, () => Array.from({ length: side }, row).join("")).join("\n");
}

function withSlips(random, text, count) {
  const slips = [
    (line) => line.slice(1),
    (line) => `${line}.`,
    (line) => line.replace(".", "?"),
    () => "",
    (line) => `${line} `,
  ];
  const lines = text.split("\n");
  for (let made = 0; made < count; made++) {
    const at = random(lines.length);
    lines[at] = slips[random(slips.length)](lines[at]);
  }
  return lines.join("\n");
}

async function agreesOnOutput(web, name, text) {
  const expected = boardlint("solve", write(name, text));
  assert.notEqual(expected, "");
  await web.open(name, text);
  await web.holds("#expected", expected);
}

export const tests = {
  async "the output is that of solve"(web) {
    const random = seeded(1);
    for (const game of ["gomoku", "go9"]) {
      await agreesOnOutput(web, `suite.${game}`, boardlint("generate", "--game", game));
      await agreesOnOutput(web, `random.${game}`, generated(game, 1000));
    }
    for (const [name, directives, symbols, side] of [
      ["a.go13", "", "xo......", 13],
      ["a.go19", "", "xo........", 19],
      ["a.goban", "", "xo.........", 25],
      ["b.goban", "# symbols: black=● white=○\n", "●○..", 5],
      ["a.gomoku", "# size: 19\n# variant: standard\n", "BW..", 19],
      ["b.gomoku", "# size: 25\n# variant: renju\n", "BW...", 25],
    ]) {
      await agreesOnOutput(web, name, directives + randomBoards(random, symbols, side, 60));
    }
  },

  async "the problems are those of check"(web) {
    const random = seeded(2);
    for (const [index, game] of ["gomoku", "go9", "gomoku", "go9"].entries()) {
      const [name, whole] = [`${index}.${game}`, generated(game, 80, ...(index < 2 ? ["--annotate"] : []))];
      const text = withSlips(random, whole, 12);
      const printed = boardlint("check", "--output-format", "concise", write(name, text));
      const found = [...printed.matchAll(/:(\d+):\d+: \w+\[([\w-]+)\]/g)].map(
        ([, line, rule]) => `Line ${line} ${rule}`,
      );
      assert.notDeepEqual(found, []);
      await web.open(name, text);
      const listed = () =>
        web.page
          .locator("#problems li")
          .evaluateAll((items) =>
            items
              .map((item) => [...item.querySelectorAll(".line, .rule")].map((part) => part.textContent).join(" "))
              .sort(),
          );
      await becomes(listed, found.sort());
    }
  },
};
