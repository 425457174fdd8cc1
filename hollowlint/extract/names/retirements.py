"""The names and rules that one entry retires."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from hollowlint.extract.clauses import clause_around, is_conditional
from hollowlint.extract.names.fields import Row
from hollowlint.extract.names.labels import Role
from hollowlint.extract.names.subject import Intent, intent, is_described, old_names, title_names
from hollowlint.extract.names.things import (
    CHANGES,
    Thing,
    listed_things,
    marked_lists,
    name_tags,
    things_in,
    without_category,
)
from hollowlint.extract.stance import STANCE
from hollowlint.language.likeness import cues, stems
from hollowlint.language.play import CATEGORIES, MEASURES
from hollowlint.language.tokens import key_of, tokenize
from hollowlint.language.words import ARTICLES, FUNCTION_WORDS, NEGATIONS, PREPOSITIONS, plural, words
from hollowlint.model.deviations import RetiredWording, Retirement
from hollowlint.model.facts import Stance
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import Token, TokenKind
from hollowlint.syntax.phrase import Phrase

Retired = Retirement | RetiredWording

_AUTHORS = words("we i we've i've game edition book version draft hack setting rules")
_PLAYERS = words("you players characters pcs heroes")
_HELPERS = words("had do does have has also now simply")
_PAST = words("was were has have")
_PRONOUNS = words("it they this that these those both all")
# After these, "is removed" describes play and not a change of rules: "Strain is removed by resting".
_IN_PLAY = words("by when whenever at after if to once until during on each down off per before for with")
_PARTS_OF_BOOK = CATEGORIES - {"pool", "track"} | words(
    "game book edition sheet list play text chapter block every all"
)
_NOTHING = words("removed cut gone none deleted retired dropped n / a nothing — - .")
_NUMERALS = (TokenKind.NUMBER, TokenKind.SIGNED, TokenKind.DICE)
_CONTINUING = ARTICLES | words('of to per on by "')
_FEWEST_CUES = 2


class _Clause(NamedTuple):
    sentence: Sentence
    start: int
    end: int


def retirements(row: Row) -> Iterator[Retired]:
    stated: list[Retired] = []
    for sentence in row.sentences(Role.TEXT, Role.NOW, Role.NOTES, Role.TITLE):
        for phrase in CHANGES.find("retiring", sentence, name_tags(sentence)):
            stated += _stated(row, phrase)
    yield from stated
    for sentence in row.sentences(Role.REMOVES):
        yield from _retire(row, _Clause(sentence, 0, len(sentence.tokens)))
    if intent(row) is Intent.REMOVE and (row.having(Role.WAS, Role.TITLE) or not stated):
        yield from _subject(row, implied=not row.having(Role.WAS) and bool(stated))
    elif row.having(Role.WAS) and all(map(_says_nothing, _now(row)[:1])):
        yield from _subject(row)
    for sentence in row.sentences(Role.WAS, Role.REPLACES) if intent(row) is None else ():
        # A rule that differs in its numbers is compared by value, and a bare name is searched for as one.
        is_name = (
            any(marked_lists(sentence))
            or any(thing.marked for thing in listed_things(sentence))
            or CHANGES.cued(sentence, "CALLED")
        )
        if sentence.words.isdisjoint(_NUMERALS) and len(stems(sentence.tokens)) > 2 and not stated and not is_name:
            yield from _wording(row, _Clause(sentence, 0, len(sentence.tokens)))
    yield from (replace(fact, implied=True) for fact in _implied(row, bool(stated)))


def _now(row: Row) -> list[Sentence]:
    return row.sentences(Role.NOW, Role.TEXT)


def _says_nothing(sentence: Sentence) -> bool:
    """ "None; the sides take turns"."""
    return all(token.norm in _NOTHING for token in takewhile(lambda token: token.norm != ";", sentence.tokens))


def _subject(row: Row, implied: bool = False) -> Iterator[Retired]:
    """Beside a description of the old rule, the title may be its name or only its topic."""
    yield from (replace(fact, implied=implied or is_described(row)) for fact in _named(old_names(row)))
    for sentence in row.sentences(Role.WAS)[:1]:
        if not listed_things(sentence):
            yield from _wording(row, _Clause(sentence, 0, len(sentence.tokens)))


def _implied(row: Row, retires_something: bool) -> Iterator[Retirement]:
    """Names that the entry only speaks of in the past. Those that it also uses today are weeded out later."""
    for sentence in row.sentences(Role.REPLACES):
        instead = "".join(thing.name for thing in title_names(row)[:1])
        yield from (replace(fact, instead=instead) for fact in _named(listed_things(sentence)))
    for sentence in row.sentences(Role.TITLE, Role.TEXT, Role.NOW):
        if (
            sentence.tokens[0].norm == "no"
            and len(things := listed_things(sentence, 1)) == 1
            and "other" not in sentence.words
        ):
            yield from _named(things)
    lists_anew = any(len(listed_things(sentence)) > 1 for sentence in row.sentences(Role.NOW))
    history = [sentence for sentence in _now(row) if sentence.stance is Stance.HISTORY]
    for sentence in row.sentences(Role.WAS) + history:
        for members in marked_lists(sentence):
            if len(members) > 2 or ((retires_something or lists_anew) and sentence.stance is Stance.RULE):
                yield from _named(members)


def _stated(row: Row, phrase: Phrase) -> Iterator[Retired]:
    sentence = phrase.sentence
    start, end = clause_around(sentence, phrase.end - 1 if phrase.first("PAUSE") else phrase.start)
    if is_conditional(sentence, phrase.start):
        return
    if phrase.name == "ceased":
        yield from _wording(row, _Clause(sentence, start, end), without=phrase)
    elif phrase.name == "displaced":
        instead = sentence.text(phrase.end, end).rstrip(".") if phrase.end < end else ""
        facts = _retire(row, _Clause(sentence, start, phrase.start), implied=True)
        yield from (replace(fact, instead=instead) for fact in facts)
    elif phrase.name == "passive":
        if _is_change_of_rules(phrase, end):
            yield from _passive(row, phrase)
    elif phrase.name == "active" and all(token.kind is TokenKind.SYMBOL for token in sentence.tokens[phrase.end :][:1]):
        if phrase.end == phrase.start + 1 and phrase.key in CHANGES.words("REMOVED"):
            yield from _passive(row, phrase)  # "Luck removed."
    elif phrase.name == "absent" or _is_authors_act(phrase, start):
        agent = _agent(phrase, start)
        yield from _retire(row, _object(phrase), implied=bool(agent) and agent[-1].norm in _PLAYERS)


def _passive(row: Row, phrase: Phrase) -> Iterator[Retired]:
    sentence, end = phrase.sentence, phrase.start
    start = clause_around(sentence, end)[0]
    if end and sentence.tokens[end - 1].norm == "," and start > 1:
        start = clause_around(sentence, start - 2)[0]  # "Luck, the reroll stat, is gone"
    if all(token.norm in _PRONOUNS or token.key in CATEGORIES for token in sentence.tokens[start:end]):
        if start < 2:
            yield from _subject(row, implied=end > 0)
            return
        start, end = 0, start - 1  # "… (Close/Near/Far); that is retired"
    scope = phrase.first("scope")
    yield from _retire(row, _Clause(sentence, start, end), scope.children[1].text if scope else "")


def _is_authors_act(phrase: Phrase, clause_start: int) -> bool:
    """ "We dropped Luck" is; "penance removes the penalty" is a rule of play."""
    subject = _agent(phrase, clause_start)
    if not subject:
        return phrase.start == 0
    if subject[-1].norm in _AUTHORS:
        return True
    is_refusal = any(token.norm in NEGATIONS for token in phrase.tokens)
    is_title = subject[-1].text[0].isupper() and subject[0].norm not in ("a", "an") and "does" in phrase.sentence.words
    return is_refusal and (subject[-1].norm in _PLAYERS or is_title)


def _agent(phrase: Phrase, clause_start: int) -> list[Token]:
    return [token for token in phrase.sentence.tokens[clause_start : phrase.start] if token.norm not in _HELPERS]


def _is_change_of_rules(phrase: Phrase, end: int) -> bool:
    """ "Luck is removed" is; "Strain is removed by resting" is a rule of play."""
    following = [token.key for token in phrase.sentence.tokens[phrase.end : end]]
    if phrase.tokens[-1].norm in ARTICLES:
        return not CATEGORIES.isdisjoint(following[:2])  # "is no longer a score"
    if not following or phrase.tokens[0].norm in _PAST or phrase.tokens[-1].norm in FUNCTION_WORDS:
        return True
    if following[0] == "from":
        return not _PARTS_OF_BOOK.isdisjoint(following)
    return following[0] not in _IN_PLAY and "half" not in following


def _object(phrase: Phrase) -> _Clause:
    """What follows the verb, up to any "for player characters" or "in this game"."""
    sentence = phrase.sentence
    end = clause_around(sentence, min(phrase.end, len(sentence.tokens) - 1))[1]
    listing = CHANGES.match("listing", sentence, phrase.end, name_tags(sentence))
    if listing and (listing.end >= end or sentence.tokens[listing.end].norm not in _CONTINUING):
        end = listing.end
    return _Clause(sentence, phrase.end, end)


def _retire(row: Row, clause: _Clause, scope: str = "", implied: bool = False) -> Iterator[Retired]:
    """A clause may hold names, a described rule, or both."""
    for part in _conjuncts(clause):
        sentence = part.sentence
        things = listed_things(*part)
        inner = [thing for members in marked_lists(sentence) for thing in members if _holds(part, thing)]
        if len(things) == 1 and not things[0].marked and len(things[0].brackets) > 1:
            things, inner = [], list(things[0].brackets)  # "direct conditions (Prone, Dazed)"
        if not things and not inner:
            things = _quoted_name(part)
        things = [without_category(thing) if _ends_in_category(row, part, thing) else thing for thing in things]
        limit = scope or ("" if things else _scope_in(row, clause, part))
        for fact in _named(things or inner):
            described = "" if things else row.title.lower()
            yield replace(fact, scope=limit or described, partial=bool(limit), implied=implied or fact.implied)
        if not things and not inner:
            yield from _wording(row, part)


def _ends_in_category(row: Row, clause: _Clause, thing: Thing) -> bool:
    """ "The gambler calling is dropped. The callings are …"."""
    head = thing.name.rpartition(" ")[2]
    is_kind = head in CATEGORIES or any(plural(head) in sentence.words for sentence in _now(row))
    return clause.sentence.tokens[clause.start].norm == "the" and is_kind


def _conjuncts(clause: _Clause) -> Iterator[_Clause]:
    sentence, start, end = clause
    tokens = sentence.tokens
    if start < end and tokens[start].norm in PREPOSITIONS:  # "In this edition, …"
        start = next((at + 1 for at in range(start, end) if tokens[at].norm == ","), start)
    while start < end and tokens[start].norm in ("and", "but"):
        start += 1
    joins = [
        at for at in range(start, end) if tokens[at].norm in ("and", "or") and not tokens[at + 1].text[0].isupper()
    ]
    if listed_things(sentence, start, end) and not any(tokens[at].norm == "(" for at in range(start, end)):
        joins = []
    for first, last in zip([start, *(at + 1 for at in joins)], [*joins, end], strict=True):
        if first < last:
            yield _Clause(sentence, first, last)


def _holds(clause: _Clause, thing: Thing) -> bool:
    return clause.sentence.span(clause.start, clause.end).contains(thing.evidence.span)


def _quoted_name(clause: _Clause) -> list[Thing]:
    """ "The old "No Quarter" rule came from another game and is retired"."""
    opening = CHANGES.match("listing", clause.sentence, clause.start, name_tags(clause.sentence))
    is_quoted = opening is not None and any(part.tokens[0].norm == '"' for part in opening.all("MARKED"))
    return things_in(opening)[:1] if opening and is_quoted else []


def _scope_in(row: Row, clause: _Clause, part: _Clause) -> str:
    """A term of the title that the sentence repeats elsewhere limits it: Prone is gone only as a Boon spend."""
    tokens = clause.sentence.tokens
    outside = [*tokens[clause.start + 1 : part.start], *tokens[part.end : clause.end]]
    return next((token.text for token in outside if token.text.istitle() and token.text in row.title.split()), "")


def _named(things: list[Thing]) -> Iterator[Retirement]:
    for thing in things:
        for named in (
            thing,
            *(
                inner
                for inner in thing.brackets
                if inner.marked or key_of(inner.name)[:4] == key_of(thing.name)[:4] or thing.abbreviation
            ),
        ):
            is_loose = (named.name.islower() and " " not in named.name) or key_of(named.name) in CATEGORIES
            if named.marked or key_of(named.name) not in MEASURES | CATEGORIES:
                yield Retirement(named.evidence, named.name, category=thing.category, implied=is_loose)


def _topic(row: Row) -> list[str]:
    """The word of the title that the entry uses most: what "this" stands for."""
    used = Counter(cue for sentence in _now(row) for cue in stems(sentence.tokens))
    return sorted(stems(tokenize(row.title)), key=lambda cue: -used[cue])[:1]


def _wording(row: Row, clause: _Clause, without: Phrase | None = None) -> Iterator[RetiredWording]:
    sentence, start, end = clause
    quotes = [at for at in range(start, end) if sentence.tokens[at].norm == '"']
    if len(quotes) > 1 and quotes[1] - quotes[0] > 2:
        start, end = quotes[0] + 1, quotes[1]
    for history in STANCE.find("history", sentence):
        if start <= history.start < end:  # "earlier drafts treated this as …"
            joins = (at for at in range(history.end, end) if sentence.tokens[at].norm in ("as", "'s"))
            start = next(joins, history.end) + 1
    end = next((at for at in range(start + 2, end) if sentence.tokens[at].norm == "("), end)
    while start < end and sentence.tokens[start].norm in ("later", "then", "as"):
        start += 1
    while start < end and sentence.tokens[end - 1].norm in ".,;:":
        end -= 1
    skipped = range(without.start, without.end) if without else ()
    telltale = [cue for at, cue in cues(sentence.tokens[start:end]) if start + at not in skipped]
    figures = [token.number for token in sentence.tokens[start:end] if token.number is not None]
    if len(set(telltale)) >= _FEWEST_CUES:
        if sentence.stance is Stance.HISTORY and "this" in sentence.words:
            telltale += _topic(row)
        text = sentence.text(start, end).replace(f" {without.text}" if without else "\n", "")
        yield RetiredWording(
            sentence.evidence(start, end),
            text,
            tuple(dict.fromkeys(telltale)),
            figures=tuple(figures) if len(figures) > 2 else (),
        )
