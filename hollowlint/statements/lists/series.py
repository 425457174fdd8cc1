"""Splits a list written inside a sentence into its members."""

from collections.abc import Sequence
from typing import NamedTuple

from hollowlint.language.words import ARTICLES, FUNCTION_WORDS, words
from hollowlint.model.lists import Member
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import Token, TokenKind
from hollowlint.statements.lists.tokens import is_capitalised, is_content

SEPARATORS = words(", ; / → > · • |")
CONJUNCTIONS = words("and or nor")
_FILLERS = CONJUNCTIONS | ARTICLES | words("then finally last lastly first either your \" '")
_JOINERS = words("of the a an in on to 's &")
_STOPS = words(". ! ? — ) ]")
_LONGEST_NAME = 6
_LONGEST_GLOSS = 60


class Series(NamedTuple):
    """Tokens `start:end` of a sentence."""

    start: int
    end: int
    members: tuple[Member, ...]
    exact: bool  # there is no other way to split it


def name_end(sentence: Sentence, start: int) -> int:
    """Where the name that starts at a token ends; `start` if there is none."""
    tokens = sentence.tokens
    if start >= len(tokens) or tokens[start].kind is not TokenKind.WORD:
        return start
    end = start
    limit = min(start + _LONGEST_NAME, len(tokens))
    if is_capitalised(tokens[start]):
        for index in range(start, limit):
            if tokens[index].kind is TokenKind.WORD and (is_capitalised(tokens[index]) or tokens[index].hyphenated):
                end = index + 1
            elif tokens[index].norm not in _JOINERS:
                break
    else:
        while end < limit and is_content(tokens[end]):
            end += 1
    return max([end, *(term.end for term in sentence.terms[:100] if term.start == start)])


def is_one_name(cell: Sequence[Sentence]) -> bool:
    return len(cell) == 1 and is_capitalised(cell[0].tokens[0]) and name_end(cell[0], 0) == len(cell[0].tokens)


def name_start(sentence: Sentence, end: int) -> int:
    """Where the name before a separator starts, going back over a number or a bracket; `end` if there is none."""
    tokens = sentence.tokens
    last = end - 1
    if tokens[last].norm == ")":
        last = next((i for i in range(last, max(last - _LONGEST_GLOSS, 0), -1) if tokens[i].norm == "("), 0) - 1
    while last > 0 and last > end - 5 and (tokens[last].number is not None or tokens[last].dice):
        last -= 1 + (tokens[last - 1].norm == ":")
    if last < 0 or tokens[last].kind is not TokenKind.WORD:
        return end
    for term in sentence.terms[:100]:
        if term.end == last + 1:
            return term.start
    first = last
    while first > 1 and is_capitalised(tokens[first]) and is_capitalised(tokens[first - 1]):
        first -= 1
    return first if is_content(tokens[first]) or is_capitalised(tokens[first]) else end


def member_at(sentence: Sentence, start: int, end: int, gloss: str = "") -> Member:
    has_article = end - start > 1 and sentence.tokens[start].norm in ARTICLES
    return Member(sentence.text(start, end), sentence.key(start + has_article, end), sentence.span(start, end), gloss)


def read_series(sentence: Sentence, start: int, least: int, certain: bool = False) -> Series | None:
    """Between commas a member may run on only in a number or a bracket, unless it is `certain` that a list follows."""
    separator = _separator(sentence.tokens, start)
    pieces, exact = _split(sentence, start, separator, certain)
    if len(pieces) < least:
        return None
    members = tuple(_member(sentence, *piece, whole=separator == ";") for piece in pieces)
    return Series(start, pieces[-1][-1], members, exact)


def _split(sentence: Sentence, at: int, separator: str, certain: bool) -> tuple[list[tuple[int, int, int]], bool]:
    """Where each member starts, where its name ends and where it ends; and whether that is the only reading."""
    tokens = sentence.tokens
    pieces: list[tuple[int, int, int]] = []
    capitals = None
    while at < len(tokens):
        first, is_last = _skip_fillers(tokens, at)
        is_last = is_last and bool(pieces)
        named = name_end(sentence, first)
        is_one_word = bool(pieces) and tokens[first].text.isalpha() and sentence.key(first + 1, first + 2) == separator
        if named == first and (separator == ";" or is_one_word):
            named = first + 1  # "+1 damage (…); Cover (…)", or "calm, still, dark"
        if named == first or (separator == "," and _changes_case(tokens[first], capitals, certain)):
            break
        if first > 0:
            capitals = is_capitalised(tokens[first])
        end = _gloss_end(tokens, named, separator, separator == ";" or (certain and not is_last))
        pieces.append((first, named, end))
        following = tokens[end].norm if end < len(tokens) else "."
        if is_last:
            after_comma = tokens[at - 1].norm == separator and len(pieces) > 2
            return pieces, after_comma or not _goes_on(sentence, end, bool(capitals))
        if following != separator and following not in CONJUNCTIONS:
            return pieces, following in _STOPS or following == ";"
        at = end + (following == separator)
    return pieces, False


def _changes_case(token: Token, capitals: bool | None, certain: bool) -> bool:
    """After names, a word in lower case starts another clause. But a list may open "common, Rare, …"."""
    return capitals not in (None, is_capitalised(token)) and bool(capitals or not certain)


def _separator(tokens: Sequence[Token], start: int) -> str:
    """The first mark outside brackets, except that after a colon, semicolons outrank the commas between them."""
    after_colon = start > 0 and tokens[start - 1].norm == ":"
    marks = []
    depth = 0
    for token in tokens[start : start + (400 if after_colon else 20)]:
        depth += (token.norm == "(") - (token.norm == ")")
        if depth < 0:
            break
        if depth == 0 and token.norm in SEPARATORS:
            marks.append(token.norm)
    if marks.count(";") > 1 and (after_colon or marks[0] == ";"):
        return ";"
    return next((mark for mark in marks if mark != ";"), ",")


def _skip_fillers(tokens: Sequence[Token], at: int) -> tuple[int, bool]:
    """Where a member's name starts, and whether a conjunction makes it the last."""
    first = at
    while (
        first < len(tokens) - 1 and tokens[first].norm in _FILLERS and (first == 0 or not is_capitalised(tokens[first]))
    ):
        first += 1
    return first, tokens[at].norm in CONJUNCTIONS


def _gloss_end(tokens: Sequence[Token], at: int, separator: str, any_words: bool) -> int:
    depth = 0
    for index in range(at, min(at + _LONGEST_GLOSS, len(tokens))):
        token = tokens[index]
        if depth == 0:
            if token.norm == separator or token.norm in _STOPS or token.norm == ";":
                return index
            if token.norm in CONJUNCTIONS and separator != ";":
                return index
            is_value = (
                token.kind is not TokenKind.WORD and token.norm not in SEPARATORS and not _opens_clause(tokens, index)
            )
            if not (any_words or is_value):
                return index
        depth += (token.norm in "([") - (token.norm in ")]")
    return min(at + _LONGEST_GLOSS, len(tokens))


def _opens_clause(tokens: Sequence[Token], index: int) -> bool:
    return tokens[index].norm == ":" and all(token.number is None for token in tokens[index + 1 : index + 2])


def _member(sentence: Sentence, first: int, named: int, end: int, whole: bool) -> Member:
    """With `whole`, the few words before a bracket are all the name: "Steady aim (no penalty)"."""
    tokens = sentence.tokens
    if whole:
        bracket = next((index for index in range(named, end) if tokens[index].norm in "(=,:"), end)
        if bracket - first <= _LONGEST_NAME and not any(
            t.norm in FUNCTION_WORDS or t.number for t in tokens[named:bracket]
        ):
            named = bracket
    gloss = sentence.text(named, end).strip(" ,:=\"'“”‘’") if end > named else ""
    if gloss.startswith("(") and gloss.endswith(")") and gloss.count("(") == 1:
        gloss = gloss[1:-1]
    return member_at(sentence, first, named, gloss)


def _goes_on(sentence: Sentence, at: int, capitals: bool) -> bool:
    """Whether another name follows the one after "and", so that this "and" may have been part of a member."""
    tokens = sentence.tokens
    limit = min(at + 12, len(tokens))
    at = next((i for i in range(at, limit) if tokens[i].norm in SEPARATORS | CONJUNCTIONS | _STOPS), limit)
    if at + 1 >= limit or tokens[at].norm in _STOPS or tokens[at].norm == ";":
        return False
    first, _ = _skip_fillers(tokens, at + 1)
    return name_end(sentence, first) > first and is_capitalised(tokens[first]) == capitals
