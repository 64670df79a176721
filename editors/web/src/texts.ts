// Which text is open: the menu of examples and drafts, the address bar, and keeping each change.

import { create } from "../../common/dom";
import { type Draft, Drafts, newId } from "./drafts";
import { EXAMPLES } from "./examples";
import { fromFragment, toFragment } from "./link";
import { dismiss, notify } from "./notice";
import { copy, debounced, element, onClick } from "./page";
import { BLANK, isSameWork, type Work } from "./work";

const KEEP_AFTER_MS = 500;
const UNTITLED = "Untitled";

export interface Desk {
  read(): Work;
  show(work: Work): void;
}

function isExample({ id }: Draft): boolean {
  return EXAMPLES.some((example) => example.id === id);
}

function clearFragment(): void {
  if (location.hash) {
    history.replaceState(null, "", location.href.replace(/#.*/s, ""));
  }
}

function label({ name, keptAt }: Draft): string {
  const when = new Date(keptAt).toLocaleString([], {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  return keptAt === 0 ? name : `${name}, ${when}`;
}

export class Texts {
  private readonly menu = element("select", "texts");
  private readonly drafts = new Drafts();
  private current = this.drafts.last() ?? EXAMPLES[0];
  private readonly keepSoon = debounced(KEEP_AFTER_MS, () => {
    this.keep();
  });

  constructor(private readonly desk: Desk) {
    this.menu.addEventListener("change", () => {
      const id = this.menu.value;
      this.keep();
      this.open(EXAMPLES.find((example) => example.id === id) ?? this.drafts.get(id) ?? this.current);
    });
    this.menu.addEventListener("focus", () => {
      this.keep();
      this.fillMenu();
    });
    onClick("link", () => this.copyLink());
    onClick("discard", () => {
      this.discard();
    });
    addEventListener("hashchange", () => void this.openLink());
    document.addEventListener("visibilitychange", () => {
      this.keep();
    });
    addEventListener("beforeunload", (event) => {
      this.keep();
      if (this.drafts.hasUnkept) {
        event.preventDefault();
      }
    });
  }

  /** For a file that is saved, without its extension. */
  get fileName(): string {
    return /^(.+)\.[^.]*$/.exec(this.current.name)?.[1] ?? "boards";
  }

  async start(): Promise<void> {
    this.show(this.current);
    await this.openLink();
  }

  noteChange(): void {
    // The address holds a link only for as long as that is what the page shows.
    clearFragment();
    this.keepSoon();
  }

  /** Opens a text beside the present one, which stays in the menu if it has any of the user's work. */
  openNew(work: Work, name = UNTITLED): void {
    this.keep();
    this.open({ ...work, id: newId(), name, keptAt: 0 });
  }

  /** The same for a text that exists nowhere else. */
  openAndKeep(work: Work): void {
    this.openNew({ ...BLANK, game: work.game });
    this.desk.show(work);
    this.keep();
  }

  private open(draft: Draft): void {
    dismiss();
    clearFragment();
    this.show(draft);
  }

  private show(draft: Draft): void {
    this.desk.show(draft);
    this.becomeCurrent({ ...draft, ...this.desk.read() });
  }

  private becomeCurrent(draft: Draft): void {
    const isOther = draft.id !== this.current.id || draft.keptAt === 0 || this.current.keptAt === 0;
    this.current = draft;
    this.drafts.noteCurrent(draft);
    if (isOther || this.menu.length === 0) {
      this.fillMenu();
    }
  }

  private keep(): void {
    const work = this.desk.read();
    if (isSameWork(work, this.current)) {
      return;
    }
    const draft = { ...this.current, ...work, ...(isExample(this.current) && { id: newId(), name: UNTITLED }) };
    if (work.text === "" && work.output === "") {
      this.drafts.remove(draft);
      this.becomeCurrent({ ...draft, keptAt: 0 });
      return;
    }
    const hadUnkept = this.drafts.hasUnkept;
    this.becomeCurrent(this.drafts.keep(draft));
    if (this.drafts.hasUnkept && !hadUnkept) {
      notify("error", "The browser will not keep this text: its storage is full or turned off. Save it as a file.");
    }
  }

  private fillMenu(): void {
    const own = this.drafts.all();
    if (!isExample(this.current) && own.every(({ id }) => id !== this.current.id)) {
      own.unshift(this.current);
    }
    const group = (name: string, drafts: readonly Draft[]) =>
      create("optgroup", { label: name }, ...drafts.map((draft) => new Option(label(draft), draft.id)));
    this.menu.replaceChildren(group("Examples", EXAMPLES), ...(own.length > 0 ? [group("Your texts", own)] : []));
    this.menu.value = this.current.id;
    element("button", "discard").hidden = isExample(this.current);
  }

  private discard(): void {
    this.keep();
    const discarded = this.current;
    this.drafts.remove(discarded);
    this.open(this.drafts.all()[0] ?? EXAMPLES[0]);
    this.menu.focus();
    const run = () => {
      this.keep();
      this.open(this.drafts.keep(discarded));
    };
    notify("note", `Discarded ${discarded.name}.`, { title: "Bring it back", run });
  }

  private async openLink(): Promise<void> {
    const { hash, href } = location;
    if (!hash) {
      return;
    }
    const work = await fromFragment(hash);
    if (typeof work === "string") {
      clearFragment();
      notify("error", `The link cannot be opened: ${work}.`);
    } else if (!isSameWork(work, this.desk.read())) {
      this.keep();
      const own = this.current;
      this.openNew(work, "From a link");
      history.replaceState(null, "", href);
      if (own.keptAt > 0) {
        const run = () => {
          this.keep();
          this.open(this.drafts.get(own.id) ?? own);
        };
        notify("note", "This text is from the link. Your own is kept in the Text menu.", {
          title: "Back to mine",
          run,
        });
      }
    }
  }

  private async copyLink(): Promise<void> {
    const { fragment, refused } = await toFragment(this.desk.read());
    if (refused) {
      notify("error", `The link would be too long: ${refused}. Save the text as a file instead.`);
      return;
    }
    history.replaceState(null, "", fragment);
    if (!(await copy(location.href))) {
      notify("note", "The link is in the address bar. Copy it from there.");
    } else if (location.protocol === "file:") {
      notify("done", "Copied the link. It names this file, so others need the part from `#` on, after their own copy.");
    } else {
      notify("done", "Copied the link.");
    }
  }
}
