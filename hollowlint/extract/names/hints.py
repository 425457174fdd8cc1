"""Changes told in words too free to parse, recovered from which names the manuscript still relies on.

"Favours sounded silly; they are now Debts" has a word of change and two names. If the chapters hardly use the first,
it is the dead one.
"""

from collections.abc import Iterator

from hollowlint.extract.clauses import is_conditional, is_negated
from hollowlint.extract.names.fields import Row
from hollowlint.extract.names.labels import Role
from hollowlint.extract.names.things import CHANGES, Thing, marked_thing, name_tags, things_in
from hollowlint.language.play import CATEGORIES
from hollowlint.language.tokens import key_of
from hollowlint.model.deviations import Rename, Retirement
from hollowlint.model.sentence import Sentence
from hollowlint.model.source import Span
from hollowlint.model.tokens import TokenKind

_REACH = 3  # words from the verb to its object


def hinted_changes(row: Row, understood: set[Span]) -> Iterator[Rename | Retirement]:
    """`understood` holds the sentences that already gave a dead name."""
    earlier: list[Thing] = []
    for sentence in row.sentences(Role.TEXT, Role.NOW) if row.terms.established else ():
        if sentence.span() in understood:
            earlier = []
            continue
        fading = list(_fading_names(row, sentence))
        yield from _hinted(sentence, fading, earlier)
        earlier = fading


def _hinted(sentence: Sentence, fading: list[Thing], earlier: list[Thing]) -> Iterator[Rename | Retirement]:
    tags = name_tags(sentence)
    for arrival in CHANGES.find("arrival", sentence, tags):
        olds = [thing for thing in fading if thing.evidence.span.end <= arrival.span.start] or earlier
        news = [thing for thing in things_in(arrival) if thing.marked]
        following = sentence.tokens[arrival.end : arrival.end + 1]
        if olds and news and all(token.kind is TokenKind.SYMBOL for token in following):
            yield Rename(olds[0].evidence, olds[0].name, news[0].name, implied=True)
            return
    for departure in CHANGES.find("departure", sentence, tags):
        if not is_conditional(sentence, departure.start) and not is_negated(sentence, departure.start):
            reach = sentence.span(0, min(departure.end + _REACH, len(sentence.tokens))).end
            named = [thing for thing in fading if thing.evidence.span.start < reach]
            yield from (Retirement(thing.evidence, thing.name, implied=True) for thing in named[:1])
            return


def _fading_names(row: Row, sentence: Sentence) -> Iterator[Thing]:
    """Its marked names that the chapters neither define nor use widely."""
    covered = 0
    for start, readings in sorted(name_tags(sentence).items()):
        for end in (end for terminal, end in readings if terminal == "MARKED" and start >= covered):
            covered = end
            thing = marked_thing(sentence, start, end)
            key = key_of(thing.name)
            # A first word has a capital anyway, so it is a name only if the chapters capitalise it too.
            is_name = start > 0 or end > 1 or key in row.terms.named
            if is_name and key not in row.terms.established and key not in CATEGORIES:
                yield thing
