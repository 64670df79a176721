// A menu for the mouse, a finger and the keyboard.

import { create, withQuotes } from "../../common/dom";
import type { Command } from "./page";

const MARGIN = 8;

/** Opens below a place in the window. When it closes, the focus returns to where it was. */
export function showMenu(label: string, commands: Command[], below: { left: number; bottom: number }): void {
  const dialog = create("dialog", { className: "menu", ariaLabel: label });
  const items = commands.map(({ title, run }) => {
    const item = create("button", { role: "menuitem" }, ...withQuotes(title));
    item.addEventListener("click", () => {
      dialog.close();
      run();
    });
    item.addEventListener("pointermove", () => {
      item.focus({ preventScroll: true });
    });
    return item;
  });
  dialog.append(create("div", { role: "menu", ariaLabel: label }, ...items));
  dialog.addEventListener("close", () => {
    dialog.remove();
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog) {
      dialog.close();
    }
  });
  dialog.addEventListener("keydown", (event) => {
    const at = items.findIndex((item) => item === document.activeElement);
    const places: Record<string, number> = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 };
    const next = places[event.key];
    if (next !== undefined) {
      event.preventDefault();
      items.at(next)?.focus();
    }
  });
  document.body.append(dialog);
  dialog.showModal();
  const within = (wanted: number, room: number) => `${Math.max(MARGIN, Math.min(wanted, room - MARGIN))}px`;
  dialog.style.left = within(below.left, innerWidth - dialog.offsetWidth);
  dialog.style.top = within(below.bottom + 4, innerHeight - dialog.offsetHeight);
}
