export type Color = "black" | "white";

/** A board as the server describes it. All but `svg` is plain text, in which backticks enclose quoted text. */
export interface Drawing {
  /** `null` for a board that cannot be read. */
  svg: string | null;
  title: string;
  verdict: string;
  details: string[];
}
