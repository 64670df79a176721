// What the extension and the preview's page tell each other.

import type { Color, Drawing } from "../../../common/drawing";

/** Where a board begins. */
export interface Place {
  uri: string;
  line: number;
}

export type FileCommand = "undo" | "redo" | "save";

export type ToPage = { type: "board"; drawing: Drawing; place: Place | undefined } | { type: "color"; color: Color };

export type FromPage =
  | { type: "ready" }
  | { type: "color"; color: Color }
  | { type: "toggle"; place: Place; point: string; color: Color }
  | { type: "command"; place: Place; command: FileCommand };
