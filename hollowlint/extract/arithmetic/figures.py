"""The numbers and names of one sentence of an example, each with the part that it plays."""

from hollowlint.extract.arithmetic.nouns import MEASURES, is_noun
from hollowlint.language.words import DETERMINERS, PRONOUNS, words
from hollowlint.model.examples import Figure, Mention, Part
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import TokenKind
from hollowlint.syntax.grammar import Grammar
from hollowlint.syntax.phrase import Phrase
from hollowlint.syntax.readings import Reading

GRAMMAR = Grammar("examples")

_FILLERS = DETERMINERS | PRONOUNS | words("just only still now exactly fully full mere grand final up 's , ( out")
_JOINERS = words(", and a an then her his their its the plus")
_SIGNS = words("+ - × x * ÷ / plus minus times")
_BEFORE_STATS = words("has have with , and")
_MOST_WORDS = 4
_LISTED = (Part.ROLL, Part.ADD, Part.SUBTRACT, Part.CHANGE, Part.HARM, Part.WITH)  # these carry on through "and"
_REACH = 4  # tokens from a verb to its number
_CLOSERS = {"IN_ALL": Part.TOTAL, "LEFT": Part.REMAINDER, "BOUND": Part.TARGET, "SPENT": Part.CHANGE}


def items_of(sentence: Sentence) -> tuple[Figure | Mention, ...]:
    cues = [cue.children[0] for cue in GRAMMAR.find("cue", sentence) if not _is_name(cue)]
    nouns = _nouns(sentence, cues)
    figures = list(GRAMMAR.find("figure", sentence, _tags(sentence, nouns)))
    inside = {index for figure in figures for index in range(figure.start, figure.end)}
    loose = [Phrase("NOUN", sentence, start, end) for start, end in nouns.items() if start not in inside]
    reader = _Reader(sentence)
    for phrase in sorted([*figures, *loose, *cues], key=lambda phrase: phrase.start):
        if phrase.name == "figure":
            reader.figure(phrase)
        elif phrase.name == "NOUN":
            reader.noun(phrase)
        elif phrase.end - 1 not in inside and (phrase.start not in inside or phrase.end - phrase.start > 1):
            reader.cue(phrase)
    return tuple(reader.items)


def _is_name(cue: Phrase) -> bool:
    """A word that would be a cue may have a capital inside a sentence, or be counted, as in "5 marks each"."""
    if not cue.start or cue.sentence.tokens[cue.start - 1].norm == ":":
        return False
    before, *after = cue.sentence.tokens[cue.start - 1 : cue.start], *cue.sentence.tokens[cue.end : cue.end + 1]
    has_object = any(
        token.number is not None or token.norm in DETERMINERS - {"each"} or token.norm in PRONOUNS for token in after
    )
    is_counted = before[0].number is not None and cue.first("CHANGE", "ROLL") is not None and not has_object
    return cue.text[0].isupper() or (is_counted and cue.text.endswith("s"))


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
        if tokens[end - 1].text.islower() and start:  # "has parley 45", but not "scouts three hexes"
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


class _Reader:
    """Takes a sentence's cues, numbers and names from left to right."""

    def __init__(self, sentence: Sentence) -> None:
        self.items: list[Figure | Mention] = []
        self._tokens = sentence.tokens
        self._marked = {index for term in sentence.terms if term.marked for index in range(term.start, term.end)}
        self._cues: list[Phrase] = []  # since the last number
        self._seen: set[str] = set()
        self._subject: Phrase | None = None  # the last name
        self._last: tuple[int, Part] = (0, Part.PLAIN)  # where the last item ended, and its part

    def cue(self, cue: Phrase) -> None:
        if cue.text == ":" and not any(isinstance(item, Figure) for item in self.items):
            return
        self._cues.append(cue)
        self._seen.add(cue.name)

    def noun(self, noun: Phrase) -> None:
        cue = self._adjacent_cue(noun.start)
        part = Part[cue.name] if cue and cue.name in Part.__members__ else Part.PLAIN
        if not cue and noun.start and self._tokens[self._last[0]].norm == "and":
            part = self._carried(noun.start)
        if noun.start and self._tokens[noun.start - 1].norm == "no":
            part = Part.ASIDE
        self.items.append(
            Mention(
                noun.key,
                noun.text,
                part,
                noun.start in self._marked,
                self._is_listed(noun),
                self._norm(noun.end) == "'s",
            )
        )
        self._last, self._subject = (noun.end, part), noun if noun.start in self._marked else None

    def _norm(self, index: int) -> str:
        return self._tokens[index].norm if 0 <= index < len(self._tokens) else ""

    def _is_listed(self, noun: Phrase) -> bool:
        before = [
            token.norm for token in self._tokens[max(noun.start - 2, 0) : noun.start] if token.norm not in DETERMINERS
        ]
        after = [token.norm for token in self._tokens[noun.end : noun.end + 1]]
        return before[-1:] in ([","], ["and"]) and after in ([","], ["and"], ["for"], ["come"], ["cost"], ["."])

    def figure(self, figure: Phrase) -> None:
        number = figure.one("NUMBER", "SIGNED")
        token, first = number.tokens[0], figure.children[0]
        source, rate = figure.first("source"), figure.first("rate")
        label = first if first.name in ("LABEL", "NOUN") else source.children[-1] if source else None
        unit = figure.first("UNIT", "CURRENCY", "PERCENT")
        part = Part.ASIDE if self._is_aside(figure, number) else self._part(figure)
        if (
            not label
            and part is Part.TOTAL
            and self._subject
            and self._cues
            and self._subject.end == self._cues[-1].start
        ):
            label = self._subject  # "her Guard comes to 14"
        if first.name == "LABEL" and part in (Part.HARM, Part.CHANGE, Part.ROLL):
            part = Part.PLAIN  # "takes Wits 3" is a choice of stats
        in_sum = any(after.norm in _SIGNS for after in self._tokens[number.end : number.end + 1])
        self.items.append(
            Figure(
                -(token.number or 0) if figure.first("MINUS") else token.number or 0,
                figure.sentence.text(figure.start, max(number.end, unit.end if unit else 0)),
                number.span,
                part,
                label.key if label and not (in_sum and part is not Part.PLAIN) else "",
                unit.key if unit else "",
                token.kind is TokenKind.SIGNED or figure.first("PLUS", "MINUS") is not None,
                (rate.children[-1].key if rate.first("NOUN") else "each") if rate else "",
                sourced=source is not None and source.tokens[0].norm in ("for", "from", "on"),
            )
        )
        if unit and not label and not self._cues and self._carried(figure.start) is part:
            self._share_unit(unit.key, figure.start)
        self._cues.clear()
        self._last = (figure.end, part)

    def _share_unit(self, unit: str, start: int) -> None:
        """In "3, 4 and 5 Strain" the unit belongs to all three."""
        if start == self._last[0] or any(
            token.norm not in (",", "and") for token in self._tokens[self._last[0] : start]
        ):
            return
        for place in range(len(self.items) - 2, -1, -1):
            item = self.items[place]
            if (
                not isinstance(item, Figure)
                or item.unit
                or item.label
                or item.part is not self._last[1]
                or item.part is Part.ROLL
            ):
                break
            self.items[place] = item._replace(unit=unit)

    def _is_aside(self, figure: Phrase, number: Phrase) -> bool:
        tokens, token = self._tokens, number.tokens[0]
        before = tokens[number.start - 1] if number.start else token
        after = tokens[number.end] if number.end < len(tokens) else token
        if token.norm == "one" and (before.norm in DETERMINERS or after.norm in ("of", "another", "who", "that")):
            return True
        if (before.norm == "-" and before.end == token.start) or (after.norm in "-+" and after.start == token.end):
            return figure.end >= len(tokens) - 1 or after.norm != "+" or tokens[number.end + 1].number is None
        return before.norm in GRAMMAR.words("ASIDE") or token.hyphenated or after.key == "sided"

    def _part(self, figure: Phrase) -> Part:
        cue = self._adjacent_cue(figure.start)
        names = {cue.name for cue in self._cues}
        if "SO" in names and cue and cue.key.startswith("need"):
            return Part.OUTCOME
        if closer := figure.first("closer"):
            return _CLOSERS[closer.children[0].name]
        counts_dice = any(unit.tokens[-1].key == "die" for unit in figure.all("UNIT"))
        if cue and (part := self._cued_part(cue.name, figure)):
            concluded = (
                "SO" in names and part in (Part.HOLDING, Part.HARM, Part.CHANGE, Part.ROLL) and cue.key != "roll of"
            )
            return Part.OUTCOME if concluded or (part is Part.ROLL and counts_dice) else part
        has_figure = any(isinstance(item, Figure) for item in self.items)
        if has_figure and self._norm(figure.end) in (".", "") and any(link.key == ":" for link in figure.all("LINK")):
            return Part.YIELD
        if self._norm(figure.end) in GRAMMAR.words("BEAT") and not cue and len(figure.children) == 1:
            return Part.YIELD  # "her 15 beats it"
        if figure.first("LINK"):
            return (
                Part.OUTCOME
                if "SO" in names
                else Part.HOLDING
                if figure.one("LINK").key not in ("of", "(")
                else self._loose(figure)
            )
        return self._loose(figure)

    def _loose(self, figure: Phrase) -> Part:
        """With no cue straight before it: "adds her trusty Grit of 2", "rolls 3 and 4"."""
        cue = self._cues[-1] if self._cues else None
        if cue and cue.name in ("ADD", "SUBTRACT", "TARGET", "BEAT") and figure.start - cue.end <= _REACH:
            return Part.TARGET if cue.name == "BEAT" else Part[cue.name]
        return self._carried(figure.start)

    def _cued_part(self, name: str, figure: Phrase) -> Part | None:
        moved = not self._seen.isdisjoint(("RAISE", "LOWER", "HARM", "CHANGE", "START", "ADD", "SUBTRACT"))
        counted = any(isinstance(item, Figure) and item.part is not Part.ASIDE for item in self.items)
        rolled = any(item.part is Part.ROLL and isinstance(item, Figure) for item in self.items)
        match name:
            case "TO" if "LOWER" in self._seen:
                return Part.REMAINDER
            case "TO" if self._last[1] is Part.ADD and self._last[0] >= figure.start - 3:
                return Part.ADD  # "adds 2 to her 7"
            case "TO":
                return Part.YIELD if moved else Part.ASIDE
            case "BY" if "BEAT" in self._seen:
                return Part.MARGIN
            case "BY":
                return Part.SUBTRACT if "LOWER" in self._seen else Part.ADD if "RAISE" in self._seen else None
            case "FOR":
                unit = figure.first("UNIT", "CURRENCY")
                if counted and (not unit or self._tokens[self._cues[-1].start - 1].norm == ","):
                    return Part.YIELD
                return Part.CHANGE if unit and unit.key != "damage" else Part.HARM
            case "GETS":
                return Part.CHANGE if figure.first("UNIT") else Part.YIELD if rolled else Part.ROLL
            case "SO":
                return Part.OUTCOME
            case "BEAT":
                return Part.TARGET
        return Part[name] if name in Part.__members__ else None

    def _adjacent_cue(self, start: int) -> Phrase | None:
        if not self._cues:
            return None
        cue = self._cues[-1]
        between = range(cue.end, start)
        # A name may come between a verb and its number: "gives Mara 12".
        named = cue.name in ("YIELD", "REMAINDER", "CHANGE", "WITH")
        fits = all(self._tokens[at].norm in _FILLERS or (named and self._tokens[at].text.istitle()) for at in between)
        if cue.name == "WITH" and any(earlier.name == "REMAINDER" for earlier in self._cues[-2:]):
            return self._cues[-2] if fits else None  # "leaves her with 3"
        return cue if fits and len(between) <= _REACH else None

    def _carried(self, start: int) -> Part:
        end, part = self._last
        joined = all(token.norm in _JOINERS for token in self._tokens[end:start])
        return part if joined and part in _LISTED else Part.PLAIN
