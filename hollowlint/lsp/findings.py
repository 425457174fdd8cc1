"""Findings as diagnostics, and their fixes as code actions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from lsprotocol import types

from hollowlint.lsp.analysis import Analysis
from hollowlint.model.findings import Finding, Fix, Severity
from hollowlint.output.terminal import counted, shortened
from hollowlint.project.checking.remedies import safe_wordings
from hollowlint.project.editing.edits import plan_rewrites
from hollowlint.project.editing.follow_ups import with_follow_ups
from hollowlint.project.editing.term_uses import is_package
from hollowlint.project.files.discovery import is_input

SOURCE = "hollowlint"
FIX_ALL = "source.fixAll.hollowlint"
_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.NOTE: types.DiagnosticSeverity.Hint,
}
Diagnostics = dict[str, list[types.Diagnostic]]  # by URI


def diagnostics(analysis: Analysis) -> Diagnostics:
    by_uri = defaultdict(list)
    for finding in analysis.report.findings:
        by_uri[analysis.uri(finding.span.path)].append(_diagnostic(analysis, finding))
    for path, reason in analysis.book.unread.items():
        level = Severity.ERROR if path in analysis.book.unreadable else Severity.WARNING
        by_uri[analysis.uri(path)].append(failure(f"Not read: {reason}", level))
    for file, uri in analysis.uris.items():
        if is_input(file) and file.is_relative_to(analysis.book.root) and not file.exists():
            by_uri[uri].append(failure("Not read: save this file to make it part of the book", Severity.WARNING))
    return dict(by_uri)


def failure(message: str, level: Severity = Severity.ERROR) -> types.Diagnostic:
    start = types.Position(0, 0)
    return types.Diagnostic(types.Range(start, start), message, _SEVERITIES[level], source=SOURCE)


def _diagnostic(analysis: Analysis, finding: Finding) -> types.Diagnostic:
    texts, span = analysis.report.texts, finding.span
    # A Word file has no lines that an editor could show, so the message says where to look.
    where = " › ".join([*texts.headings(span), f"“{shortened(texts.quote(span))}”: "]) if is_package(span.path) else ""
    return types.Diagnostic(
        analysis.range(span),
        f"{where}{finding.message} [{finding.id}]",
        _SEVERITIES[finding.severity],
        code=finding.rule,
        source=SOURCE,
        related_information=[
            types.DiagnosticRelatedInformation(analysis.location(span), message) for span, message in finding.related
        ],
    )


def code_actions(analysis: Analysis, path: str, selection: types.Range) -> Iterator[types.CodeAction]:
    start, end = (analysis.offset(path, position) for position in (selection.start, selection.end))
    safe = {fix for fix in safe_wordings(analysis.book, analysis.report) if fix.span.path == path}
    for finding in analysis.report.findings:
        span, fix = finding.span, finding.fix
        if fix and span.path == path and span.start <= end and start <= span.end:
            title = f"Replace with “{shortened(fix.replacement)}”" if fix.replacement else "Delete it"
            yield types.CodeAction(
                title if fix in safe else f"{title} (read the sentence first)",
                types.CodeActionKind.QuickFix,
                [_diagnostic(analysis, finding)],
                is_preferred=fix in safe,
                edit=_edit(analysis, [fix]),
            )
    for rewrite in plan_rewrites(analysis.book, safe):
        title = f"Apply {counted(len(rewrite.fixes), 'safe fix', 'safe fixes')} in this file"
        yield types.CodeAction(title, FIX_ALL, edit=_edit(analysis, rewrite.fixes))


def _edit(analysis: Analysis, fixes: Iterable[Fix]) -> types.WorkspaceEdit:
    edits = defaultdict(list)
    for fix in with_follow_ups(analysis.book, fixes):
        edits[analysis.uri(fix.span.path)].append(types.TextEdit(analysis.range(fix.span), fix.replacement))
    return types.WorkspaceEdit(dict(edits))
