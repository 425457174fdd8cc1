"""The sentences of worked examples, whether or not the book sets them apart."""

from collections.abc import Iterator

from hollowlint.extract.arithmetic.expressions import LONGEST_SENTENCE
from hollowlint.extract.arithmetic.figures import items_of
from hollowlint.extract.reading import Reading
from hollowlint.language.words import words
from hollowlint.model.document import BlockKind
from hollowlint.model.examples import Twist, Working
from hollowlint.model.facts import Stance
from hollowlint.model.sentence import Sentence

_TWISTS = {
    Twist.HALVE: words("half halve halves halved halving"),
    Twist.DOUBLE: words("double doubles doubled doubling"),
    Twist.CRITICAL: words("critical crit twice"),
    Twist.SELECT: words("highest lowest higher lower best worst keep keeps keeping discards discarding ignores"),
    Twist.SHARE: words("split splits splitting divide divides divided shared evenly among between"),
    Twist.LIMIT: words(
        "cap caps capped maximum minimum max ceiling reroll rerolls rerolled rerolling explodes triple tripled"
    ),
    Twist.WRITTEN: words("= × ÷ * x multiplied multiplies"),
    Twist.PERSONAL: words("he she his her him they their them"),
}
_PEOPLE = words("he she his her him")
_RULE_WORDS = words("must may until unless whenever within")
_SUPPOSING = words("with if say suppose from")
_RESULTS = words("has have deals rolls costs cost")
_SUMS = words("come comes back altogether buys pays total owe all")
_TOTALS = words("total totals altogether making leaving come comes gives so means back buys owe earned therefore would")


def workings(reading: Reading) -> Iterator[Working]:
    scene = -1
    for index, sentences in enumerate(reading.by_block):
        if not _is_worked(sentences):
            scene = -1
            continue
        if scene < 0 or "example" in sentences[0].words:
            scene = index
        for sentence in sentences:
            if len(sentence.tokens) <= LONGEST_SENTENCE and sentence.stance is not Stance.HISTORY:
                twists = frozenset(twist for twist, cues in _TWISTS.items() if not cues.isdisjoint(sentence.words))
                yield Working(sentence.evidence(), items_of(sentence), twists, index, scene)


def _is_worked(sentences: list[Sentence]) -> bool:
    if not sentences or sentences[0].block.kind in (BlockKind.HEADING, BlockKind.CELL):
        return False
    if len(sentences) == 1 and sentences[0].tokens[-1].norm == ")":
        return False  # a subtitle in italics
    return any(_reads_as_example(sentence) for sentence in sentences)


def _reads_as_example(sentence: Sentence) -> bool:
    if "NUMBER" not in sentence.words and "SIGNED" not in sentence.words:
        return sentence.stance is Stance.EXAMPLE
    if sentence.stance is Stance.EXAMPLE or not _PEOPLE.isdisjoint(sentence.words):
        return True
    if "DICE" in sentence.words or not _RULE_WORDS.isdisjoint(sentence.words):
        return False
    if _TOTALS.isdisjoint(sentence.words) and (
        _SUPPOSING.isdisjoint(sentence.words) or _RESULTS.isdisjoint(sentence.words)
    ):
        return False
    return sum(token.number is not None for token in sentence.tokens) > 1 or not _SUMS.isdisjoint(sentence.words)
