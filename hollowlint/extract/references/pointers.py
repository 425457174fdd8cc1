"""Pointers in prose: by number, by position and by title."""

from collections.abc import Iterator
from itertools import zip_longest

from hollowlint.extract.references.labels import plain_number
from hollowlint.extract.references.tags import GRAMMAR, style_of, tags_of
from hollowlint.extract.references.topics import shares, topic_of
from hollowlint.language.words import DETERMINERS, NEGATIONS, words
from hollowlint.model.document import BlockKind, Style
from hollowlint.model.facts import Stance
from hollowlint.model.references import Division, Reference, TitleReference
from hollowlint.model.sentence import Sentence
from hollowlint.syntax.grammar import Tags
from hollowlint.syntax.phrase import Phrase

_DIVISIONS = {
    "CHAPTER": Division.CHAPTER,
    "CHAPTERS": Division.CHAPTER,
    "APPENDIX": Division.APPENDIX,
    "APPENDICES": Division.APPENDIX,
    "PART": Division.PART,
    "TABLE": Division.TABLE,
    "TABLES": Division.TABLE,
    "CHART": Division.TABLE,
    "FIGURE": Division.FIGURE,
}
_CUES = words(
    """chapter chapters ch chs chap appendix appendices appendixes app annex section sections subsection sec § table
    tables chart figure fig sidebar heading refer consult cf described explained detailed covered discussed outlined
    below above titled under"""
)
_NUMBERED_CUES = words("part rule paragraph para procedure")
_MOST_TOKENS = 1000
_TOUR = 3  # pointers in one sentence
_BACKWARDS = words("above earlier")
_BEFORE_SEE = words("( [ , ; : — - also and but please then or so")
_AFTER_TITLE = words('. , ; : ) ] — - ! ? ( " for and or on if')
_VAGUE = words(
    """following same next previous appropriate relevant usual other first second right random correct accompanying
    contents"""
)


def pointers_in(sentence: Sentence) -> list[Reference | TitleReference]:
    if not _may_point(sentence):
        return []
    tags = tags_of(sentence)
    found = list(GRAMMAR.find("numbered", sentence, tags))
    if GRAMMAR.cued(sentence, "CHAPTER", "APPENDIX"):
        found += GRAMMAR.find("relative", sentence, tags)
    phrases = sorted(filter(_is_pointer, found), key=lambda phrase: phrase.start)
    phrases = [one for one, after in zip_longest(phrases, phrases[1:]) if not after or one.end <= after.start]
    edges = shares(phrases)
    references: dict[int, list[Reference]] = {}
    for place, phrase in enumerate(phrases):
        tags[phrase.start].insert(0, ("WHERE", phrase.end))
        if not _in_another_book(phrase):
            references[phrase.start] = list(_references(phrase, edges[place], edges[place + 1], len(phrases) < _TOUR))
    quoted = [
        TitleReference(title.evidence, _unquoted(title), Division.SECTION, references[phrase.start][0])
        for phrase in phrases
        if (title := phrase.first("TITLE")) and title.tokens[0].norm == '"' and phrase.start in references
    ]
    return [*(one for several in references.values() for one in several), *quoted, *_titled(sentence, tags, references)]


def _may_point(sentence: Sentence) -> bool:
    cued = not _CUES.isdisjoint(sentence.words) or (
        "NUMBER" in sentence.words and not _NUMBERED_CUES.isdisjoint(sentence.words)
    )
    if not cued and "see" in sentence.words:
        cued = any(token.norm == "see" and _orders(sentence, index) for index, token in enumerate(sentence.tokens))
    printed = sentence.block.kind not in (BlockKind.HEADING, BlockKind.CODE) and len(sentence.tokens) <= _MOST_TOKENS
    return cued and printed and sentence.stance not in (Stance.HISTORY, Stance.OTHER_BOOK)


def _orders(sentence: Sentence, index: int) -> bool:
    """Whether the verb at `index` is an instruction to the reader, unlike "you see Mara"."""
    return index == 0 or sentence.tokens[index - 1].norm in _BEFORE_SEE


def _division(phrase: Phrase) -> Division:
    noun = phrase.first(*_DIVISIONS)
    return _DIVISIONS[noun.name] if noun else Division.SECTION


def _is_pointer(phrase: Phrase) -> bool:
    """Not "each chapter two players…", "on the table 3 times" or an agency called Section 9."""
    label, tokens = phrase.first("LABEL"), phrase.sentence.tokens
    if phrase.name == "relative":
        return True
    if not label:
        return _orders(phrase.sentence, phrase.start) or phrase.tokens[0].norm != "see"
    noun, division = phrase.tokens[0], _division(phrase)
    before = tokens[phrase.start - 1].norm if phrase.start else ""
    if noun.text.islower() and (before in DETERMINERS or before == "per" or label.text == "I"):
        return False
    if division is Division.APPENDIX:
        return True
    number = plain_number(label.text)
    if division is Division.CHAPTER:
        return number[0].isdigit() and number != "0"
    if "." in number or noun.norm == "§":
        return True
    named = noun.text[0].isupper() and label.text[0].isalnum() and not label.text.islower()
    if division in (Division.TABLE, Division.FIGURE):
        return named or before == "see"
    return number.isdigit() and noun.norm in ("section", "part") and (before == "see" or (named and before == "in"))


def _in_another_book(phrase: Phrase) -> bool:
    sentence = phrase.sentence
    label = phrase.first("LABEL")
    for end in {phrase.end, label.end if label else phrase.end}:
        if after := GRAMMAR.match("elsewhere", sentence, end):
            return after.name != "here"
    for start in range(max(phrase.start - 3, 0), phrase.start):
        source = GRAMMAR.match("source", sentence, start)
        if source and source.end == phrase.start and sentence.tokens[max(start - 1, 0)].norm != "this":
            return True
    # A title in italics or an abbreviation just before it: "*Deep Water*, Chapter 9", "DW ch. 9".
    index = phrase.start - 1 - (phrase.start > 1 and sentence.tokens[phrase.start - 1].norm in (",", "'s"))
    if index < 0 or not sentence.tokens[index].text[0].isupper():
        return False
    abbreviated = index == phrase.start - 1 and index > 0 and sentence.tokens[index].norm != "see"
    return abbreviated or style_of(sentence, index, index + 1) is Style.EMPHASIS


def _references(phrase: Phrase, start: int, end: int, plain: bool) -> Iterator[Reference]:
    topic, context = topic_of(phrase, start, end)
    division = _division(phrase)
    if subject := phrase.first("subject"):
        yield Reference(phrase.evidence, phrase.text, division, "", None, subject.text, topic, context)
        return
    if phrase.first("APPENDIX") and phrase.name == "relative":
        yield Reference(phrase.evidence, "appendix", division, "", None, "", topic, context)
        return
    if phrase.name == "relative":
        step = 1 if phrase.first("NEXT") else -1 if phrase.first("PREVIOUS") else 0
        yield Reference(phrase.evidence, phrase.text, division, "", step, "", topic, context)
        return
    sentence = phrase.sentence
    labels = list(phrase.all("LABEL", "DOTTED"))
    title = phrase.first("TITLE")
    stated = _unquoted(title) if title and _ends_title(title) else ""
    for label in labels:
        number = plain_number(label.text, letters=division is Division.APPENDIX)
        numbers = number.split(".") if division is Division.CHAPTER and "." not in label.text else [number]
        first = phrase.start if label is labels[0] and label.name == "LABEL" else label.start
        text = sentence.text(first, label.end)
        alone = len(labels) == len(numbers) == 1
        for one in numbers:
            kind = Division.SECTION if division is Division.CHAPTER and "." in one else division
            shown = (
                text if alone and first < label.start else f"{kind.title()} {label.text if len(numbers) == 1 else one}"
            )
            yield Reference(
                sentence.evidence(first, label.end), shown, kind, one, None, stated, topic, context, plain, alone
            )


def _unquoted(title: Phrase) -> str:
    return title.text.strip('"“”„.,;: ')


def _ends_title(title: Phrase) -> bool:
    """Whether capitalised words stand alone, and do not open a clause."""
    rest = title.sentence.tokens[title.end : title.end + 1]
    marked = title.tokens[0].norm == '"' or style_of(title.sentence, title.start, title.end) is not None
    return marked or not rest or rest[0].norm in _AFTER_TITLE


def _titled(sentence: Sentence, tags: Tags, references: dict[int, list[Reference]]) -> Iterator[TitleReference]:
    has_title = "table" in sentence.words or any(tag == "TITLE" for tagged in tags.values() for tag, _ in tagged)
    for phrase in GRAMMAR.find("titled", sentence, tags) if has_title else ():
        title = phrase.one("TITLE", "words")
        where, direction = phrase.first("WHERE"), phrase.first("DIRECTION")
        if (where and where.start not in references) or not _is_title(phrase, title, tags):
            continue
        within = references[where.start][0] if where else None
        word = (
            direction.tokens[0].norm
            if direction
            else where.tokens[0].norm
            if where and within and within.step == 0
            else ""
        )
        bare = not phrase.first("kind", "TABLE", "place")
        italic = style_of(sentence, title.start, title.end) is Style.EMPHASIS
        topical = (called := phrase.first("CALLED")) is not None and called.text == "on"
        yield TitleReference(
            title.evidence,
            _unquoted(title),
            _division(phrase),
            within if within and within.alone else None,
            -1 if word in _BACKWARDS else 1 if word else 0,
            (bare and italic) or topical or (title.name == "words" and phrase.tokens[0].norm == "see"),
        )


def _is_title(phrase: Phrase, title: Phrase, tags: Tags) -> bool:
    sentence, opener = phrase.sentence, phrase.children[0]
    norms = [token.norm for token in title.tokens]
    style = style_of(sentence, title.start, title.end)
    if style in (Style.LINK, Style.CODE, Style.STRIKE) or not any(map(str.isalpha, title.text)):
        return False
    if GRAMMAR.match("numbered", sentence, title.start + (norms[0] == '"'), tags) or norms[0] in _VAGUE:
        return False
    if not GRAMMAR.words("BOOK").isdisjoint(norms) or _in_another_book(phrase) or _in_another_book(title):
        return False
    if any(token.norm in NEGATIONS for token in sentence.tokens[max(phrase.start - 4, 0) : phrase.start]):
        return False
    if opener.name == "TITLE" or phrase.first("RULES"):  # only quotes set these apart from any other name
        return norms[0] == '"' and phrase.first("place") is not None
    if phrase.first("OF"):
        return title.name == "words" or phrase.one("TABLE").text == "Table"
    if kind := phrase.first("kind", "described"):
        # Not "the table Mara sits at".
        return (
            kind.start >= title.start
            or kind.name == "described"
            or norms[0] == '"'
            or bool(style or phrase.first("CALLED"))
        )
    if opener.name == "UNDER":
        under, quoted = opener.text.lower() == "under", norms[0] == '"'
        placed = phrase.first("WHERE") is not None and (under or (style is not None and opener.text == "to"))
        return placed or (quoted and (under or phrase.first("place") is not None))
    if opener.text.lower() in ("see", "consult") and not _orders(sentence, phrase.start):
        return False
    marked = norms[0] == '"' or style is not None or phrase.first("place") is not None
    return (marked or opener.tokens[0].norm == "see") and (phrase.end > title.end or _ends_title(title))
