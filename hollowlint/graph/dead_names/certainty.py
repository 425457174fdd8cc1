"""Which spellings of a dead name cannot be anything but the game term."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from hollowlint.model.mentions import Mention, Sign
from hollowlint.sections.leads import name_in


def proven_uses(uses: Sequence[Mention], has_namesake: bool, successor_has_entry: bool) -> set[Mention]:
    """`uses` are those of one name, in order. If a person in the book shares it, only a frame is proof."""
    proven = {use for use in uses if use.sign is Sign.FRAME or (use.sign is Sign.LIKELY and not has_namesake)}
    # A whole phrase does not change its sense within a sentence, as one word may.
    sentences = {use.evidence.sentence for use in proven if " " in use.key}
    proven |= {
        use for use in uses if use.sign is Sign.NONE and use.evidence.sentence in sentences and use.after != "of"
    }
    titles = [use for use in uses if use.sign in (Sign.ENTRY, Sign.TITLE)]
    # A book that uses a term explains it somewhere, so its only entry of that name is the term's.
    entries = [title for title in titles if title.sign is Sign.ENTRY]
    if proven and not has_namesake:
        proven |= set(_titles_over(uses, set(titles), proven))
        proven.update(entries if len(entries) == 1 and not successor_has_entry else ())
    return proven | _pointers(uses, proven)


def _titles_over(uses: Sequence[Mention], titles: set[Mention], proven: set[Mention]) -> Iterator[Mention]:
    """The headings and leads that have a proven use in their own text."""
    latest: dict[tuple[str, tuple[str, ...], str], Mention] = {}
    for use in uses:
        path, headings, lead = use.span.path, use.evidence.headings, use.evidence.lead
        if use in titles:
            latest[(path, (*headings, use.title), "") if use.in_heading else (path, headings, lead)] = use
        elif use in proven:
            owners = [(path, headings, lead), *((path, headings[: depth + 1], "") for depth in range(len(headings)))]
            yield from (latest[owner] for owner in owners if owner in latest)


def _pointers(uses: Sequence[Mention], proven: set[Mention]) -> set[Mention]:
    """Words that repeat a heading, in a link or after "see", are what the heading is."""
    verdicts = defaultdict(set)
    for heading in (use for use in uses if use.in_heading):
        verdicts[name_in(heading.title).casefold()].add(heading in proven)
    return {use for use in uses if use.title and verdicts.get(name_in(use.title).casefold()) == {True}}
