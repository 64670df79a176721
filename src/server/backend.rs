//! The protocol's methods. Notifications change the state before any `await`; requests are forwarded.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use futures_util::{FutureExt, TryFutureExt};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, ClientSocket, LanguageServer, LspService};

use super::client::Capabilities;
use super::configuration::{self, Configurations};
use super::document::Document;
use super::features::type_over::{KeysParams, Typing};
use super::features::{editing, extensions, grid, hints, navigation, tokens};
use super::lane::Lane;
use super::offer::offer;
use super::output::written;
use super::request::Request;
use super::snapshot::{BUDGET, Workers};
use super::state::Shared;
use super::tasks;
use super::workspace::{Workspace, WorkspaceParams};

pub(super) struct Backend {
    shared: Arc<Shared>,
    client: Client,
    /// For the requests that are about no open document.
    on_disk: Lane,
    typing: Typing,
    configurations: Configurations,
    /// Locked for a whole check, so that each builds on the one before.
    workspace: tokio::sync::Mutex<Workspace>,
}

/// All of boardlint's own requests have this one type, since tower-lsp adds much code to the binary for each type.
type Handler = for<'a> fn(&'a Backend, Value) -> BoxFuture<'a, Result<Value>>;

const OWN_REQUESTS: [(&str, Handler); 10] = [
    ("boardlint/preview", |backend, json| typed(json, |params| backend.preview(params))),
    ("boardlint/toggleStone", |backend, json| typed(json, |params| backend.toggle_stone(params))),
    ("boardlint/marks", |backend, json| {
        let marks =
            backend.about_range(json, |_, request, range| written(&extensions::marks(request, range)?));
        marks.map_ok(or_empty_list).boxed()
    }),
    ("boardlint/grid", |backend, json| {
        let rows = backend.about_range(json, |_, request, range| written(&grid::rows(request, range)?));
        rows.map_ok(or_empty_list).boxed()
    }),
    ("boardlint/cell", |backend, json| typed(json, |params| backend.cell(params))),
    ("boardlint/tests", |backend, json| {
        let tests = backend.about_document(
            json,
            |workers| &workers.test_runs,
            |request| written(&extensions::tests(request)),
        );
        tests.map_ok(or_empty_list).boxed()
    }),
    ("boardlint/template", |backend, json| typed(json, |params| backend.template(params))),
    ("boardlint/typeOver", |backend, json| typed(json, |params| backend.type_over(params))),
    ("boardlint/fileKind", |backend, json| typed(json, |params| backend.file_kind(params))),
    ("boardlint/workspace", |backend, json| typed(json, |params| backend.workspace(params))),
];

/// The standard requests whose answers grow with the file, and so are [`written`]. tower-lsp fixes the type of each
/// standard answer, so they are served under other names.
const LONG_REQUESTS: [(&str, &str, Handler); 6] = [
    ("textDocument/inlayHint", "$/boardlint/hints", |backend, json| {
        backend.shared.lock().has_stale_hints = false;
        backend.about_range(json, |shared, request, range| {
            shared.search_in_view(request, request.view.unwrap_or(range));
            written(&hints::inlay_hints(request, range)?)
        })
    }),
    ("textDocument/semanticTokens/range", "$/boardlint/tokensInRange", |backend, json| {
        backend
            .about_range(json, |_, request, range| written(&tokens::within(request.unless_host()?, range)?))
    }),
    ("textDocument/semanticTokens/full", "$/boardlint/tokens", |backend, json| {
        backend.about_document(json, others, |request| written(&tokens::full(request.unless_host()?)?))
    }),
    ("textDocument/documentSymbol", "$/boardlint/symbols", |backend, json| {
        backend.about_document(json, others, |request| match navigation::symbols(request.unless_host()?) {
            DocumentSymbolResponse::Nested(symbols) => written(&symbols),
            DocumentSymbolResponse::Flat(with_addresses) => serde_json::to_value(with_addresses).ok(),
        })
    }),
    ("textDocument/foldingRange", "$/boardlint/folds", |backend, json| {
        backend.about_document(json, others, |request| written(&navigation::folds(request.unless_host()?)))
    }),
    ("textDocument/formatting", "$/boardlint/formatting", |backend, json| {
        backend.about_document(json, others, |request| written(&editing::formatting(request.unless_host()?)))
    }),
];

/// The name under which a standard request is served, if that is not its own.
pub(super) fn served_as(method: &str) -> Option<&'static str> {
    LONG_REQUESTS.into_iter().find(|&(standard, ..)| standard == method).map(|(_, name, _)| name)
}

fn parameters<Params: DeserializeOwned>(json: Value) -> Result<Params> {
    serde_json::from_value(json).map_err(|error| Error::invalid_params(error.to_string()))
}

/// Calls a method with its parameters read from JSON, and writes its result as JSON.
fn typed<'a, Params: DeserializeOwned, Answer: Future<Output = Result<impl Serialize>> + Send + 'a>(
    json: Value,
    method: impl FnOnce(Params) -> Answer,
) -> BoxFuture<'a, Result<Value>> {
    let answer = parameters(json).map(method);
    async { serde_json::to_value(answer?.await?).map_err(|_| Error::internal_error()) }.boxed()
}

pub(super) fn service(shared: &Arc<Shared>) -> (LspService<Backend>, ClientSocket) {
    let builder = LspService::build(|client| Backend {
        shared: Arc::clone(shared),
        client,
        on_disk: Lane::default(),
        typing: Typing::default(),
        configurations: Configurations::default(),
        workspace: tokio::sync::Mutex::default(),
    });
    let handlers = OWN_REQUESTS.into_iter().chain(LONG_REQUESTS.map(|(_, name, handler)| (name, handler)));
    handlers
        .fold(builder, |builder, (name, handler)| builder.custom_method(name, handler))
        .custom_method("boardlint/view", Backend::view)
        .finish()
}

fn or_empty_list(answer: Value) -> Value {
    if answer.is_null() { json!([]) } else { answer }
}

fn others(workers: &Workers) -> &Lane {
    &workers.others
}

async fn on_lane<T: Send + 'static>(
    lane: fn(&Workers) -> &Lane,
    request: Request,
    feature: impl FnOnce(&Request) -> Option<T> + Send + 'static,
) -> Result<Option<T>> {
    let workers = Arc::clone(&request.workers);
    let job = move |cancellation| feature(&Request { cancellation, ..request });
    lane(&workers).run(job).await.ok_or_else(Error::internal_error)
}

impl Backend {
    async fn answer<T>(
        &self,
        document: &TextDocumentIdentifier,
        feature: impl FnOnce(&Request) -> Option<T>,
    ) -> Result<Option<T>> {
        Ok(self.shared.request(&document.uri).await.and_then(|request| feature(&request)))
    }

    /// For a feature that may take a while. It runs on another thread, on the text as it was when asked.
    async fn answer_later<T: Send + 'static>(
        &self,
        lane: fn(&Workers) -> &Lane,
        document: &TextDocumentIdentifier,
        feature: impl FnOnce(&Request) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let Some(request) = self.shared.request(&document.uri).await else { return Ok(None) };
        on_lane(lane, request, feature).await
    }

    /// For a feature that goes through a whole document.
    fn about_document(
        &self,
        json: Value,
        lane: fn(&Workers) -> &Lane,
        feature: fn(&Request) -> Option<Value>,
    ) -> BoxFuture<'_, Result<Value>> {
        let answer = async move {
            let params: extensions::DocumentParams = parameters(json)?;
            self.answer_later(lane, &params.text_document, feature).await
        };
        answer.map_ok(Option::unwrap_or_default).boxed()
    }

    /// For a feature that takes as long as its range is.
    fn about_range(
        &self,
        json: Value,
        feature: fn(&Arc<Shared>, &Request, Range) -> Option<Value>,
    ) -> BoxFuture<'_, Result<Value>> {
        let answer = async move {
            let extensions::RangeParams { text_document, range } = parameters(json)?;
            let Some(request) = self.shared.request(&text_document.uri).await else { return Ok(None) };
            if request.buffer.span(range).range().len() <= BUDGET / 8 {
                return Ok(feature(&self.shared, &request, range));
            }
            let shared = Arc::clone(&self.shared);
            on_lane(others, request, move |request| feature(&shared, request, range)).await
        };
        answer.map_ok(Option::unwrap_or_default).boxed()
    }

    /// Settings that are missing or malformed stay as they were.
    fn configure(&self, settings: &Value) {
        self.typing.configure(settings);
        let hints =
            settings.pointer("/boardlint/hints").and_then(|hints| serde_json::from_value(hints.clone()).ok());
        let preferences = &mut self.shared.lock().preferences;
        preferences.hints = hints.unwrap_or(preferences.hints);
    }

    async fn preview(&self, params: TextDocumentPositionParams) -> Result<Option<Value>> {
        self.answer(&params.text_document, |request| extensions::preview(request, params.position)).await
    }

    async fn toggle_stone(&self, params: extensions::ToggleParams) -> Result<Vec<TextEdit>> {
        self.answer(&params.text_document, |request| extensions::toggle_stone(request, &params))
            .await
            .map(Option::unwrap_or_default)
    }

    async fn cell(&self, params: TextDocumentPositionParams) -> Result<Option<Value>> {
        self.answer(&params.text_document, |request| extensions::cell(request, params.position)).await
    }

    async fn template(&self, params: extensions::TemplateParams) -> Result<String> {
        extensions::template(&params).ok_or_else(|| Error::invalid_params("there is no such game"))
    }

    async fn type_over(&self, params: KeysParams) -> Result<Option<Vec<TextEdit>>> {
        self.answer(&params.text_document, |request| {
            self.typing.scattered_edits(request.unless_host()?, &params)
        })
        .await
    }

    async fn file_kind(&self, params: extensions::FileKindParams) -> Result<Option<Value>> {
        self.configurations.watch_file(&params.text_document.uri);
        let Some(path) = configuration::path_of(&params.text_document.uri) else { return Ok(None) };
        let kind = self.on_disk.run(move |_| configuration::file_kind(&path, params.text.as_deref())).await;
        // A broken configuration is marked in its own file.
        Ok(kind.ok_or_else(Error::internal_error)?.unwrap_or_else(|_| Some(json!({"kind": "unknown"}))))
    }

    async fn workspace(&self, params: WorkspaceParams) -> Result<Value> {
        let mut workspace = self.workspace.lock().await;
        let (last, watched) = (workspace.clone(), self.configurations.clone());
        let encoding = self.shared.lock().preferences.capabilities.encoding;
        let checked = self
            .on_disk
            .run(move |cancellation| last.check(&params, encoding, &watched, &cancellation))
            .await;
        *workspace = checked.ok_or_else(Error::internal_error)?;
        self.shared.publisher.workspace(&self.client, workspace.diagnostics()).await;
        Ok(workspace.answer())
    }

    async fn view(&self, params: extensions::RangeParams) {
        let uri = &params.text_document.uri;
        let old = self
            .shared
            .lock()
            .documents
            .get_mut(uri)
            .and_then(|document| document.view.replace(params.range));
        let Some(request) = self.shared.request(uri).await else { return };
        self.shared.search_in_view(&request, params.range);
        if old.is_some_and(|old| {
            hints::lines_around(&request, old) != hints::lines_around(&request, params.range)
        }) {
            self.shared.refresh.notify_one();
        }
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let capabilities = Capabilities::of(params.capabilities);
        self.shared.lock().preferences.capabilities = capabilities;
        self.configure(&params.initialization_options.unwrap_or_default());
        self.shared.publisher.allow_related_information(capabilities.related_information).await;
        tokio::spawn(self.configurations.clone().follow(self.client.clone(), capabilities.encoding).boxed());
        tasks::start(&self.shared, &self.client, params.process_id);
        let server =
            ServerInfo { name: "boardlint".to_owned(), version: Some(env!("CARGO_PKG_VERSION").to_owned()) };
        Ok(InitializeResult { capabilities: offer(&capabilities), server_info: Some(server) })
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        self.configure(&params.settings);
        self.shared.refresh.notify_one();
    }

    async fn did_change_watched_files(&self, _: DidChangeWatchedFilesParams) {
        self.shared.follow_disk();
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.configurations.watch_file(&params.text_document.uri);
        let (mut state, uri) = (self.shared.lock(), params.text_document.uri.clone());
        let document = Document::open(params.text_document, state.preferences.capabilities.encoding);
        state.documents.insert(uri, document);
        self.shared.publish.notify_one();
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let VersionedTextDocumentIdentifier { uri, version } = &params.text_document;
        if let Some(document) = self.shared.lock().documents.get_mut(uri) {
            document.edit(*version, &params.content_changes, |change, before| {
                self.typing.note(uri, change, before)
            });
            self.shared.publish.notify_one();
        }
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        let mut state = self.shared.lock();
        if state.documents.remove(&params.text_document.uri).is_some() {
            state.closed.push(params.text_document.uri);
            self.shared.publish.notify_one();
        }
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position_params;
        self.answer_later(
            |workers| &workers.hovers,
            &text_document,
            move |request| hints::hover(request, position),
        )
        .await
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        let at = params.text_document_position_params;
        self.answer(&at.text_document, |request| navigation::highlights(request, at.position)).await
    }

    async fn goto_definition(&self, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
        let at = params.text_document_position_params;
        self.answer(&at.text_document, |request| {
            navigation::definition(request.unless_host()?, at.position).map(Into::into)
        })
        .await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        self.answer(&params.text_document_position.text_document, |request| {
            editing::completions(request.unless_host()?, &params).map(Into::into)
        })
        .await
    }

    async fn on_type_formatting(
        &self,
        params: DocumentOnTypeFormattingParams,
    ) -> Result<Option<Vec<TextEdit>>> {
        let at = params.text_document_position;
        self.answer(&at.text_document, |request| self.typing.edits(request.unless_host()?, at.position)).await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let CodeActionParams { text_document, range, context, .. } = params;
        self.answer_later(others, &text_document, move |request| {
            editing::code_actions(request, range, &context)
        })
        .await
    }
}
