//! Completion, formatting and code actions.

use tower_lsp::lsp_types::*;

use crate::ide::actions::{Action, Separation, actions};
use crate::ide::complete::complete;
use crate::ide::edit::fix_all;
use crate::ide::incremental::Version;
use crate::lint::{FixMode, SHOWN_LIMIT};
use crate::project::answer_path;
use crate::server::positions::Buffer;
use crate::server::publisher::convert;
use crate::server::request::Request;
use crate::syntax::{Edit, Span};

/// Editors ask for actions at every move of the cursor. In a longer text, fixing all waits to be asked for.
const LONGEST_FIXED_UNASKED: usize = 64 << 10;

/// Of edits whose offsets count from the start of the document.
fn text_edits(request: &Request, edits: Vec<Edit>) -> Vec<TextEdit> {
    edits.into_iter().map(|edit| TextEdit::new(request.buffer.range(edit.span), edit.text)).collect()
}

pub(crate) fn completions(request: &Request, params: &CompletionParams) -> Option<Vec<CompletionItem>> {
    let on_request =
        params.context.as_ref().is_none_or(|context| context.trigger_kind == CompletionTriggerKind::INVOKED);
    let (window, offset) = request.at(params.text_document_position.position)?;
    let capabilities = request.preferences.capabilities;
    let found = complete(&request.version.context(&window.parsed, &|_| None), offset, on_request);
    let items = found.into_iter().enumerate().map(|(rank, completion)| {
        let snippet = completion.snippet.filter(|_| capabilities.snippets);
        CompletionItem {
            label: completion.label,
            kind: Some(if snippet.is_some() {
                CompletionItemKind::SNIPPET
            } else {
                CompletionItemKind::KEYWORD
            }),
            detail: (!completion.detail.is_empty()).then(|| completion.detail.to_owned()),
            sort_text: Some(format!("{rank:02}")),
            insert_text_format: snippet.is_some().then_some(InsertTextFormat::SNIPPET),
            text_edit: Some(
                TextEdit::new(window.range(completion.span), snippet.unwrap_or(completion.text)).into(),
            ),
            additional_text_edits: completion.count.map(|edit| text_edits(request, vec![edit])),
            command: (completion.reopens_list && capabilities.suggest_command)
                .then(|| Command::new("Suggest".to_owned(), "editor.action.triggerSuggest".to_owned(), None)),
            ..CompletionItem::default()
        }
    });
    Some(items.collect())
}

pub(crate) fn formatting(request: &Request) -> Vec<TextEdit> {
    text_edits(request, fixed(request, FixMode::Format))
}

fn fixed(request: &Request, mode: FixMode) -> Vec<Edit> {
    let Version { game, settings, file_info, .. } = &*request.version;
    if request.environment.is_excluded {
        Vec::new()
    } else {
        fix_all(&request.buffer.text(), *game, settings, file_info, mode)
    }
}

/// Replaces the whole text of the answer file.
fn new_answers(request: &Request) -> Option<WorkspaceEdit> {
    let uri = Url::from_file_path(answer_path(&request.uri.to_file_path().ok()?)?).ok()?;
    let old = &request.version.file_info.answers.as_ref()?.text;
    let whole = Buffer::new(old, request.preferences.capabilities.encoding).range(Span::new(0, old.len()));
    Some(WorkspaceEdit::new(
        [(uri, vec![TextEdit::new(whole, request.version.overview.judge_output()?)])].into(),
    ))
}

pub(crate) fn code_actions(
    request: &Request,
    range: Range,
    asked: &CodeActionContext,
) -> Option<CodeActionResponse> {
    let capabilities =
        Some(request.preferences.capabilities).filter(|capabilities| capabilities.action_literals)?;
    let (searcher, (window, selection)) = (|search: &_| request.peek(search), request.near(range)?);
    let context = request.version.context(&window.parsed, &searcher);
    let mut found = request.with_text(usize::MAX, |text| {
        request.version.diagnostics_in(&window.parsed, SHOWN_LIMIT, &searcher, text)
    })?;
    found.retain(|_| !request.environment.is_excluded);
    let is_wanted = |kind: &CodeActionKind| {
        let covers = |only: &CodeActionKind| {
            kind.as_str()
                .strip_prefix(only.as_str())
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        asked.only.as_ref().is_none_or(|only| only.iter().any(covers))
    };
    let kind_of = |action: &Action| {
        if action.diagnostic.is_some() { CodeActionKind::QUICKFIX } else { CodeActionKind::REFACTOR_REWRITE }
    };
    // One who asks for nothing but changes to the board gets them all, whatever else it needs.
    let answered = if is_wanted(&CodeActionKind::QUICKFIX) { &found[..] } else { &[] };
    let mut menu = actions(&context, answered, selection);
    // A host gets no action on its whole text. Editors run fixing all on save, which is for its own tools.
    let offers_whole_file = request.unless_host().is_some()
        && (asked.only.is_some() || request.buffer.len() <= LONGEST_FIXED_UNASKED);
    if offers_whole_file && is_wanted(&CodeActionKind::REFACTOR_REWRITE) && Separation::is_wanted(&context) {
        let mut separation = Separation::default();
        request.each_part(|part| separation.add(&part.parsed));
        menu.extend(separation.action());
    }
    let mut offered: Vec<_> = menu.into_iter().map(|action| (kind_of(&action), action)).collect();

    let is_offered = offers_whole_file && is_wanted(&CodeActionKind::SOURCE_FIX_ALL);
    if let Some(edits_at_top) =
        is_offered.then(|| fixed(request, FixMode::Safe)).filter(|edits| !edits.is_empty())
    {
        offered.push((CodeActionKind::SOURCE_FIX_ALL, Action::in_file("Apply all safe fixes", edits_at_top)));
    }
    let literal = |(kind, action): (CodeActionKind, Action)| CodeAction {
        title: action.title,
        kind: Some(kind),
        diagnostics: action.diagnostic.map(|found| {
            vec![convert(&request.uri, &request.buffer, &found.clone().in_file(window.parsed.start.offset))]
        }),
        edit: match action.rewrites_answers {
            true => new_answers(request),
            false => Some(WorkspaceEdit::new(
                [(
                    request.uri.clone(),
                    [text_edits(request, action.edits_at_top), window.edits(action.edits)].concat(),
                )]
                .into(),
            )),
        },
        is_preferred: (capabilities.preferred_actions && action.is_preferred).then_some(true),
        ..CodeAction::default()
    };
    Some(offered.into_iter().filter(|(kind, _)| is_wanted(kind)).map(|offer| literal(offer).into()).collect())
}
