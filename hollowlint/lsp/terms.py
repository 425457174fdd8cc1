"""The term under the cursor: its facts, its definition and its uses."""

from typing import NamedTuple

from lsprotocol import types

from hollowlint.graph.dead_names.uses import Uses, Verdict
from hollowlint.graph.views.dossier import Dossiers
from hollowlint.language.tokens import tokenize
from hollowlint.language.words import FUNCTION_WORDS
from hollowlint.lsp.analysis import Analysis
from hollowlint.model.source import Span
from hollowlint.model.tokens import TokenKind
from hollowlint.output.term_text import explanation, fact_rows, headline
from hollowlint.project.editing.term_uses import is_package, uses_of

_REACH = 120  # characters either side of the cursor
_MOST_WORDS = 5
_MOST_FACTS = 10


class Term(NamedTuple):
    key: str
    span: Span


def term_at(analysis: Analysis, path: str, position: types.Position) -> Term | None:
    """The longest name around the cursor, unless it is a dead name's spelling used as ordinary English."""
    graph, offset = analysis.book.graph, analysis.offset(path, position)
    left = max(offset - _REACH, 0)
    text = analysis.report.texts.sources[path].text[left : offset + _REACH].replace("\r", " ").replace("\n", " ")
    tokens = tokenize(text)
    under = [at for at, token in enumerate(tokens) if token.start <= offset - left <= token.end]
    cursor = next((at for at in under if tokens[at].kind is TokenKind.WORD), None)
    if cursor is None:
        return None
    for length in range(_MOST_WORDS, 0, -1):
        for first in range(max(cursor - length + 1, 0), min(cursor, len(tokens) - length) + 1):
            words = tokens[first : first + length]
            key, span = " ".join(word.key for word in words), Span(path, left + words[0].start, left + words[-1].end)
            if key in graph.view(Dossiers) and words[0].text not in FUNCTION_WORDS:
                is_english = any(use.span == span for use in graph.view(Uses).of(key, Verdict.UNRELATED))
                return None if is_english else Term(key, span)
    return None


def hover(analysis: Analysis, term: Term) -> types.Hover:
    """Plain text, so that a manuscript's links and pictures are never followed."""
    texts, graph = analysis.report.texts, analysis.book.graph
    dossier = graph.view(Dossiers).of(term.key)
    facts = [f"• {text} ({span.path}:{texts.place(span).line})" for text, span in fact_rows(dossier, graph, texts)]
    if len(facts) > _MOST_FACTS:
        facts[_MOST_FACTS:] = [f"and {len(facts) - _MOST_FACTS:,} more"]
    parts = [headline(dossier), dossier.definition and explanation(dossier.definition, graph, texts), "\n".join(facts)]
    content = types.MarkupContent(types.MarkupKind.PlainText, "\n\n".join(filter(None, parts)))
    return types.Hover(content, analysis.range(term.span))


def definition(analysis: Analysis, term: Term) -> types.Location | None:
    found = analysis.book.graph.view(Dossiers).definition(term.key)
    return analysis.location(found.span) if found and not is_package(found.span.path) else None


def references(analysis: Analysis, term: Term, with_definition: bool) -> list[types.Location]:
    graph, uses = analysis.book.graph, uses_of(analysis.book, term.key)
    spans = {use.span for use in (*uses.sure, *uses.doubtful, *uses.deliberate)}
    if not with_definition and (found := graph.view(Dossiers).definition(term.key)):
        spans.discard(found.span)
    return [analysis.location(span) for span in sorted(spans, key=graph.order) if not is_package(span.path)]
