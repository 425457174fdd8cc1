"""What hollowlint.toml declares about the book: facts in plain sentences, and aliases."""

import re
import tomllib
from collections.abc import Iterator

from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.tokens import key_of
from hollowlint.language.words import FUNCTION_WORDS
from hollowlint.model.coverage import Tally
from hollowlint.model.deviations import Rename
from hollowlint.model.document import Document
from hollowlint.model.errors import HollowlintError
from hollowlint.model.source import Source, Span
from hollowlint.model.span_set import SpanSet
from hollowlint.model.terms import Definition, Naming
from hollowlint.project.settings.config import CONFIG_NAME, Config
from hollowlint.readers.builder import Builder
from hollowlint.readers.text import Text

# tomllib gives no positions, so the texts are found again in a file that is known to be valid.
_TOKEN = re.compile(
    r"""\#[^\n]*|(?P<quote>"{3}|")(?P<basic>(?:\\.|[^\\])*?)(?P=quote)(?!")|(?P<tick>'{3}|')(?P<literal>.*?)(?P=tick)(?!')"""
    r"|[\w-]+|=",
    re.DOTALL,
)
_WORD = re.compile(r"[\w'’]+|\S(?<!\w.)")
_MODELS = '"Grit replaces Nerve", "Luck is retired" or "A torch costs 2 coins"'
_ESCAPE = re.compile(r"\\(?:u\w{4}|U\w{8}|\s+|.)")


def declared_facts(config: Config) -> Document:
    """Each fact is an entry at its place in the file, and a list of one, lest the facts be read as a set."""
    builder = Builder(CONFIG_NAME)
    for match in _values(config.text, "facts", len(config.facts)):
        start, end = match.span(match.lastgroup or 0)
        text = Text(start)
        for escape in _ESCAPE.finditer(config.text, start, end) if match["quote"] else ():
            text.copy(config.text[start : escape.start()], start)
            text.put(tomllib.loads(f'text = """{escape[0]}"""')["text"], *escape.span())
            start = escape.end()
        text.copy(config.text[start:end], start)
        builder.open_list(ordered=False)
        builder.item(text)
        builder.close_list()
    return builder.document(Source(CONFIG_NAME, config.text))


def require_understood(document: Document, graph: RuleGraph, shown: str) -> None:
    """A declaration that gives no fact would be trusted and never checked, so it is an error."""
    tallies = [tally for tally in graph.facts(Tally) if tally.span.path == document.path]
    # "X is renamed Y" is history, which no tally counts.
    counted = SpanSet(fact.span for fact in (*tallies, *graph.facts(Rename)))
    missed = [block.span()[1:] for block in document.blocks if not counted.overlaps(block.span())]
    missed += [at for tally in tallies for at in (*tally.unchecked, *tally.prose)]
    if missed:
        start, end = min(missed)
        word = _stumbling_block(document.source.text, start, end, graph)
        line, column = document.source.position(word.start())
        raise HollowlintError(
            f'{shown}:{line}:{column}: this fact is not understood at "{word[0]}"; word it like {_MODELS}'
        )


def _stumbling_block(text: str, start: int, end: int, graph: RuleGraph) -> re.Match[str]:
    """The first word that is no name, number or small word, which is where a known verb would have stood."""
    known = FUNCTION_WORDS.union(*(term.key.split() for term in graph.definitions))
    words = list(_WORD.finditer(text, start, end))
    return next((word for word in words if word[0].islower() and key_of(word[0]) not in known), words[-1])


def declared_aliases(config: Config) -> list[Definition]:
    spans = {match[0].strip("\"'"): Span(CONFIG_NAME, *match.span()) for match in _TOKEN.finditer(config.text)}
    return [
        Definition(key_of(alias), alias, Naming.DECLARED, spans.get(alias, Span(CONFIG_NAME, 0, 0)), key_of(term))
        for alias, term in config.aliases.items()
    ]


def allowed_phrases(config: Config) -> Iterator[tuple[str, Span]]:
    for phrase, match in zip(config.allow, _values(config.text, "allow", len(config.allow)), strict=False):
        yield phrase, Span(CONFIG_NAME, *match.span(match.lastgroup or 0))


def _values(toml: str, key: str, count: int) -> list[re.Match[str]]:
    """The first `count` texts after a top-level key."""
    tokens = [token for token in _TOKEN.finditer(toml) if not token[0].startswith("#")]
    for index, token in enumerate(tokens[:-1]):
        if token[0].strip("\"'") == key and tokens[index + 1][0] == "=":
            return tokens[index + 2 : index + 2 + count]
    return []
