"""The names that a revision took out of a list that the book gives as whole."""

from collections.abc import Iterator

from hollowlint.drafts.alignment import Alignment
from hollowlint.drafts.draft import Line
from hollowlint.drafts.labels import Label, name_at
from hollowlint.drafts.value_edits import replacements
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.tokens import key_of
from hollowlint.model.document import BlockKind
from hollowlint.model.statements import Statement, members_of
from hollowlint.model.tokens import TokenKind
from hollowlint.model.value import Members


def lost_members(alignment: Alignment, graph: RuleGraph) -> Iterator[Label]:
    """Only a name with a capital, and only where the list is all that defined it."""
    lost = [each for was, now in alignment.pairs for each in _left_out(was, now)]
    lost += [
        (line, 0, len(line.sentence.tokens), _fellows(line)) for line in alignment.removed if _is_a_bare_item(line)
    ]
    closed = [each for each in graph.statements(Members) if members_of(each).closed] if lost else []
    for line, start, end, fellows in lost:
        name = line.sentence.text(start, end)
        lists = [each for each in closed if each.span.path == line.span.path and _had(each, fellows)]
        is_listed = any(key_of(name) in members_of(each).keys for each in closed)
        if lists and not is_listed and not any(symbol.homes for symbol in graph.symbols.candidates(key_of(name))):
            yield Label(name, "", line.sentence.span(start, end), lists[0].span)


def _left_out(was: Line, now: Line) -> Iterator[tuple[Line, int, int, str]]:
    for olds, _, _ in replacements(was, now):
        capitals = [at for at in olds if at and was.sentence.tokens[at].text.istitle()]
        if (name := name_at(was, capitals[:1])) and key_of(was.sentence.text(*name)) not in now.sentence.key():
            yield was, *name, was.sentence.key()


def _is_a_bare_item(line: Line) -> bool:
    tokens = line.sentence.tokens
    is_a_name = all(token.kind is TokenKind.WORD and token.text.istitle() for token in tokens)
    return line.block.kind is BlockKind.ITEM and is_a_name and len(line.neighbours) == 1


def _fellows(item: Line) -> str:
    document = item.draft.documents[item.block.path]
    return " ".join(key_of(document.blocks[at].text) for at in document.lists[item.block.group].items)


def _had(listing: Statement, old_keys: str) -> bool:
    """Whether a list of the new draft is what remains of the old one."""
    keys = members_of(listing).keys
    return len(keys) > 1 and sum(f" {key} " not in f" {old_keys} " for key in keys) <= len(keys) // 3
