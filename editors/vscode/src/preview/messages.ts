// What passes between the extension and the preview's page.

export type Color = "black" | "white";

/** All but `svg` is plain text, and may hold a user's words. */
export interface Drawing {
  /** `null` for a board that cannot be read. */
  svg: string | null;
  title: string;
  verdict: string;
  details: string[];
}

export interface ToPage {
  /** The same for as long as the same board is shown. */
  identity: string;
  drawing: Drawing;
}

export type FromPage = { type: "ready" } | { type: "toggle"; point: string; color: Color };
