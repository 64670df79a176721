// Keeps the user's texts in the browser. Each has a place of its own, so opening one never overwrites another.

import { asWork, type Work } from "./work";

export interface Draft extends Work {
  id: string;
  name: string;
  /** When it was last kept. It is 0 while it is still as its example, file or link has it. */
  keptAt: number;
}

/** In the storage that all tabs share, before each draft's id. */
const PREFIX = "boardlint.draft.";
/** In a tab's own storage, which outlives a reload. */
const CURRENT = "boardlint.current";

/** Ids sort by age. */
export function newId(): string {
  return `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;
}

/** A browser may refuse its storage, or have no room left in it. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function read(storage: () => Storage, key: string): Draft | undefined {
  const value = attempt(() => JSON.parse(storage().getItem(key) ?? "") as Partial<Record<keyof Draft, unknown>>);
  const work = asWork(value);
  const { id, name, keptAt } = value ?? {};
  const isDraft = work && typeof id === "string" && typeof name === "string" && typeof keptAt === "number";
  return isDraft ? { ...work, id, name, keptAt } : undefined;
}

function write(storage: () => Storage, key: string, draft: Draft): boolean {
  const written = attempt(() => {
    storage().setItem(key, JSON.stringify(draft));
    return true;
  });
  return written ?? false;
}

const shared = () => localStorage;
const own = () => sessionStorage;

export class Drafts {
  /** Those that the browser would not keep. They last only as long as the page. */
  private readonly unkept = new Map<string, Draft>();

  get hasUnkept(): boolean {
    return this.unkept.size > 0;
  }

  /** The newest first. */
  all(): Draft[] {
    const keys = attempt(() => Object.keys(localStorage))?.filter((key) => key.startsWith(PREFIX)) ?? [];
    const ids = new Set([...keys.map((key) => key.slice(PREFIX.length)), ...this.unkept.keys()]);
    return [...ids]
      .sort()
      .reverse()
      .flatMap((id) => this.get(id) ?? []);
  }

  get(id: string): Draft | undefined {
    return this.unkept.get(id) ?? read(shared, PREFIX + id);
  }

  /** What this tab showed before a reload, or else the text that was changed last. */
  last(): Draft | undefined {
    return read(own, CURRENT) ?? this.all().sort((one, other) => other.keptAt - one.keptAt)[0];
  }

  noteCurrent(draft: Draft): void {
    if (!write(own, CURRENT, draft)) {
      attempt(() => {
        sessionStorage.removeItem(CURRENT);
      });
    }
  }

  /** Gives the draft as it was kept: as a new one, if another tab has changed it in the meantime. */
  keep(draft: Draft): Draft {
    const old = this.get(draft.id);
    const kept = { ...draft, id: old && old.keptAt !== draft.keptAt ? newId() : draft.id, keptAt: Date.now() };
    if (write(shared, PREFIX + kept.id, kept)) {
      this.unkept.delete(kept.id);
    } else {
      this.unkept.set(kept.id, kept);
    }
    return kept;
  }

  /** Leaves alone what another tab has made of it since. */
  remove({ id, keptAt }: Draft): void {
    if (this.get(id)?.keptAt === keptAt) {
      this.unkept.delete(id);
      attempt(() => {
        localStorage.removeItem(PREFIX + id);
      });
    }
  }
}
