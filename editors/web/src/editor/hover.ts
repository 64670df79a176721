// What the engine says about the cell under the pointer, or at the cursor.

import type { Extension } from "@codemirror/state";
import { activateHover, closeHoverTooltips, hasHoverTooltips, hoverTooltip, keymap } from "@codemirror/view";
import { create, withQuotes } from "../../../common/dom";
import type { Engine } from "../engine";
import type { Block } from "../protocol";

function render(block: Block): HTMLElement {
  switch (block.kind) {
    case "heading": {
      const name = block.name === null ? "" : `, ${block.name}`;
      return create("p", {}, create("strong", {}, block.strong), ` (${block.plain}${name})`);
    }
    case "text":
      return create("p", {}, ...withQuotes(block.text));
    case "list":
      return create("ul", {}, ...block.items.map((item) => create("li", {}, ...withQuotes(item))));
    case "diagram":
      return create("pre", {}, block.text);
  }
}

export function hover(engine: Engine): Extension {
  const tooltips = hoverTooltip(
    ({ state }, position, side) => {
      const isBefore = side < 0 && position > state.doc.lineAt(position).from;
      const found = engine.ask("hover", { at: isBefore ? position - 1 : position });
      const dom = () => create("div", { className: "hover", role: "status" }, ...(found?.blocks.map(render) ?? []));
      return found && { pos: found.from, end: found.to, create: () => ({ dom: dom() }) };
    },
    { hideOnChange: true },
  );
  const keys = keymap.of([
    {
      key: "Mod-i",
      run(view) {
        activateHover(view, view.state.selection.main.head, 1, { until: ({ selection }) => selection !== undefined });
        return true;
      },
    },
    {
      key: "Escape",
      run(view) {
        const wasOpen = hasHoverTooltips(view.state);
        view.dispatch({ effects: closeHoverTooltips });
        return wasOpen;
      },
    },
  ]);
  return [tooltips, keys];
}
