"""What a statement asserts with one of its verbs."""

from functools import cache, cached_property
from itertools import dropwhile, takewhile

from hollowlint.language.meanings import meaning
from hollowlint.language.tokens import tokenize
from hollowlint.language.words import ADVERBS, AUXILIARIES, DETERMINERS, FUNCTION_WORDS, NEGATIONS, PREPOSITIONS, words
from hollowlint.model.claims import Place, Statement, Thing
from hollowlint.model.source import Span


def meanings(text: str) -> frozenset[str]:
    return frozenset(map(meaning, text.split()))


@cache
def name_of(text: str) -> Thing:
    norms = (token.norm for token in tokenize(text))
    return tuple(meaning(norm) for norm in norms if norm.isalnum() and norm not in FUNCTION_WORDS)


_BREAKS = words("; : — ( ) but so because although though whereas yet")
_SUPPOSING = words("if when whenever unless until whether while before after should")
_DENYING = (NEGATIONS - {"without"}) | meanings("unable forbidden impossible prevent stop refuse fail illegal than nor")
_PERMITTING = meanings("can may let allow able free permit")
_BEFORE_NOUNS = (DETERMINERS | PREPOSITIONS | words("'s one 1")) - words("each both all that these those to")
_ANYONE = words("any anyone anybody every everyone everybody all whoever")
_MODALS = words("can may will must")
_BE = words("be is are been being was were")
_WISHING = meanings("want wish try hope attempt would think believe ask tempted")
_EXCEPTING = meanings(
    "except exception unlike despite normally unusual unusually uniquely override alone only sole optional variant"
)
_HELPING = AUXILIARIES | ADVERBS
_LIMITING = meanings("once per before after until")
_REPEATING = meanings("usual always remember else")


class Assertion:
    def __init__(self, path: str, statement: Statement, place: Place, verb: int) -> None:
        self.span = Span(path, statement.start, statement.end)
        self.place = place
        self.words = statement.words
        self.verb = verb
        self._names = statement.names
        self._start = max((at + 1 for at in range(verb) if self._breaks(at)), default=0)
        self._end = next((at for at in range(verb, len(self.words)) if self._breaks(at)), len(self.words))
        self.before = self.words[self._start : verb]
        self.after = self.words[verb + 1 : self._end]

    def _breaks(self, at: int) -> bool:
        word = self.words[at]
        opening_aside = word == "," and self.words[0] in _SUPPOSING and "," not in self.words[:at]
        return word in _BREAKS or opening_aside

    @property
    def affirms(self) -> bool:
        """The word is used as a verb, and the act is neither denied nor merely supposed."""
        if self.before and self.before[-1] in _BEFORE_NOUNS:
            return False
        if self.is_name(self.verb) and _MODALS.isdisjoint(self.before[-1:]):  # "may Push" is still a verb
            return False
        if not _DENYING.isdisjoint(self.before) or not NEGATIONS.isdisjoint(self.after[:2]):
            return False
        last_comma = max((at for at, word in enumerate(self.before) if word == ","), default=0)
        return _SUPPOSING.isdisjoint(self.before[last_comma:]) and _WISHING.isdisjoint(self.before[-3:])

    @property
    def permits(self) -> bool:
        return not _PERMITTING.isdisjoint(self.before)

    @property
    def instructs(self) -> bool:
        """The reader is the one who acts."""
        return not self.before or self.before[-1] in (",", "and", "then", "you") or self.before[-2:-1] == ("you",)

    @property
    def sentence_denies(self) -> bool:
        unnamed = (word for at, word in enumerate(self.words) if not self.is_name(at))
        return not (_DENYING - {"no"}).isdisjoint(unnamed) or self.words[0] in _SUPPOSING | {"no", "without"}

    @property
    def anyone(self) -> bool:
        """The act is open to all."""
        return not _ANYONE.isdisjoint(self.before if self.permits else self.before[-2:])

    @property
    def doer(self) -> tuple[str, ...]:
        """The words that may name who acts. In "the GM has you roll", the GM does not."""
        return () if "you" in self.before[-2:] else self.words[: self.verb]

    @property
    def subject(self) -> Thing:
        """The noun phrase straight before the verb. Empty if it hangs on another, as in "friends of a witch"."""
        back = list(dropwhile(_HELPING.__contains__, reversed(self.before)))
        noun = tuple(takewhile(_is_content, back))
        governor = next(dropwhile(DETERMINERS.__contains__, back[len(noun) :]), "")
        is_excluded = self.words[self._start - 1] == "but" and self._start == 2  # "everyone but a witch"
        return () if governor in PREPOSITIONS or is_excluded else noun[::-1]

    @property
    def object(self) -> Thing:
        """The noun phrase straight after the verb, or the whole sentence if that is "it"."""
        rest = dropwhile(lambda word: word in DETERMINERS or word in PREPOSITIONS or word == "one", self.after)
        return self.words if self.refers_back else tuple(takewhile(_is_content, rest))

    @property
    def is_special(self) -> bool:
        """It gives a means or an occasion, as an exception does: "with this charm, once per night"."""
        return self.words[0] == "with" or not _LIMITING.isdisjoint(self.after)

    @property
    def refers_back(self) -> bool:
        return self.after[:1] in (("it",), ("them",))

    @property
    def scope(self) -> tuple[str, ...]:
        """The words that say what the act is done to: its clause, or the whole sentence if the object is "it"."""
        return self.words if self.refers_back else self.words[self._start : self._end]

    @property
    def passive(self) -> bool:
        return not _BE.isdisjoint(self.before[-2:])

    @property
    def excepts(self) -> bool:
        """It says that it is an exception, or sets a restriction of its own."""
        return not _EXCEPTING.isdisjoint(self.words)

    @property
    def repeats(self) -> bool:
        """It claims only to repeat the general rule: "as usual"."""
        return not _REPEATING.isdisjoint(self.words)

    @cached_property
    def named_subject(self) -> Thing:
        """The term just before the verb and its auxiliaries."""
        at = self.verb - 1
        while at >= self._start and self.words[at] in FUNCTION_WORDS:
            at -= 1
        return (self.words[at],) if at >= self._start and self.is_name(at) else ()

    def is_name(self, at: int) -> bool:
        return bool(self._names >> at & 1)


def _is_content(word: str) -> bool:
    return word not in FUNCTION_WORDS and word[-1].isalnum()


def holds(stretch: tuple[str, ...], thing: Thing) -> bool:
    """Whether a stretch of words names a thing: all its words, close together, in any order."""
    if not all(word in stretch for word in thing):
        return False
    reach = len(thing) + 2
    heads = (at for at, word in enumerate(stretch) if word == thing[-1])
    return len(thing) < 2 or any(set(stretch[max(at - reach, 0) : at + reach]).issuperset(thing) for at in heads)
