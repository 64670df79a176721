// The text: a CodeMirror editor whose every change reaches the engine first.

import { defaultKeymap, history, historyKeymap, redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { nextDiagnostic, previousDiagnostic, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type Transaction } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import type { Engine } from "../engine";
import type { Change, ListedBoard, Problem, Range, Rules } from "../protocol";
import { apply, offerActions, toDiagnostic } from "./actions";
import { hover } from "./hover";
import { input } from "./input";
import { look, searched } from "./look";
import { rulesField, setRules } from "./rules";

/** Each change costs the engine a reading around it, so for more than these it reads the whole text once. */
const MOST_SINGLE_CHANGES = 40;
const SCROLL_MARGIN = 24;

export interface EditorListener {
  /** The text or its rules have changed. */
  onChange(): void;
  /** So has the cursor, or the part of the text that is in view. */
  onMove(): void;
}

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(
    private readonly engine: Engine,
    parent: HTMLElement,
    listener: EditorListener,
  ) {
    const actionsKey = () => {
      this.offerActions();
      return true;
    };
    this.extensions = [
      history(),
      lineNumbers(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      placeholder("Paste boards or an SGF here, or drop a file."),
      look(engine),
      hover(engine),
      input(engine),
      keymap.of([
        { key: "Mod-.", run: actionsKey },
        { key: "F8", run: nextDiagnostic, shift: previousDiagnostic },
        { key: "Mod-Shift-z", run: redo },
        ...defaultKeymap,
        ...historyKeymap,
        // The browser's own search would see only the lines in view.
        ...searchKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-label": "The boards as text" }),
      EditorView.updateListener.of(({ docChanged, selectionSet, viewportChanged, startState, state }) => {
        const hasChanged = docChanged || startState.field(rulesField) !== state.field(rulesField);
        if (hasChanged) {
          listener.onChange();
        }
        if (hasChanged || selectionSet || viewportChanged) {
          listener.onMove();
        }
      }),
    ];
    this.view = new EditorView({
      parent,
      state: EditorState.create({ extensions: rulesField }),
      dispatchTransactions: (transactions, view) => {
        for (const transaction of transactions) {
          this.tellEngine(transaction);
        }
        view.update(transactions);
      },
    });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  get cursor(): number {
    return this.view.state.selection.main.head;
  }

  get rules(): Rules {
    return this.view.state.field(rulesField);
  }

  set rules(rules: Rules) {
    this.view.dispatch({ effects: setRules.of(rules) });
  }

  get canUndo(): boolean {
    return undoDepth(this.view.state) > 0;
  }

  get canRedo(): boolean {
    return redoDepth(this.view.state) > 0;
  }

  /** Starts afresh, with nothing to undo. */
  load(doc: string, { game, variant }: Rules): void {
    const state = EditorState.create({
      doc,
      extensions: [rulesField.init(() => ({ game, variant })), this.extensions],
    });
    this.engine.ask("load", { game, variant, text: state.doc.toString() });
    this.view.setState(state);
    this.view.scrollDOM.scrollTo(0, 0);
  }

  focus(): void {
    this.view.focus();
  }

  undo(): void {
    undo(this.view);
  }

  redo(): void {
    redo(this.view);
  }

  apply(changes: Change[]): void {
    apply(this.view, changes);
  }

  /** From 1. */
  lineAt(at: number): number {
    return this.view.state.doc.lineAt(at).number;
  }

  showProblems(problems: Problem[]): void {
    const diagnostics = problems.map((problem) => toDiagnostic(this.engine, problem));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics), { effects: searched.of(null) });
  }

  /** Scrolls only the text: on a phone, the page stays where the user is. */
  showBoard({ from, to, firstRow }: ListedBoard): void {
    const { scrollDOM } = this.view;
    const [top, bottom] = [this.view.lineBlockAt(from).top, this.view.lineBlockAt(to).bottom];
    if (top < scrollDOM.scrollTop || bottom > scrollDOM.scrollTop + scrollDOM.clientHeight) {
      scrollDOM.scrollTop = top - SCROLL_MARGIN;
    }
    this.view.dispatch({ selection: { anchor: firstRow } });
  }

  showPlace(at: number): void {
    const anchor = Math.min(at, this.view.state.doc.length);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { yMargin: 80 }) });
    this.view.focus();
  }

  offerActions(): void {
    offerActions(this.engine, this.view);
  }

  /** Leads to a problem, and opens the menu there once it is in view. */
  offerFixes(range: Range, rule: string): void {
    this.showPlace(range.from);
    requestAnimationFrame(() => {
      offerActions(this.engine, this.view, { from: this.cursor, to: Math.max(range.to, this.cursor), rule });
    });
  }

  private tellEngine({ changes, newDoc, startState, state }: Transaction): void {
    const edits: Change[] = [];
    changes.iterChanges((from, to, _from, _to, inserted) => edits.push({ from, to, insert: inserted.toString() }));
    const rules = state.field(rulesField);
    let isInStep = rules === startState.field(rulesField) && edits.length <= MOST_SINGLE_CHANGES;
    if (isInStep && edits.length > 0) {
      // From the last, so that the places of the others hold. A change within a surrogate pair shows in the length.
      isInStep =
        edits
          .reverse()
          .map((edit) => this.engine.ask("edit", edit))
          .at(-1) === newDoc.length;
    }
    if (!isInStep) {
      this.engine.ask("load", { ...rules, text: newDoc.toString() });
    }
  }
}
