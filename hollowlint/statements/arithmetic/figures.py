"""The numbers and names of one sentence of an example."""

from itertools import pairwise

from hollowlint.language.words import ARTICLES, DETERMINERS, PREPOSITIONS, PRONOUNS, words
from hollowlint.model.examples import Figure, Item, Mention, Part
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import TokenKind
from hollowlint.statements.arithmetic.nouns import MEASURES, is_noun
from hollowlint.statements.arithmetic.parts import GRAMMAR, Parts, norm_at
from hollowlint.syntax.phrase import Phrase
from hollowlint.syntax.readings import Reading

_SIGNS = words("+ - × x * ÷ / plus minus times")
_OBJECTS = (DETERMINERS | PRONOUNS) - {"each"}
_BEFORE_STATS = words("has have with , and")
_BEFORE_THINGS = ARTICLES | PREPOSITIONS | words("her his their 's")
_LIST_JOINTS = words(", and")
_AFTER_LISTED = _LIST_JOINTS | words("for come cost .")
_OUT_OF = {f"{out}of {owner}" for out in ("", "out ") for owner in ("her", "his", "their", "its", "the", "your")}
_SPENDING = words("spend spends spent spending pay pays paid paying buys")
_MOST_WORDS = 4


def items_of(sentence: Sentence) -> tuple[Item, ...]:
    cues = [cue.children[0] for cue in GRAMMAR.find("cue", sentence) if not _is_name(cue)]
    nouns = _nouns(sentence, cues)
    figures = list(GRAMMAR.find("figure", sentence, _tags(sentence, nouns)))
    inside = {index for figure in figures for index in range(figure.start, figure.end)}
    names = [Phrase("NOUN", sentence, start, end) for start, end in nouns.items() if start not in inside]
    cues = [cue for cue in cues if cue.end - 1 not in inside]
    parts = Parts(sentence)
    items: list[Item] = []
    previous = None
    paid_until = None  # the end of the last figure, if it was a payment
    for phrase in sorted([*figures, *names, *cues], key=lambda phrase: phrase.start):
        if phrase.name == "NOUN":
            items.append(_mention(phrase, parts.of_name(phrase)))
        elif phrase.name == "figure":
            follows_name = previous is not None and any(previous.end == cue.start for cue in parts.cues[-1:])
            is_paid = _is_paid(phrase, parts.cues, paid_until)
            figure = _figure(phrase, parts.of_figure(phrase))
            figure = figure._replace(spent=is_paid and figure.part is Part.CHANGE)
            paid_until = phrase.end if figure.spent else None
            if figure.part is Part.TOTAL and follows_name and isinstance(items[-1], Mention) and items[-1].marked:
                figure = figure._replace(label=figure.label or items[-1].key)  # "her Guard comes to 14"
            _add(
                items,
                figure,
                " ".join(token.norm for token in sentence.tokens[previous.end if previous else 0 : phrase.start]),
            )
        else:
            parts.hear(phrase)
            continue
        previous = phrase
    return tuple(items)


def _is_paid(figure: Phrase, cues: list[Phrase], paid_until: int | None) -> bool:
    """Its verb is one of spending, or it goes on with a list of payments and has no verb of its own."""
    if verbs := [cue for cue in cues if cue.name != "FOR"]:
        return verbs[-1].text.lower() in _SPENDING
    if paid_until is None:
        return False
    between = [token.norm for token in figure.sentence.tokens[paid_until : figure.start]]
    return all(after in _LIST_JOINTS | ARTICLES for joint, after in pairwise(between) if joint in _LIST_JOINTS)


def _mention(noun: Phrase, part: Part) -> Mention:
    sentence = noun.sentence
    before = noun.start - 1 - (norm_at(sentence, noun.start - 1) in DETERMINERS)
    after = norm_at(sentence, noun.end)
    marked = any(term.marked and term.start <= noun.start < term.end for term in sentence.terms)
    listed = norm_at(sentence, before) in _LIST_JOINTS and after in _AFTER_LISTED
    return Mention(
        noun.key, noun.text, part, marked, listed, after == "'s", norm_at(sentence, noun.start - 1) in _BEFORE_THINGS
    )


def _figure(phrase: Phrase, part: Part) -> Figure:
    number, first = phrase.one("NUMBER", "SIGNED"), phrase.children[0]
    source, rate, unit = phrase.first("source"), phrase.first("rate"), phrase.first("UNIT", "CURRENCY", "PERCENT")
    label = first if first.name in ("LABEL", "NOUN") else source.children[-1] if source else None
    if part is not Part.PLAIN and norm_at(phrase.sentence, number.end) in _SIGNS:
        label = None  # the 10 of "her Guard is 10 + 3" is not her Guard
    value = number.tokens[0].number or 0
    return Figure(
        -value if phrase.first("MINUS") else value,
        phrase.sentence.text(phrase.start, max(number.end, unit.end if unit else 0)),
        number.span,
        part,
        label.key if label else "",
        unit.key if unit else "",
        signed=number.tokens[0].kind is TokenKind.SIGNED or phrase.first("PLUS", "MINUS") is not None,
        per=(rate.children[-1].key if rate.first("NOUN") else "each") if rate else "",
        sourced=source is not None and source.tokens[0].norm in ("for", "from", "on"),
    )


def _add(items: list[Item], figure: Figure, joint: str) -> None:
    """`joint` is the words since the item before."""
    last = items[-1] if items else None
    if isinstance(last, Figure) and joint in _OUT_OF and Part.REMAINDER in (last.part, figure.part):
        # "4 of her 12 marks left" is read as "from 12 marks, 4 left".
        items[-1:] = figure._replace(part=Part.START), last._replace(part=Part.REMAINDER, unit=figure.unit)
        return
    is_long_list = len(items) > 1 and isinstance(items[-2], Figure)
    if not figure.label and (joint in _LIST_JOINTS or (joint == ", and" and is_long_list)):
        _share_unit(items, figure)
    items.append(figure)


def _share_unit(items: list[Item], last: Figure) -> None:
    """In "3, 4 and 5 Strain" the unit belongs to all three."""
    for place in reversed(range(len(items))):
        item = items[place]
        if isinstance(item, Mention) or item.unit or item.label or item.part is not last.part or item.part is Part.ROLL:
            return
        items[place] = item._replace(unit=last.unit)


def _is_name(cue: Phrase) -> bool:
    """A word that would be a cue may have a capital inside a sentence, or be counted, as in "5 marks each"."""
    if norm_at(cue.sentence, cue.start - 1) in ("", ":"):
        return False
    tokens = cue.sentence.tokens
    following = tokens[cue.end : cue.end + 1]
    has_object = any(after.number is not None or after.norm in _OBJECTS or after.text.istitle() for after in following)
    is_counted = tokens[cue.start - 1].number is not None and cue.text.endswith("s") and not has_object
    return cue.text[0].isupper() or (is_counted and cue.first("CHANGE", "ROLL") is not None)


def _nouns(sentence: Sentence, cues: list[Phrase]) -> dict[int, int]:
    """The start and end of each run of words that are neither cues nor function words. A marked term starts one."""
    taken = {index for cue in cues if cue.name != "ASIDE" for index in range(cue.start, cue.end)}
    inner = {index for term in sentence.terms if term.marked for index in range(term.start + 1, term.end)}
    marked_ends = {term.end for term in sentence.terms if term.marked}
    nouns: dict[int, int] = {}
    start = None
    for index, token in enumerate(sentence.tokens):
        if not (index in inner and start is not None):
            if index in taken or not is_noun(sentence, index):
                start = None
                continue
            fresh = token.text[0].isupper() or (index in marked_ends and token.key not in MEASURES)
            counted = bool(start) and index - 1 == start and sentence.tokens[index - 2].number is not None
            described = counted and sentence.tokens[index - 1].text.islower()  # "two spare Hits"
            if start is None or (fresh and not described) or index - start >= _MOST_WORDS:
                start = index
        nouns[start] = index + 1
    return nouns


def _tags(sentence: Sentence, nouns: dict[int, int]) -> dict[int, list[Reading]]:
    tokens = sentence.tokens
    term_ends = {term.end for term in sentence.terms}
    tags: dict[int, list[Reading]] = {}
    for start, end in nouns.items():
        named = end in term_ends or (start > 0 and tokens[end - 1].text[0].isupper())
        is_label = (named and (end > 1 or _is_stat_line(sentence))) or tokens[end - 1].key in MEASURES
        if start and tokens[start - 1].norm in ("costs", "gives", "leaves", "earns") and end + 1 in nouns:
            is_label = False  # "costs Mara 5 XP"
        elif tokens[end - 1].text.islower() and start:  # "has parley 45", but not "scouts three hexes"
            is_listed = end == start + 1 and tokens[start - 1].norm in _BEFORE_STATS and end + 1 not in nouns
            is_label = is_listed or (is_label and not (tokens[end - 1].text.endswith("s") and end + 1 in nouns))
        if is_label and end < len(tokens) and tokens[end].number is not None:
            tags[start] = [("LABEL", end)]
        else:
            tags[start] = [("UNIT", end), ("NOUN", end)]
    return tags


def _is_stat_line(sentence: Sentence) -> bool:
    """Its first word labels a number, and does not count something: "Might 3, …" but not "Spend 3 Luck"."""
    return len(sentence.tokens) < 3 or not is_noun(sentence, 2) or sentence.terms[0].marked
