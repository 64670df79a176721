import type * as vscode from "vscode";

/** Runs a task soon after events, never twice at once, and always once more after the last event. */
export class Refresher implements vscode.Disposable {
  private isWanted = false;
  private isBusy = false;
  private timer: NodeJS.Timeout | undefined;
  private readonly subscriptions: vscode.Disposable[];

  constructor(
    private readonly task: () => Promise<void>,
    events: vscode.Event<unknown>[],
    private readonly delayMs = 30,
  ) {
    this.subscriptions = events.map((event) =>
      event(() => {
        this.schedule();
      }),
    );
    this.schedule();
  }

  schedule(): void {
    this.isWanted = true;
    if (!this.isBusy) {
      this.isBusy = true;
      this.timer = setTimeout(() => void this.run(), this.delayMs);
    }
  }

  private async run(): Promise<void> {
    try {
      this.isWanted = false;
      await this.task();
    } finally {
      this.isBusy = false;
      if (this.isWanted) {
        this.schedule();
      }
    }
  }

  dispose(): void {
    this.isWanted = false;
    clearTimeout(this.timer);
    for (const subscription of this.subscriptions) {
      subscription.dispose();
    }
  }
}
