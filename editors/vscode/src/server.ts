// Starts and stops the language server, and carries requests to it.

import * as vscode from "vscode";
import { LanguageClient, RevealOutputChannelOn, State } from "vscode-languageclient/node";
import { findBinary } from "./binary";
import { DOCUMENT_SELECTOR } from "./languages";
import type { Requests } from "./protocol";

export class Server {
  private client: LanguageClient | undefined;
  /** Starts and stops take turns, and requests wait for them. */
  private transition = Promise.resolve();
  private readonly changed = new vscode.EventEmitter<void>();
  /** Answers may now differ although no text has changed: after a restart, a search or a new configuration. */
  readonly onDidChange = this.changed.event;

  constructor(
    private readonly extensionPath: string,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  stop(): Promise<void> {
    this.transition = this.transition.then(() => this.stopClient());
    return this.transition;
  }

  restart(): Promise<void> {
    this.transition = this.stop().then(() => this.startClient());
    return this.transition;
  }

  /** Gives `undefined` if the server is not running or the request fails. The log says why. */
  async request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]["params"],
  ): Promise<Requests[Method]["result"] | undefined> {
    await this.transition;
    if (!this.client?.isRunning()) {
      return undefined;
    }
    try {
      return await this.client.sendRequest<Requests[Method]["result"]>(method, params);
    } catch (error) {
      this.log.warn(`${method} failed: ${String(error)}`);
      return undefined;
    }
  }

  /** The server does not pull its settings. */
  async pushSettings(): Promise<void> {
    await this.transition;
    if (this.client?.isRunning()) {
      await this.client.sendNotification("workspace/didChangeConfiguration", { settings: settings() });
    }
  }

  private async stopClient(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    try {
      await client?.dispose();
    } catch (error) {
      this.log.warn(`The server did not stop cleanly: ${String(error)}`);
    }
  }

  private async startClient(): Promise<void> {
    const binary = await findBinary(this.extensionPath);
    if ("problem" in binary) {
      this.log.error(binary.problem);
      void offerSettings(binary.problem);
      return;
    }
    this.log.info(`Starting ${binary.path}`);
    this.client = this.createClient(binary.path);
    try {
      await this.client.start();
    } catch (error) {
      this.log.error(`The server did not start: ${String(error)}`);
    }
  }

  private createClient(command: string): LanguageClient {
    const client = new LanguageClient(
      "boardlint",
      { command, args: ["server"] },
      {
        documentSelector: DOCUMENT_SELECTOR,
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationOptions: settings,
        middleware: {
          handleDiagnostics: (uri, diagnostics, next) => {
            next(uri, diagnostics);
            this.changed.fire();
          },
          // The server announces the end of a search by having the hints fetched again.
          provideInlayHints: (document, range, token, next) => {
            this.changed.fire();
            return next(document, range, token);
          },
        },
      },
    );
    client.onDidChangeState(({ newState }) => {
      if (newState !== State.Starting) {
        this.changed.fire();
      }
    });
    return client;
  }
}

function settings(): object {
  return { boardlint: { hints: vscode.workspace.getConfiguration("boardlint").get("hints") } };
}

async function offerSettings(problem: string): Promise<void> {
  if (await vscode.window.showErrorMessage(problem, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "boardlint.server.path");
  }
}
