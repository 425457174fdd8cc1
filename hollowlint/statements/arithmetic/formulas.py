"""Formulas and check pools."""

from collections.abc import Iterator
from dataclasses import replace

from hollowlint.language.tokens import key_of
from hollowlint.language.words import ARTICLES, words
from hollowlint.model.document import BlockKind
from hollowlint.model.facts import Origin, Stance
from hollowlint.model.formulas import Formula, Input, Recipe, leaves
from hollowlint.model.sentence import Sentence
from hollowlint.statements.arithmetic.expressions import (
    GRAMMAR,
    LONGEST_SENTENCE,
    expression_of,
    is_finished,
    is_formula,
    noun_tags,
    rounding_of,
)
from hollowlint.statements.arithmetic.titles import (
    CHECKS,
    CONDITIONS,
    Title,
    condition_of,
    link_of,
    stated_title,
    title_from_place,
)
from hollowlint.statements.reading import Reading
from hollowlint.syntax.grammar import Tags
from hollowlint.syntax.phrase import Phrase

_SYMBOLS = words("+ × x * ÷ = equals")
_OPERATOR_WORDS = words("plus minus divided multiplied")
_CUES = _SYMBOLS | _OPERATOR_WORDS | words("/ - less times twice double half equal sum add adding adds")
_OWNERS = words("your his her its their the of")
_EXCEPTING = words("instead rather unlike variant optional alternatively may")
_REPEATING = words("usual usually normal always remember reminder note tip")
_BASIC = words("base basic default")
_LONGEST_FRAME = 12  # tokens before a formula


def formulas(reading: Reading) -> Iterator[Formula | Recipe]:
    block, last = -1, None
    for sentence in reading.sentences:
        if _CUES.isdisjoint(sentence.words) or len(sentence.tokens) > LONGEST_SENTENCE:
            continue
        if sentence.stance not in (Stance.RULE, Stance.EXAMPLE) or not _has_operator(sentence):
            continue
        for formula in _in_sentence(reading, sentence):
            # "A + B when ready, C + D when not": a second case takes its name from the first.
            if last and block == sentence.block_index and formula.condition and not formula.named:
                formula = replace(formula, name=last.name, named=last.named and not formula.rolled)
            if formula.name:
                block, last = sentence.block_index, formula if formula.condition or formula.rolled else None
                yield formula
            elif not formula.rolled and sentence.stance is Stance.RULE and len(formula.inputs) > 1:
                yield Recipe(formula.evidence, formula)


def _has_operator(sentence: Sentence) -> bool:
    """A quick test, since most uses of "plus", "half" and "/" have nothing to do with a name."""
    for before, sign, after in zip(sentence.tokens, sentence.tokens[1:], sentence.tokens[2:], strict=False):
        if sign.norm in _SYMBOLS or (sign.norm == "equal" and (after.norm != "to" or before.norm in ("is", "are"))):
            return True
        if sign.norm in _CUES and sign.norm != "equal":
            names_follow = after.norm in _OWNERS or (after.text[0].isupper() and sign.norm != "/")
            number_follows = after.number is not None or after.norm == "by"
            if names_follow or (number_follows and (before.text[0].isupper() or before.norm in (")", "modifier"))):
                return True
            if sign.norm in _OPERATOR_WORDS and not (sign.norm == "plus" and before.norm == "damage"):
                return True
    return sentence.tokens[0].norm in _CUES


def _in_sentence(reading: Reading, sentence: Sentence) -> Iterator[Formula]:
    tags = noun_tags(sentence)
    framed = [(_frame_of(body, tags), body) for body in GRAMMAR.find("expression", sentence, tags) if is_formula(body)]
    if not sentence.words.isdisjoint(("=", "equals", "equal")):  # with these, one name alone is a formula
        equated = [frame for frame in GRAMMAR.find("definition", sentence, tags) if link_of(frame) == "EQUALS"]
        framed += [(frame, frame.one("expression")) for frame in equated]
    if "add" in sentence.words:
        framed += [(frame, frame.one("expression")) for frame in GRAMMAR.find("instruction", sentence, tags)]
    covered = 0
    for frame, found in sorted(framed, key=lambda pair: (pair[1].start, pair[0] is None)):
        body = frame.one("expression") if frame else found
        if body.start >= covered and is_formula(body, alone=link_of(frame) == "EQUALS") and is_finished(body):
            covered = body.end
            rolled = _is_rolled(frame, body)
            title = (frame and stated_title(frame, rolled)) or title_from_place(reading, frame, body, rolled)
            yield _formula(reading, title or Title("", named=False), body, rolled)


def _frame_of(body: Phrase, tags: Tags) -> Phrase | None:
    """The earliest wording that leads into a formula and names it, or failing that, rolls it."""
    starts = range(max(body.start - _LONGEST_FRAME, 0), body.start + 1)
    sentence, rolling = body.sentence, GRAMMAR.words("ROLL")
    tries = [("definition", at) for at in starts if at in tags]
    tries += [("roll", at) for at in starts if sentence.tokens[at].norm in rolling]
    ends = (body.end, body.end - 1) if sentence.tokens[body.start].norm == "(" else (body.end,)
    frames = (GRAMMAR.match(kind, sentence, at, tags) for kind, at in tries)
    leading = [frame for frame in frames if frame and frame.one("expression").end in ends]
    leading = [frame for frame in leading if frame.one("expression").start <= body.start + 1]
    named = (frame for frame in leading if stated_title(frame, _is_rolled(frame, frame.one("expression"))))
    return next(named, leading[-1] if leading else None)


def _formula(reading: Reading, title: Title, body: Phrase, rolled: bool) -> Formula:
    sentence = body.sentence
    body = _without_difficulty(reading, body) if rolled else body
    expression = expression_of(body)
    inputs = tuple(leaf.key for leaf in leaves(expression) if isinstance(leaf, Input))
    condition = title.condition or condition_of(body)
    return Formula(
        sentence.evidence(body.start, body.end),
        title.name,
        body.text,
        inputs,
        condition,
        expression,
        rounding_of(body),
        rolled,
        title.named,
        _is_exception(sentence, title, rolled),
        "instead" in sentence.words,
        sentence.key(0, body.start) if rolled else "",
        _is_base(reading, sentence),
        "its" in sentence.words and "your" not in sentence.words,
    )


def _is_base(reading: Reading, sentence: Sentence) -> bool:
    block = sentence.block
    if block.kind is BlockKind.CELL:
        header = reading.by_block[reading.document.tables[block.group].rows[0][block.column]]
        return any(not title.words.isdisjoint(_BASIC) for title in header)
    return not sentence.words.isdisjoint(_BASIC)


def _is_exception(sentence: Sentence, title: Title, rolled: bool) -> bool:
    """An entry such as "**Stoneskin.** Your Guard is 12 + Grit" changes a rule for some."""
    if not rolled and sentence.tokens[0].norm in CONDITIONS:
        return True
    in_entry = sentence.origin is Origin.DEFINITION and sentence.stance is Stance.RULE and title.named
    if in_entry and set(key_of(sentence.lead).split()).isdisjoint(key_of(title.name).split()):
        return sentence.words.isdisjoint(_REPEATING)
    return not sentence.words.isdisjoint(_EXCEPTING) and sentence.words.isdisjoint(CONDITIONS)


def _without_difficulty(reading: Reading, body: Phrase) -> Phrase:
    """The pool of "a Hard Wits + Lore check" is Wits + Lore."""
    first, sentence = body.first("input"), body.sentence
    if not first or first.start != body.start:
        return body
    noun = first.one("NOUN")
    after_article = noun.start > 0 and sentence.tokens[noun.start - 1].norm in ARTICLES
    graded = noun.end - noun.start > 1 and sentence.key(noun.start + 1, noun.end) in reading.vocabulary
    start = noun.start + (after_article and graded)
    return GRAMMAR.match("expression", sentence, start, noun_tags(sentence)) or body


def _is_rolled(frame: Phrase | None, body: Phrase) -> bool:
    following = body.sentence.tokens[body.end : body.end + 1]
    return (
        any(token.key in CHECKS for token in following)
        or body.first("DICE") is not None
        or link_of(frame) == "ROLL"
        or (frame is not None and any("roll" in link.key for link in frame.all("ROLLED_AS")))
    )
