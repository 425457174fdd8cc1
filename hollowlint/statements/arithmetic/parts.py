"""The part that a number or a name plays in an example, going by the cues before it."""

from itertools import pairwise

from hollowlint.language.words import DETERMINERS, PRONOUNS, words
from hollowlint.model.examples import Part
from hollowlint.model.sentence import Sentence
from hollowlint.syntax.grammar import Grammar
from hollowlint.syntax.phrase import Phrase

GRAMMAR = Grammar("examples")

_FILLERS = DETERMINERS | PRONOUNS | words("just only still now exactly fully full mere grand final up 's , ( out")
_JOINERS = words(", and a an then her his their its the plus")
# These carry on through "and".
_LISTED = (Part.ROLL, Part.KEPT, Part.ADD, Part.SUBTRACT, Part.CHANGE, Part.HARM, Part.WITH)
_CONCLUDING = (Part.HOLDING, Part.HARM, Part.CHANGE, Part.ROLL)  # after "so", these give an outcome
_MOVING = ("RAISE", "LOWER", "HARM", "CHANGE", "START", "ADD", "SUBTRACT")  # after these, "to" gives a result
_CLOSERS = {"IN_ALL": Part.TOTAL, "LEFT": Part.REMAINDER, "BOUND": Part.TARGET, "SPENT": Part.CHANGE}
_BUYING = words("buy buys bought buying hires orders gets takes picks")
_AFTER_ONE = words("of another who that roll check test")
_REACH = 4  # tokens from a verb to its number


def norm_at(sentence: Sentence, index: int) -> str:
    return sentence.tokens[index].norm if 0 <= index < len(sentence.tokens) else ""


class Parts:
    """Is told a sentence's cues, and asked about its names and numbers, from left to right."""

    def __init__(self, sentence: Sentence) -> None:
        self._sentence = sentence
        self.cues: list[Phrase] = []  # since the last number
        self._seen: set[str] = set()
        # "A hat for 3 and a cane for 5" are prices, where a lone "for 8" is a result.
        prices = [left for left, right in pairwise(sentence.tokens) if left.norm == "for" and right.number is not None]
        self._is_shopping = len(prices) > 1 and not _BUYING.isdisjoint(sentence.words)
        self._given: set[Part] = set()  # the parts of the numbers so far
        self._last: tuple[int, Part] = (0, Part.PLAIN)  # where the last name or number ended, and its part

    def hear(self, cue: Phrase) -> None:
        if cue.text != ":" or self._given:
            self.cues.append(cue)
            self._seen.add(cue.name)

    def of_name(self, noun: Phrase) -> Part:
        cue = self._cue_before(noun.start)
        if norm_at(self._sentence, noun.start - 1) == "no":
            part = Part.ASIDE
        elif cue:
            part = Part.__members__.get(cue.name, Part.PLAIN)
        else:
            part = self._carried(noun.start) if norm_at(self._sentence, self._last[0]) == "and" else Part.PLAIN
        self._last = (noun.end, part)
        return part

    def of_figure(self, figure: Phrase) -> Part:
        part = Part.ASIDE if _is_aside(figure.one("NUMBER", "SIGNED")) else self._part(figure)
        if figure.children[0].name == "LABEL" and part in (Part.HARM, Part.CHANGE, Part.ROLL):
            part = Part.PLAIN  # "takes Wits 3" is a choice of stats
        if part is Part.START and figure.first("SIGNED") and norm_at(self._sentence, figure.start - 1) == "at":
            part = Part.PLAIN  # "the climb is at +20"
        self.cues = []
        self._given.add(part)
        self._last = (figure.end, part)
        return part

    def _part(self, figure: Phrase) -> Part:
        cue, link = self._cue_before(figure.start), figure.first("LINK")
        concludes = any(each.name == "SO" for each in self.cues)
        following = norm_at(self._sentence, figure.end)
        if concludes and cue and cue.key.startswith("need"):
            return Part.OUTCOME
        if closer := figure.first("closer"):
            return _CLOSERS[closer.children[0].name]
        if cue and (part := self._cued(cue, figure)):
            is_pool = part is Part.ROLL and any(unit.tokens[-1].key == "die" for unit in figure.all("UNIT"))
            return Part.OUTCOME if is_pool or (concludes and part in _CONCLUDING and cue.key != "roll of") else part
        if link and link.key == ":" and self._given and following in (".", ""):
            return Part.YIELD
        if following in GRAMMAR.words("BEAT") and not cue and len(figure.children) == 1:
            return Part.YIELD  # "her 15 beats it"
        if link and (concludes or link.key not in ("of", "(")):
            return Part.OUTCOME if concludes else Part.HOLDING
        for distant in self.cues[-1:]:  # "adds her trusty Grit of 2"
            if distant.name in ("ADD", "SUBTRACT", "TARGET", "BEAT") and figure.start - distant.end <= _REACH:
                return Part.__members__.get(distant.name, Part.TARGET)
        return self._carried(figure.start)

    def _cued(self, cue: Phrase, figure: Phrase) -> Part | None:
        """Small words take their meaning from the verb before them."""
        unit = figure.first("UNIT", "CURRENCY")
        match cue.name:
            case "TO" if "LOWER" in self._seen:
                return Part.REMAINDER
            case "TO" if self._last[1] is Part.ADD and self._last[0] >= figure.start - 3:
                return Part.ADD  # "adds 2 to her 7"
            case "TO":
                return Part.ASIDE if self._seen.isdisjoint(_MOVING) else Part.YIELD
            case "BY":
                verbs = {"BEAT": Part.MARGIN, "LOWER": Part.SUBTRACT, "RAISE": Part.ADD}
                return next((part for verb, part in verbs.items() if verb in self._seen), None)
            case "FOR" if self._is_shopping and norm_at(self._sentence, cue.start - 1) != ",":
                return Part.CHANGE
            case "FOR" if self._given - {Part.ASIDE} and (not unit or norm_at(self._sentence, cue.start - 1) == ","):
                return Part.YIELD
            case "FOR":
                return Part.CHANGE if unit and unit.key != "damage" else Part.HARM
            case "GETS":
                return Part.CHANGE if unit else Part.YIELD if Part.ROLL in self._given else Part.ROLL
            case "RAISE" if cue.key.startswith("bring") and figure.first("MORE"):
                return Part.ADD  # "brings 3 more"
        return {"SO": Part.OUTCOME, "BEAT": Part.TARGET}.get(cue.name) or Part.__members__.get(cue.name)

    def _cue_before(self, start: int) -> Phrase | None:
        if not self.cues:
            return None
        cue = self.cues[-1]
        between = self._sentence.tokens[cue.end : start]
        takes_a_name = cue.name in ("YIELD", "REMAINDER", "CHANGE", "WITH")  # "gives Mara 12"
        if len(between) > _REACH:
            return None
        if not all(token.norm in _FILLERS or (takes_a_name and token.text.istitle()) for token in between):
            return None
        leaves_with = [each.name for each in self.cues[-2:]] == ["REMAINDER", "WITH"]
        return self.cues[-2] if leaves_with else cue

    def _carried(self, start: int) -> Part:
        end, part = self._last
        joined = all(token.norm in _JOINERS for token in self._sentence.tokens[end:start])
        return part if joined and part in _LISTED else Part.PLAIN


def _is_aside(number: Phrase) -> bool:
    """A pronoun, an end of a range, a threshold such as "10+", or the number of a page or a round."""
    tokens, token = number.sentence.tokens, number.tokens[0]
    before, after = tokens[max(number.start - 1, 0)], tokens[min(number.end, len(tokens) - 1)]
    if token.norm == "one" and (before.norm in DETERMINERS or after.norm in _AFTER_ONE):
        return True
    if (before.norm == "-" and before.end == token.start) or (after.norm == "-" and after.start == token.end):
        return True
    if after.norm == "+" and after.start == token.end:
        return not any(each.number is not None for each in tokens[number.end + 1 : number.end + 2])
    return before.norm in GRAMMAR.words("ASIDE") or token.hyphenated or after.key == "sided"
