//! The `full` format: each diagnostic with its lines quoted and its place underlined.

use annotate_snippets::{Annotation, AnnotationKind, Level, Snippet};

use crate::lint::{Applicability, Diagnostic, FileInfo, RelatedPlace, Severity};
use crate::project::{Source, answer_path};
use crate::syntax::{LineIndex, ParsedFile, Span, line_at};
use crate::words::printable;

/// Places this many bytes apart or fewer are quoted together.
const NEAR: usize = 2048;

/// The diagnostics of one part, for standard error, which strips the colours if they are not wanted.
pub(crate) fn render_full(
    source: &Source,
    parsed: &ParsedFile,
    file_info: &FileInfo,
    diagnostics: &[Diagnostic],
) -> String {
    let renderer = Renderer::new(source, parsed.text(), parsed.start.line, file_info, true);
    diagnostics.iter().map(|found| renderer.render(found, true)).collect()
}

pub(super) struct Renderer<'a> {
    quoter: Quoter<'a>,
    answers: Option<Quoter<'a>>,
    color: bool,
}

impl<'a> Renderer<'a> {
    pub(super) fn new(
        source: &Source,
        text: &'a str,
        lines_before: usize,
        file_info: &'a FileInfo,
        color: bool,
    ) -> Self {
        let answers = file_info.answers.as_ref().zip(source.path().and_then(answer_path));
        Self {
            quoter: Quoter::new(&source.to_string(), text, lines_before),
            answers: answers
                .map(|(answers, path)| Quoter::new(&path.display().to_string(), &answers.text, 0)),
            color,
        }
    }

    /// The fix is named only if `--fix` would write the file.
    pub(super) fn render(&self, found: &Diagnostic, is_fixable: bool) -> String {
        let quoter = &self.quoter;
        let mut near = vec![(found.span, None)];
        let mut far = Vec::new();
        for (place, remark) in &found.related {
            match *place {
                RelatedPlace::Here(span) if span.start.abs_diff(found.span.start) <= NEAR => {
                    near.push((span, Some(remark.as_str())))
                }
                RelatedPlace::Here(span) | RelatedPlace::InFile(span) => {
                    far.push(quoter.quote(&[(span, Some(remark))]))
                }
                RelatedPlace::Answer(line) => far.extend(self.answers.as_ref().and_then(|answers| {
                    let span = line_at(answers.text, answers.index.start_of(line + 1)?);
                    Some(answers.quote(&[(span, Some(remark))]))
                })),
            }
        }
        let level = if found.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let fix = found.fixes.iter().filter(|_| is_fixable).find_map(|fix| match fix.applicability {
            Applicability::Safe => Some(format!("{} (`--fix`)", fix.title)),
            Applicability::Unsafe => Some(format!("{} (`--fix --unsafe-fixes`)", fix.title)),
            Applicability::Editor => None,
        });
        let group = (level.primary_title(found.message.as_str()).id(found.rule.name))
            .element(quoter.quote(&near))
            .elements(far)
            .elements(found.help.as_deref().map(|help| Level::HELP.message(help)))
            .elements(fix.map(|fix| Level::HELP.with_name("fix").message(fix)));
        let renderer = if self.color {
            annotate_snippets::Renderer::styled()
        } else {
            annotate_snippets::Renderer::plain()
        };
        let mut text = renderer.render(&[group]) + "\n\n";
        text.shrink_to_fit();
        text
    }
}

struct Quoter<'a> {
    name: String,
    text: &'a str,
    index: LineIndex<'a>,
}

impl<'a> Quoter<'a> {
    fn new(name: &str, text: &'a str, lines_before: usize) -> Self {
        Self { name: printable(name).into_owned(), text, index: LineIndex::new(text, lines_before) }
    }

    /// The lines that these places are on. A place without a remark is the main one.
    fn quote<'s>(&'s self, places: &[(Span, Option<&'s str>)]) -> Snippet<'s, Annotation<'s>> {
        let start = places.iter().map(|(span, _)| line_at(self.text, span.start).start).min().unwrap_or(0);
        // Only a place's first line is underlined, for the rest adds nothing and may be very long.
        let first_line =
            |span: Span| span.start.max(start)..span.end.min(line_at(self.text, span.start).end).max(start);
        let end = places.iter().map(|(span, _)| line_at(self.text, span.start).end).max().unwrap_or(start);
        let annotations = places.iter().map(|&(span, remark)| {
            let range = first_line(span);
            let kind = if remark.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
            kind.span(range.start - start..range.end - start).label(remark)
        });
        Snippet::source(sanitized(&self.text[start..end.max(start)]) + "\n")
            .path(self.name.as_str())
            .line_start(self.index.locate(start).line)
            .annotations(annotations)
    }
}

/// Replaces what annotate-snippets does not handle: a bare carriage return, and the C1 control characters. Each
/// replacement has the same length in bytes, so that offsets stay valid.
fn sanitized(text: &str) -> String {
    let replace = |(at, character)| match character {
        '\r' if !text[at + 1..].starts_with('\n') => '\n',
        '\u{80}'..='\u{9f}' => '¿',
        other => other,
    };
    text.char_indices().map(replace).collect()
}
