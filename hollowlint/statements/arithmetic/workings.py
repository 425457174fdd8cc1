"""The sentences of worked examples, whether or not the book sets them apart."""

from collections.abc import Iterator

from hollowlint.language.words import words
from hollowlint.model.document import BlockKind
from hollowlint.model.examples import Twist, Working
from hollowlint.model.facts import Stance
from hollowlint.model.sentence import Sentence
from hollowlint.statements.arithmetic.expressions import LONGEST_SENTENCE
from hollowlint.statements.arithmetic.figures import items_of
from hollowlint.statements.reading import Reading

_TWISTS = {
    Twist.HALVE: words("half halve halves halved halving"),
    Twist.DOUBLE: words("double doubles doubled doubling"),
    Twist.CRITICAL: words("critical crit twice"),
    Twist.SELECT: words("highest lowest higher lower best worst keep keeps keeping discards discarding ignores"),
    Twist.EACH: words("each apiece per both"),
    Twist.SHARE: words("split splits splitting divide divides divided shared evenly"),
    Twist.LIMIT: words(
        """cap caps capped maximum minimum max ceiling full reroll rerolls rerolled rerolling explodes triple tripled
        helps assists discount haggles sells limit tops"""
    ),
    Twist.WRITTEN: words("= × ÷ * x multiplied multiplies"),
    Twist.PERSONAL: words("he she his her him they their them"),
}
_AMONG = words("among between")
_SHARERS = words("them themselves us each apiece")
_ABLE = words("can can't cannot may")
_BOUNDS = words("only most than exceed above beyond past")
_PEOPLE = words("he she his her him")
_RULE_WORDS = words("must may can't cast until unless whenever within when while")
_SUPPOSING = words("with if say suppose from")
_RESULTS = words("has have deals rolls costs cost runs")
_BILLS = words("come comes altogether buys pays total owe")
_CONCLUDING = words("totals making makes leaving leaves gives so means earned therefore would")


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
                yield Working(sentence.evidence(), items_of(sentence), frozenset(_twists(sentence)), index, scene)


def _twists(sentence: Sentence) -> Iterator[Twist]:
    found, tokens = sentence.words, sentence.tokens
    yield from (twist for twist, cues in _TWISTS.items() if not cues.isdisjoint(found))
    if found & _ABLE and found & _BOUNDS:  # "can hold only 6"
        yield Twist.LIMIT
    for at in (at for at, token in enumerate(tokens) if token.norm in _AMONG):
        # "Among the three of them" shares something out, but "among the reeds" is a place.
        if found & _SHARERS or any(token.number is not None for token in tokens[at + 1 : at + 3]):
            yield Twist.SHARE


def _is_worked(sentences: list[Sentence]) -> bool:
    if not sentences or sentences[0].block.kind in (BlockKind.HEADING, BlockKind.CELL):
        return False
    if sentences[0].tokens[-1].norm == ")" and len(sentences) == 1:
        return False  # a subtitle in italics
    return any(_reads_as_example(sentence) for sentence in sentences)


def _reads_as_example(sentence: Sentence) -> bool:
    if "NUMBER" not in sentence.words and "SIGNED" not in sentence.words:
        return sentence.stance is Stance.EXAMPLE
    if sentence.stance is Stance.EXAMPLE or not _PEOPLE.isdisjoint(sentence.words):
        return True
    has_stats = sentence.tokens[0].norm == "with" and "has" in sentence.words  # dice may be one of them
    if ("DICE" in sentence.words and not has_stats) or not _RULE_WORDS.isdisjoint(sentence.words):
        return False
    found = sentence.words
    if not _BILLS.isdisjoint(found) or found >= {"set", "back"} or ("all" in found and "in all" in sentence.key()):
        return True
    concludes = not _CONCLUDING.isdisjoint(found) or not (_SUPPOSING.isdisjoint(found) or _RESULTS.isdisjoint(found))
    numbers = sum(token.number is not None for token in sentence.tokens)
    return (concludes and numbers > 1) or ("rolls" in found and numbers > 2)
