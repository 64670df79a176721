// Sorts the server's cells into the ranges that each style covers.

import * as vscode from "vscode";
import type { Row } from "../protocol";
import type { StyleName } from "./styles";

export class Ranges<Name> {
  private readonly byName = new Map<Name, vscode.Range[]>();

  /** Joins a range to the one before if they touch, since the editor measures each. */
  add(name: Name, range: vscode.Range): void {
    const ranges = this.byName.get(name) ?? [];
    const last = ranges.at(-1);
    this.byName.set(name, ranges);
    if (last?.end.isEqual(range.start)) {
      ranges[ranges.length - 1] = last.union(range);
    } else {
      ranges.push(range);
    }
  }

  of(name: Name): vscode.Range[] {
    return this.byName.get(name) ?? [];
  }
}

export function asBoard(rows: Row[]): Ranges<StyleName> {
  const ranges = new Ranges<StyleName>();
  for (const { line, cells } of rows) {
    const whole = new vscode.Range(line, cells[0]?.start ?? 0, line, cells.at(-1)?.end ?? 0);
    const gaps = cells.filter(({ start }, index) => index > 0 && start !== cells[index - 1]?.end).length;
    // Most gaps decide, so that a slip does not move the whole row.
    const spacing = gaps * 2 > cells.length ? "spaced" : "touching";
    ranges.add(`${spacing} board`, whole);
    if (spacing === "touching") {
      ranges.add("square", whole);
    }
    for (const { start, end, content, mark } of cells) {
      const range = new vscode.Range(line, start, line, end);
      if (content) {
        ranges.add("hidden", range);
        ranges.add(`${spacing} ${content}`, range);
      }
      if (mark) {
        ranges.add(`${spacing} ${mark}`, range);
      }
    }
  }
  return ranges;
}

export function markedCells(rows: Row[], wanted: string): vscode.Range[] {
  return rows.flatMap(({ line, cells }) =>
    cells.filter(({ mark }) => mark === wanted).map(({ start, end }) => new vscode.Range(line, start, line, end)),
  );
}
