// Runs in the preview's page: shows what the extension sends, and reports clicks.

import type { Color, FromPage, ToPage } from "../src/preview/messages";

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

const extension = acquireVsCodeApi();

function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) {
    throw new Error(`the page has no #${id}`);
  }
  return found;
}

const board = element("board");
let shown: ToPage | undefined;

function show(message: ToPage): void {
  const { svg, title, verdict, details } = message.drawing;
  element("title").textContent = title;
  element("verdict").textContent = verdict;
  element("details").replaceChildren(
    ...details.map((textContent) => Object.assign(document.createElement("li"), { textContent })),
  );

  // A board is unread between two keystrokes. Its last picture stays, faded, so that the page does not flash.
  if (svg === null && message.identity !== shown?.identity) {
    board.replaceChildren();
  } else if (svg !== null && svg !== shown?.drawing.svg) {
    board.replaceChildren(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
  }
  board.inert = svg === null;
  element("tools").hidden = !board.hasChildNodes();
  shown = message;
}

function toggle(event: MouseEvent, wantsOtherColor: boolean): void {
  const point = event.target instanceof SVGElement ? event.target.dataset.point : undefined;
  if (point) {
    const color: Color = element("black").matches(":checked") === wantsOtherColor ? "white" : "black";
    extension.postMessage({ type: "toggle", point, color });
  }
}

board.addEventListener("click", (event) => {
  toggle(event, event.shiftKey);
});
board.addEventListener("contextmenu", (event) => {
  event.preventDefault();
  toggle(event, true);
});
window.addEventListener("message", (event: MessageEvent<ToPage>) => {
  show(event.data);
});
extension.postMessage({ type: "ready" });
