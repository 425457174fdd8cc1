"""Picks the names out of a noun phrase of the deviation table: "the core skill Readiness" names Readiness."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hollowlint.language.words import ARTICLES, FUNCTION_WORDS, words
from hollowlint.model.document import Style
from hollowlint.model.facts import Evidence
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import Token, TokenKind
from hollowlint.syntax.grammar import Grammar, Tags
from hollowlint.syntax.phrase import Phrase

CHANGES = Grammar("changes")
# Nouns that say what kind of thing a name is, and are no part of it.
CATEGORIES = words(
    """rule mechanic system subsystem stat statistic attribute ability characteristic skill score track meter pool
    class role playbook move action talent feat spell condition keyword tag quality trait term name word option
    resource currency phase step procedure concept label title archetype career profession rating value"""
)
_PADDING = words("old former core base original separate standard whole entire legacy classic usual existing generic")
_VERBS = words(
    """renamed called replaces replace replaced becomes become became removed retired dropped gone merged merge folded
    remain remains formerly previously everywhere throughout entirely altogether completely anywhere use uses"""
)
_QUOTES = words("\" '")
_LONGEST_NAME = 5


class Thing(NamedTuple):
    name: str
    evidence: Evidence
    category: str = ""
    marked: bool = False
    brackets: tuple["Thing", ...] = ()  # its abbreviation, or its members

    @property
    def abbreviation(self) -> "Thing | None":
        short = self.brackets[0] if len(self.brackets) == 1 else None
        return short if short and len(short.name) <= 4 else None


def name_tags(sentence: Sentence) -> Tags:
    tokens = sentence.tokens
    tags = defaultdict(list)
    covered = 0
    styled = _styled(sentence)
    for index, token in enumerate(tokens):
        if index < covered:
            continue
        if end := styled.get(index) or _quoted_end(tokens, index) or _capitalised_end(tokens, index):
            tags[index].append(("MARKED", end))
            covered = end
        elif token.kind is TokenKind.WORD and token.norm not in FUNCTION_WORDS and token.norm not in _VERBS:
            tags[index].append(("PLAIN", index + 1))
    return tags


def _styled(sentence: Sentence) -> dict[int, int]:
    """The token ranges in bold, italics or code that are short enough to be one name."""
    ranges = {}
    tokens = sentence.tokens
    for style, left, right in sentence.block.marks[:200]:
        inside = [at for at, token in enumerate(tokens[:200]) if left <= token.start and token.end <= right]
        if style is not Style.LINK and 0 < len(inside) <= _LONGEST_NAME:
            if all(tokens[at].kind is TokenKind.WORD and tokens[at].norm not in _VERBS for at in inside):
                ranges[inside[0]] = inside[-1] + 1
    return ranges


def _quoted_end(tokens: Sequence[Token], index: int) -> int:
    if tokens[index].norm not in _QUOTES or (index and tokens[index - 1].end == tokens[index].start):
        return 0
    closers = range(index + 2, min(index + _LONGEST_NAME + 3, len(tokens)))
    return next((at + 1 for at in closers if tokens[at].norm == tokens[index].norm), 0)


def _capitalised_end(tokens: Sequence[Token], index: int) -> int:
    """Small words may stand inside a name: "Throw a Punch"."""
    if not _is_capitalised(tokens[index]) or tokens[index].norm in ARTICLES:
        return 0
    if (index == 0 or tokens[index - 1].norm in ":.") and tokens[index].norm in FUNCTION_WORDS:
        return 0
    end = index + 1
    for at in range(index + 1, min(index + _LONGEST_NAME + 1, len(tokens))):
        if _is_capitalised(tokens[at]) or (tokens[at].hyphenated and at == end):
            end = at + 1
        elif tokens[at].norm not in ARTICLES and tokens[at].norm != "of":
            break
    return end


def _is_capitalised(token: Token) -> bool:
    return token.kind is TokenKind.WORD and token.text[0].isupper() and token.norm not in _VERBS


def things_in(side: Phrase) -> list[Thing]:
    """Members that are no name, such as "six ability scores", are left out."""
    things = [thing for member in side.all("thing") if (thing := _thing(member))]
    shared = next((thing.category for thing in things if thing.category), "")
    return [thing._replace(category=thing.category or shared) for thing in things]


def _thing(member: Phrase) -> Thing | None:
    parts = [part for part in member.children if part.name not in ("ARTICLE", "bracket")]
    owner = max((at for at, part in enumerate(parts) if part.name == "POSSESSIVE"), default=-1)
    if owner >= 0 and not all(part.name != "PLAIN" for part in parts):
        parts = parts[owner + 1 :]
    while len(parts) > 1 and parts[0].key in _PADDING:
        del parts[0]
    if not parts or any(part.name == "NUMBER" for part in parts):
        return None
    name, category = _split(parts)
    sentence, start, end = member.sentence, name[0].start, name[-1].end
    while start < end - 1 and sentence.tokens[start].norm in _QUOTES | ARTICLES:
        start += 1
    while start < end - 1 and sentence.tokens[end - 1].kind is TokenKind.SYMBOL:
        end -= 1
    if end - start > _LONGEST_NAME:
        return None
    brackets = tuple(thing for bracket in member.all("bracket") for thing in things_in(bracket))
    marked = all(part.name != "PLAIN" for part in name)
    return Thing(sentence.text(start, end), sentence.evidence(start, end), category, marked, brackets)


def _split(parts: list[Phrase]) -> tuple[list[Phrase], str]:
    """The name, and the noun beside it that says what it is: "the stat Cool", "the Harm track"."""
    if len(parts) == 1:
        return parts, ""
    last, before = parts[-1], parts[-2]
    if last.name == "MARKED" and before.name != "POSSESSIVE" and (before.name == "PLAIN" or before.key in CATEGORIES):
        return [last], before.text
    if last.name == "PLAIN" and before.name == "MARKED" and (last.key in CATEGORIES or not _opens_sentence(before)):
        return ([before], last.text) if before.start or last.key in CATEGORIES else (parts, "")
    return parts, ""


def _opens_sentence(part: Phrase) -> bool:
    return part.start == 0 or part.sentence.tokens[part.start - 1].norm in (":", ".", "—")


def listed_things(sentence: Sentence) -> Iterator[Thing]:
    """The names in a cell or field that holds nothing else."""
    listing = CHANGES.match("listing", sentence, 0, name_tags(sentence))
    if listing and all(token.kind is TokenKind.SYMBOL for token in sentence.tokens[listing.end :]):
        yield from things_in(listing)
