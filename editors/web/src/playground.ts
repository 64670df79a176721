// Joins the parts of the page. The cursor in the text decides which board is drawn.

import { BoardView } from "../../common/boardView";
import type { Drawing } from "../../common/drawing";
import { BoardList } from "./boardList";
import { Editor } from "./editor";
import type { Engine } from "./engine";
import { Files } from "./files";
import { Judge } from "./judge";
import { debounced, element, onClick, throttled } from "./page";
import { ProblemList } from "./problemList";
import { Searches } from "./searches";
import { Texts } from "./texts";
import { BLANK, type Work } from "./work";

/** What concerns the whole text waits for a pause in the typing. */
const CHECK_AFTER_MS = 250;

const NO_BOARD: Drawing = {
  svg: null,
  title: "",
  verdict: "No board yet",
  details: ["Paste an input into the text, open a file, or pick an example from the Text menu."],
};

export class Playground {
  private readonly game = element("select", "game");
  private readonly variant = element("select", "variant");
  private readonly drawing = element("div", "board");
  private readonly editor: Editor;
  private readonly board: BoardView;
  private readonly boardList: BoardList;
  private readonly problemList: ProblemList;
  private readonly judge: Judge;
  private readonly searches: Searches;
  private readonly texts: Texts;
  private readonly files: Files;
  private readonly checkAfterPause = debounced(CHECK_AFTER_MS, this.check.bind(this));
  private isJudged = false;
  private textsShown = 0;

  constructor(private readonly engine: Engine) {
    this.editor = new Editor(engine, element("div", "editor"), {
      onChange: () => {
        this.texts.noteChange();
        this.isJudged = false;
        this.checkAfterPause();
      },
      onMove: this.follow.bind(this),
    });
    this.board = new BoardView(this.drawing, {
      onToggle: (point, color) => {
        this.editor.apply(engine.ask("toggle", { at: this.editor.cursor, point, color }) ?? []);
      },
      onChooseColor: (color) => {
        this.board.chooseColor(color);
      },
    });
    this.judge = new Judge(engine, {
      onOutput: () => {
        this.texts.noteChange();
      },
      onShowBoard: (index, isAsked) => {
        this.showBoard(index);
        if (isAsked) {
          this.drawing.scrollIntoView({ block: "nearest" });
        }
      },
      onShowPlace: this.editor.showPlace.bind(this.editor),
    });
    this.boardList = new BoardList(engine, this.showBoard.bind(this));
    this.problemList = new ProblemList(this.editor);
    this.searches = new Searches(
      engine,
      throttled(CHECK_AFTER_MS, () => {
        // Otherwise a check is waiting already.
        if (this.isJudged) {
          this.check();
        }
      }),
    );
    this.texts = new Texts({
      read: () => ({ ...this.editor.rules, text: this.editor.text, output: this.judge.output }),
      show: this.show.bind(this),
    });
    this.files = new Files(engine, this.editor, this.texts, this.judge);
    this.listenToControls();
    this.listenToKeys();
  }

  start(): Promise<void> {
    return this.texts.start();
  }

  private listenToControls(): void {
    for (const menu of [this.game, this.variant]) {
      menu.addEventListener("change", () => {
        this.editor.rules = { game: this.game.value, variant: this.variant.value };
      });
    }
    onClick("new", () => {
      this.texts.openNew({ ...BLANK, ...this.editor.rules });
      this.editor.focus();
    });
    onClick("undo", this.editor.undo.bind(this.editor));
    onClick("redo", this.editor.redo.bind(this.editor));
    onClick("actions", this.editor.offerActions.bind(this.editor));
  }

  /** Undo and paste work wherever the focus is, but a field for text keeps its own. */
  private listenToKeys(): void {
    const isInField = ({ target }: Event) =>
      target instanceof Element && target.closest("textarea, .cm-content, dialog");
    document.addEventListener("keydown", (event) => {
      const key = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : "";
      if (key === "s") {
        event.preventDefault();
        this.files.saveText();
      } else if ((key === "z" || key === "y") && !isInField(event)) {
        event.preventDefault();
        this.editor[key === "y" || event.shiftKey ? "redo" : "undo"]();
      }
    });
    document.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain");
      if (text && !event.defaultPrevented && !isInField(event)) {
        this.files.openPasted(text);
      }
    });
  }

  private show(work: Work): void {
    this.textsShown++;
    this.editor.load(work.text, work);
    this.judge.output = work.output;
    this.isJudged = false;
    this.follow();
    this.check();
  }

  private showBoard(first: number): void {
    const [board] = this.engine.ask("boards", { first, count: 1 }).boards;
    if (board) {
      this.editor.showBoard(board);
    }
  }

  /** Brings up to date what depends on the cursor. */
  private follow(): void {
    const preview = this.engine.ask("preview", { at: this.editor.cursor });
    this.board.show(preview ?? NO_BOARD, `${this.textsShown} ${preview?.index ?? ""}`);
    for (const point of this.drawing.querySelectorAll<SVGElement>(".point")) {
      point.classList.toggle("at-cursor", point.dataset.point === preview?.point);
    }
    this.boardList.select(preview?.index ?? 0);
    this.game.value = this.editor.rules.game;
    this.variant.value = this.editor.rules.variant;
    this.variant.disabled = this.game.value !== "gomoku";
    // A disabled button would drop the keyboard's focus.
    element("button", "undo").ariaDisabled = String(!this.editor.canUndo);
    element("button", "redo").ariaDisabled = String(!this.editor.canRedo);
    this.searches.resume();
  }

  /** Brings up to date what depends on the whole text. */
  private check(): void {
    const found = this.engine.ask("diagnostics", {});
    if (found) {
      const shown = this.editor.text === "" ? { ...found, problems: [] } : found;
      this.editor.showProblems(shown.problems);
      this.problemList.show(shown);
      this.boardList.refresh(shown.problems);
    }
    if (!this.isJudged) {
      this.isJudged = true;
      this.judge.refresh();
    }
    this.searches.resume();
  }
}
