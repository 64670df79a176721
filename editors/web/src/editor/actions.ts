// Quick fixes and changes to a board: in a menu, and under a problem's message.

import { isolateHistory } from "@codemirror/commands";
import type { Diagnostic } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import { create, withQuotes } from "../../../common/dom";
import type { Engine } from "../engine";
import { showMenu } from "../menu";
import { notify } from "../notice";
import type { Command } from "../page";
import type { Change, Problem, Range } from "../protocol";

const MOST_UNDER_MESSAGE = 3;

/** As one step of undo. */
export function apply(view: EditorView, changes: Change[]): void {
  view.dispatch({ changes, annotations: isolateHistory.of("full") });
}

function commands(engine: Engine, view: EditorView, { from, to }: Range, rule?: string): Command[] {
  const { doc } = view.state;
  const actions = (engine.ask("actions", { from, to }) ?? []).filter((action) => !rule || action.rule === rule);
  return actions.map(({ title, changes }) => ({
    title,
    run() {
      // The places of the changes are those of the text that they were made for.
      if (view.state.doc === doc) {
        apply(view, changes);
      }
      view.focus();
    },
  }));
}

function fixAll(engine: Engine, view: EditorView): void {
  const insert = engine.ask("fixAll", {});
  if (insert === null) {
    notify("done", "No fix is safe enough to apply without a look.");
    return;
  }
  const { doc, selection } = view.state;
  const text = view.state.toText(insert);
  const anchor = text.line(Math.min(doc.lineAt(selection.main.head).number, text.lines)).from;
  const changes = { from: 0, to: doc.length, insert: text };
  view.dispatch({ changes, selection: { anchor }, annotations: isolateHistory.of("full"), scrollIntoView: true });
}

/** For a problem, only the actions that answer its rule. */
export function offerActions(engine: Engine, view: EditorView, problem?: Range & { rule: string }): void {
  const range = problem ?? view.state.selection.main;
  const offered = commands(engine, view, range, problem?.rule);
  if (!problem) {
    offered.push({ title: "Apply all safe fixes", run: fixAll.bind(undefined, engine, view) });
  }
  if (offered.length > 0) {
    const place = view.coordsAtPos(range.from) ?? view.dom.getBoundingClientRect();
    showMenu("Fixes and actions", offered, place);
  }
}

export function toDiagnostic(engine: Engine, { from, to, severity, rule, message }: Problem): Diagnostic {
  const renderMessage = (view: EditorView) => {
    // The best fix for a slip depends on where it was made.
    const { head } = view.state.selection.main;
    const line = view.state.doc.lineAt(head);
    const range = line.from <= from && to <= line.to ? { from: head, to: head } : { from, to };
    const fixes = commands(engine, view, range, rule).slice(0, MOST_UNDER_MESSAGE);
    const buttons = fixes.map(({ title, run }) => create("button", { onclick: run }, ...withQuotes(title)));
    const text = create("p", {}, ...withQuotes(message), " ", create("span", { className: "rule" }, rule));
    return create("div", { className: "message" }, text, ...buttons);
  };
  return { from, to, severity, message, renderMessage };
}
