// All that the user has entered, as links and the browser's storage hold it.

import { element } from "./page";
import type { Rules } from "./protocol";

export interface Work extends Rules {
  text: string;
  /** What the user's program printed. */
  output: string;
}

export const BLANK = { text: "", output: "", variant: "freestyle" };

function isOffered(menu: "game" | "variant", value: unknown): value is string {
  return [...element("select", menu).options].some((option) => option.value === value);
}

/** Takes nothing on trust. */
export function asWork(value: unknown): Work | undefined {
  const { text, output, game, variant } = (value ?? {}) as Partial<Record<keyof Work, unknown>>;
  const isWork =
    typeof text === "string" && typeof output === "string" && isOffered("game", game) && isOffered("variant", variant);
  return isWork ? { text, output, game, variant } : undefined;
}

export function isSameWork(one: Work, other: Work): boolean {
  return (["text", "output", "game", "variant"] as const).every((key) => one[key] === other[key]);
}
