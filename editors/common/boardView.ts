// Draws a board with its verdict, and reports clicks on it. It knows no editor, and no rule of any game.

import { create, withQuotes } from "./dom";
import type { Color, Drawing } from "./drawing";
import { Points } from "./points";

export interface BoardListener {
  /** The user wants a stone of this colour on an empty point, or the stone that is there removed. */
  onToggle(point: string, color: Color): void;
  onChooseColor(color: Color): void;
}

export class BoardView {
  private readonly title = create("p", { className: "title" });
  private readonly verdict = create("h1", { className: "verdict", ariaLive: "polite" });
  private readonly picture = create("div", { className: "picture" });
  private readonly board = create("div", { className: "board", hidden: true });
  private readonly tools = create("div", { className: "tools", role: "radiogroup", hidden: true });
  private readonly details = create("ul", { className: "details" });
  private readonly choices: Record<Color, HTMLInputElement>;
  private readonly points: Points;
  private shown: { identity: string; svg: string | null } | undefined;

  constructor(root: HTMLElement, listener: BoardListener) {
    const choice = (color: Color) =>
      create("input", {
        type: "radio",
        name: "color",
        className: color,
        checked: color === "black",
        onchange: () => {
          listener.onChooseColor(color);
        },
      });
    this.choices = { black: choice("black"), white: choice("white") };
    this.points = new Points((point, wantsOtherColor) => {
      listener.onToggle(point, this.choices.black.checked === wantsOtherColor ? "white" : "black");
    });
    this.board.append(this.picture, this.points.element);
    this.tools.ariaLabel = "The colour that a click places";
    this.tools.append(
      create("label", {}, this.choices.black, "Black"),
      create("label", {}, this.choices.white, "White"),
      create("span", {}, "Right-click for the other colour."),
    );
    root.classList.add("board-view");
    root.append(this.title, this.verdict, this.board, this.tools, this.details);
  }

  chooseColor(color: Color): void {
    this.choices[color].checked = true;
  }

  /** `identity` is the same for as long as the same board is shown. */
  show({ svg, title, verdict, details }: Drawing, identity: string): void {
    this.title.textContent = this.title.title = title;
    this.verdict.textContent = verdict;
    this.details.replaceChildren(...details.map((detail) => create("li", {}, ...withQuotes(detail))));

    // A board is unread between two keystrokes. Its last picture stays, faded, so that the page does not flash.
    if (svg === null && identity !== this.shown?.identity) {
      this.picture.replaceChildren();
    } else if (svg !== null && svg !== this.shown?.svg) {
      const drawing = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
      this.points.takeFrom(drawing);
      this.picture.replaceChildren(drawing);
    }
    this.board.inert = svg === null;
    this.board.hidden = this.tools.hidden = !this.picture.hasChildNodes();
    this.shown = { identity, svg };
  }
}
