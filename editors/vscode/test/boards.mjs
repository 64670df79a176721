// Boards that several suites use.

export const emptyRows = (count, width) => `${".".repeat(width)}\n`.repeat(count);
export const EMPTY = emptyRows(9, 9);
export const CORNER = `.......xo\n${emptyRows(8, 9)}`;
export const OVERLINE = `BBBBBB.........\n${emptyRows(14, 15)}`;
