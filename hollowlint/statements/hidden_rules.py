"""Finds the rules in text that looks like an example, fiction or history: after an example, in italics, in a box.

A sheet that prints a line of colour is only longer, but one that drops an exception is wrong. So in doubt it is a rule.
"""

import re
from collections.abc import Sequence
from functools import cached_property

from hollowlint.clauses.reach import has_past_verb
from hollowlint.language.play import MEASURES, PLAY_STEMS
from hollowlint.language.rule_cues import CONDITIONS, MODALS, bends_a_rule, sets_cap
from hollowlint.language.words import FUNCTION_WORDS, stem, words
from hollowlint.model.document import Block, BlockKind, Style
from hollowlint.model.facts import Stance
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import TokenKind
from hollowlint.sections.purposes import is_example_label
from hollowlint.statements.reading import Reading

_ILLUSTRATING = (Stance.EXAMPLE, Stance.FICTION)
_ERRATA = re.compile(r"\berrat(?:a|um)\b", re.IGNORECASE)
_VERSION = re.compile(r"\b(?:v\d|\de\b)", re.IGNORECASE)
_SPEECH = re.compile(r"(?:[A-Z][\w ]{0,20}: )?[\"“]")
_NOTE_MARKS = ("*", "†", "‡")
_SPEAKER = words("i i'm i've i'll my me said says")
_SUPPOSING = words("example instance suppose imagine say")
_CAST = words("he she his her him")
_BYGONE = words(
    """draft drafts edition editions printing printings playtest playtests version versions old original originally
    earlier previous previously formerly once used longer anymore gone retired removed dropped cut published
    errata erratum changelog changes changed history conversion converting differences returning new"""
)
_ANYONE = words("you your character characters player players pc pcs creature target attacker defender caster anyone")


class HiddenRules:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._blocks = reading.document.blocks
        self._example_boxes = {
            block.quote for block in self._blocks if block.quote >= 0 and is_example_label(block.text)
        }
        self._errata = {
            sentence.block.quote
            for sentence in reading.sentences
            if sentence.block.quote >= 0 and _ERRATA.search(sentence.block.aside)
            if not any(map(_ERRATA.search, sentence.headings))
            if _may_bend(sentence) and not _looks_back(reading.by_block[sentence.block_index])
        }

    def amends(self, block: Block) -> bool:
        """Whether it is in a box of errata beside a rule. Only the whole box shows which wording is the new one."""
        return block.quote in self._errata

    def runs(self, index: int) -> list[Sequence[Sentence]]:
        """Those of a block's sentences that may hold a rule in spite of their stance. A run is never to be parted."""
        block, sentences = self._blocks[index], self._reading.by_block[index]
        if self.amends(block):
            return [[sentence] for sentence in sentences]
        if block.quote in self._example_boxes or any(map(is_example_label, (block.aside, *sentences[0].headings))):
            return []
        if block.text.startswith(_NOTE_MARKS) and _is_set_off(block) and not _looks_back(sentences):
            return [[sentence] for sentence in sentences if sentence.stance is not Stance.RULE]
        if self._introduces_rules(index):
            return [[sentence for sentence in sentences if sentence.stance is not Stance.RULE]]
        if self._is_misdated(block, sentences):
            return [[sentence] for sentence in sentences if sentence.stance is Stance.HISTORY]
        unsure = [sentence for sentence in sentences if sentence.stance in _ILLUSTRATING]
        if not unsure:
            return []
        if len(unsure) == len(sentences) and not (_is_set_off(block) or _announces_example(unsure[0])):
            return []  # it stands under a label such as "For example:"
        plain = self._before_example(unsure) if _is_set_off(block) and sentences[0].stance is not Stance.RULE else []
        example = unsure[len(plain) :]
        if plain and not self._states_a_rule(index, plain):
            return []
        return [*([sentence] for sentence in plain), *([example] if self._goes_on_to_a_rule(example) else [])]

    def _states_a_rule(self, index: int, sentences: Sequence[Sentence]) -> bool:
        """Straight after a story, a bare figure is more of that story."""
        before = self._reading.by_block[index - 1] if index else []
        if before and before[0].stance in _ILLUSTRATING and self._tells_a_story(before):
            sounds_so = any(_is_of_play(sentence) or _may_bend(sentence) for sentence in sentences)
        else:
            sounds_so = any(map(_may_be_rule, sentences))
        return sounds_so and not self._tells_a_story(sentences)

    @staticmethod
    def _before_example(sentences: Sequence[Sentence]) -> Sequence[Sentence]:
        ends = (index for index, sentence in enumerate(sentences) if _announces_example(sentence))
        return sentences[: next(ends, len(sentences))]

    def _goes_on_to_a_rule(self, example: Sequence[Sentence]) -> bool:
        """Nothing marks where an example ends, so it is printed along with what follows, which then cannot mislead."""
        if not example:
            return False
        is_labelled = any(token.norm == ":" for token in example[0].tokens[:4])
        tail = [sentence for sentence in example[1:] if not self._tells_a_story([sentence])]
        return any(map(_may_bend if is_labelled else _may_be_rule, tail)) or any(
            sets_cap(_norms(sentence)) for sentence in example
        )

    def _introduces_rules(self, index: int) -> bool:
        """Without "For example:" or "In the first edition:", the list beneath would pass for the rule itself."""
        last, following = self._reading.by_block[index][-1], self._reading.by_block[index + 1 : index + 2]
        if last.stance is Stance.RULE or last.tokens[-1].norm != ":" or not any(following):
            return False
        first = following[0][0]
        return first.block.kind in (BlockKind.ITEM, BlockKind.CELL) and first.stance is Stance.RULE

    def _is_misdated(self, block: Block, sentences: Sequence[Sentence]) -> bool:
        """Whether a limit was taken for history, though neither it nor its heading or box speaks of the past."""
        dated = [sentence for sentence in sentences if sentence.stance is Stance.HISTORY]
        if block.aside or not any(map(_may_bend, dated)) or _looks_back(dated):
            return False
        heading = self._reading.by_block[block.section] if block.section >= 0 else []
        return all(sentence.stance is Stance.RULE for sentence in heading)

    def _tells_a_story(self, sentences: Sequence[Sentence]) -> bool:
        said = frozenset().union(*(sentence.words for sentence in sentences))
        is_speech = _SPEECH.match(sentences[0].text())
        if is_speech or said & _SPEAKER or said & self._heroes:
            return True
        return said.isdisjoint(_ANYONE) and (bool(said & _CAST) or any(map(has_past_verb, sentences)))

    @cached_property
    def _heroes(self) -> frozenset[str]:
        """The names that open a sentence of an example, and are then called "he" or "she" or do nothing of play."""
        return frozenset(
            sentence.tokens[0].norm
            for sentences in self._reading.by_block
            for sentence, following in zip(sentences, [*sentences[1:], *sentences[-1:]], strict=True)
            if sentence.stance in _ILLUSTRATING and self._opens_with_a_name(sentence)
            if (sentence.words | following.words) & _CAST or not (_is_of_play(sentence) or _may_bend(sentence))
        )

    def _opens_with_a_name(self, sentence: Sentence) -> bool:
        """As in "Bo falls": a word that is no term, and that the file never writes in lower case or in a heading."""
        if len(sentence.tokens) < 2 or any(term.start == 0 and term.marked for term in sentence.terms):
            return False
        name, verb = sentence.tokens[:2]
        is_name = name.text.istitle() and name.norm not in FUNCTION_WORDS and stem(name.key) not in self._common_words
        return is_name and verb.text.islower() and verb.norm.endswith("s")

    @cached_property
    def _common_words(self) -> frozenset[str]:
        return MEASURES | {
            stem(token.key)
            for sentence in self._reading.sentences
            for token in sentence.tokens
            if token.text.islower() or sentence.block.kind is BlockKind.HEADING
        }


def _is_set_off(block: Block) -> bool:
    in_italics = sum(mark.end - mark.start for mark in block.marks if mark.style is Style.EMPHASIS)
    return block.quote >= 0 or 2 * in_italics > len(block.text)


def _announces_example(sentence: Sentence) -> bool:
    return is_example_label(sentence.text()) or not _SUPPOSING.isdisjoint(_norms(sentence)[:3])


def _norms(sentence: Sentence) -> list[str]:
    return [token.norm for token in sentence.tokens]


def _may_bend(sentence: Sentence) -> bool:
    return bends_a_rule(_norms(sentence))


def _looks_back(sentences: Sequence[Sentence]) -> bool:
    return any(each.words & _BYGONE or _VERSION.search(each.text()) or has_past_verb(each) for each in sentences)


def _is_of_play(sentence: Sentence) -> bool:
    return any(stem(token.key) in PLAY_STEMS or token.key in MEASURES for token in sentence.tokens)


def _may_be_rule(sentence: Sentence) -> bool:
    has_figure = any(token.kind not in (TokenKind.WORD, TokenKind.SYMBOL) for token in sentence.tokens)
    return (
        has_figure or _is_of_play(sentence) or _may_bend(sentence) or not sentence.words.isdisjoint(CONDITIONS | MODALS)
    )
