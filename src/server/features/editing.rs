//! Completion, formatting and code actions.

use tower_lsp::lsp_types::*;

use crate::ide::actions::{Action, actions};
use crate::ide::complete::complete;
use crate::ide::edit::fix_all;
use crate::lint::{Context, Mode, judge_output, lint};
use crate::project::answer_path;
use crate::server::positions::Buffer;
use crate::server::publisher::convert;
use crate::server::state::Request;
use crate::syntax::{Edit, Span};

/// Editors ask for actions at every move of the cursor. In a longer text, fixing all waits to be asked for.
const LONGEST_FIXED_UNASKED: usize = 64 << 10;

pub(super) fn text_edits(request: &Request, edits: Vec<Edit>) -> Vec<TextEdit> {
    edits.into_iter().map(|edit| TextEdit::new(request.buffer.range(edit.span), edit.text)).collect()
}

pub(crate) fn completions(request: &Request, params: &CompletionParams) -> Vec<CompletionItem> {
    let on_request =
        params.context.as_ref().is_none_or(|context| context.trigger_kind == CompletionTriggerKind::INVOKED);
    let found =
        complete(&request.sheet, request.buffer.offset(params.text_document_position.position), on_request);
    let items = found.into_iter().enumerate().map(|(rank, completion)| CompletionItem {
        label: completion.label,
        kind: Some(CompletionItemKind::KEYWORD),
        detail: (!completion.detail.is_empty()).then(|| completion.detail.to_owned()),
        sort_text: Some(format!("{rank:02}")),
        text_edit: Some(TextEdit::new(request.buffer.range(completion.span), completion.text).into()),
        ..CompletionItem::default()
    });
    items.collect()
}

pub(crate) fn formatting(request: &Request) -> Vec<TextEdit> {
    let edits =
        if request.is_excluded { Vec::new() } else { fix_all(&request.context(&|_| None), Mode::Format) };
    text_edits(request, edits)
}

/// Replaces the whole text of the answer file.
fn new_answers(request: &Request, context: &Context) -> Option<WorkspaceEdit> {
    let uri = Url::from_file_path(answer_path(&request.uri.to_file_path().ok()?)?).ok()?;
    let old = &context.facts.answers.as_ref()?.text;
    let whole = Buffer::new(old, request.preferences.abilities.encoding).range(Span::new(0, old.len()));
    Some(WorkspaceEdit::new([(uri, vec![TextEdit::new(whole, judge_output(context.sheet)?)])].into()))
}

pub(crate) fn code_actions(
    request: &Request,
    range: Range,
    asked: &CodeActionContext,
) -> Option<CodeActionResponse> {
    let abilities = Some(request.preferences.abilities).filter(|abilities| abilities.action_literals)?;
    let searcher = |search: &_| request.searches.peek(search);
    let context = request.context(&searcher);
    let found = if request.is_excluded { Vec::new() } else { lint(&context) };
    let is_wanted = |kind: &CodeActionKind| {
        let covers = |only: &CodeActionKind| {
            kind.as_str()
                .strip_prefix(only.as_str())
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        asked.only.as_ref().is_none_or(|only| only.iter().any(covers))
    };
    let kind_of = |action: &Action| {
        if action.answers.is_some() { CodeActionKind::QUICKFIX } else { CodeActionKind::REFACTOR_REWRITE }
    };
    let mut offered: Vec<_> = actions(&context, &found, request.buffer.span(range))
        .into_iter()
        .map(|action| (kind_of(&action), action))
        .collect();

    let is_affordable = asked.only.is_some() || request.buffer.len() <= LONGEST_FIXED_UNASKED;
    if is_affordable
        && is_wanted(&CodeActionKind::SOURCE_FIX_ALL)
        && found.iter().any(|found| Mode::Safe.pick(found).is_some())
    {
        let action = Action {
            title: "Apply all safe fixes".to_owned(),
            edits: fix_all(&context, Mode::Safe),
            answers: None,
            is_preferred: false,
            rewrites_answers: false,
        };
        offered.push((CodeActionKind::SOURCE_FIX_ALL, action));
    }
    let literal = |(kind, action): (CodeActionKind, Action)| CodeAction {
        title: action.title,
        kind: Some(kind),
        diagnostics: action.answers.map(|found| vec![convert(&request.uri, &request.buffer, found)]),
        edit: match action.rewrites_answers {
            true => new_answers(request, &context),
            false => {
                Some(WorkspaceEdit::new([(request.uri.clone(), text_edits(request, action.edits))].into()))
            }
        },
        is_preferred: (abilities.preferred_actions && action.is_preferred).then_some(true),
        ..CodeAction::default()
    };
    Some(offered.into_iter().filter(|(kind, _)| is_wanted(kind)).map(|offer| literal(offer).into()).collect())
}
