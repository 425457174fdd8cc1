"""Formulas and check pools, with what they give and when they apply."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from hollowlint.extract.arithmetic.expressions import GRAMMAR, LONGEST_SENTENCE, expression_of, noun_tags, rounding_of
from hollowlint.extract.reading import Reading
from hollowlint.language.tokens import key_of
from hollowlint.language.words import ARTICLES, PRONOUNS, words
from hollowlint.model.document import BlockKind
from hollowlint.model.facts import Origin, Stance
from hollowlint.model.formulas import Expression, Formula, Input, Operation, Recipe, leaves
from hollowlint.model.sentence import Sentence
from hollowlint.model.tokens import TokenKind
from hollowlint.syntax.grammar import Tags
from hollowlint.syntax.phrase import Phrase
from hollowlint.vocabulary.leads import name_in

_CUES = words(
    "+ × x * ÷ / = plus minus times twice double half divided multiplied equal equals sum add adding adds - less"
)
_SYMBOLS = words("+ × x * ÷ = equals")
_OPERATOR_WORDS = words("plus minus divided multiplied")
_OWNERS = words("your his her its their the of")
_UNFINISHED = words("+ - × x * ÷ / = plus minus times per or of 's % each multiplied divided")
_LATER_STEPS = words("+ × plus minus less")
_CONDITIONS = words("when if while whenever unless")
_CLAUSE_ENDS = words(", ; . : ) — (")
_HAVING = words("have has start starts begin begins")
_CHECKS = words("check test roll pool save")
_SITUATIONS = words("situation condition circumstance when state if case status")
_EXCEPTING = words("instead rather unlike variant optional alternatively may")
_REPEATING = words("usual usually normal always remember reminder note tip")
_BEFORE_VERBS = PRONOUNS | words("to may can must should and")
_VALUES = words("value score maximum")
_VAGUE = words("result total formula example roll number value amount pool answer sum difference effect hit rule note")


class _Title(NamedTuple):
    name: str
    condition: str = ""
    named: bool = True


def formulas(reading: Reading) -> Iterator[Formula | Recipe]:
    last: tuple[int, Formula] | None = None
    for sentence in reading.sentences:
        if _CUES.isdisjoint(sentence.words) or len(sentence.tokens) > LONGEST_SENTENCE:
            continue
        if sentence.stance in (Stance.RULE, Stance.EXAMPLE) and _has_operator(sentence):
            for fact in _in_sentence(reading, sentence):
                if isinstance(fact, Formula):
                    # "The ready roll A + B for Speed. The rest roll C + D."
                    if (
                        last
                        and last[0] == sentence.block_index
                        and last[1].rolled
                        and fact.condition
                        and not fact.named
                    ):
                        fact = replace(fact, name=last[1].name)
                    last = sentence.block_index, fact
                yield fact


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


def _in_sentence(reading: Reading, sentence: Sentence) -> Iterator[Formula | Recipe]:
    tags = noun_tags(sentence)
    found = [phrase for phrase in GRAMMAR.find("expression", sentence, tags) if _is_formula(phrase)]
    if not found and sentence.words.isdisjoint(("=", "equals", "equal", "add")):
        return
    done: list[Phrase] = []
    named = None
    frames = [frame for kind in ("definition", "instruction", "roll") for frame in _frames(kind, sentence, tags)]
    for frame, body in [(frame, frame.one("expression")) for frame in frames] + [(None, body) for body in found]:
        equated = _link(frame) == "EQUALS"
        if any(body.start < other.end and other.start < body.end for other in done):
            continue
        if not _is_formula(body, alone=equated) or not _is_finished(body):
            continue
        rolled = _is_rolled(frame, body)
        title = _stated_title(frame, rolled) if frame else None
        title = title or _title_from_place(reading, frame, body, rolled)
        if not (title and title.named) and named and _condition(body):  # a second case of the same thing
            title = named
        if title:
            named = title._replace(condition="") if _condition(body) else None
            done.append(body)
            yield _formula(reading, title, body, rolled)
        elif not frame and not rolled and sentence.stance is Stance.RULE and len(list(body.all("input"))) > 1:
            formula = _formula(reading, _Title("", named=False), body, rolled)
            yield Recipe(formula.evidence, formula)


def _frames(kind: str, sentence: Sentence, tags: Tags) -> Iterator[Phrase]:
    """Frames may overlap: in "Pace is Grit (Body + Will)" the second starts inside the first."""
    index = 0
    while index < len(sentence.tokens):
        frame = GRAMMAR.match(kind, sentence, index, tags)
        if frame:
            yield frame
        index = max(frame.one("expression").start if frame else 0, index + 1)


def _formula(reading: Reading, title: _Title, body: Phrase, rolled: bool) -> Formula:
    sentence = body.sentence
    body = _without_difficulty(reading, body) if rolled else body
    expression = expression_of(body)
    inputs = tuple(leaf.key for leaf in leaves(expression) if isinstance(leaf, Input))
    condition = title.condition or _condition(body)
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
        _is_base(reading, sentence),
    )


def _is_base(reading: Reading, sentence: Sentence) -> bool:
    block = sentence.block
    if block.kind is BlockKind.CELL:
        header = reading.by_block[reading.document.tables[block.group].rows[0][block.column]]
        return any(not title.words.isdisjoint(("base", "basic", "default")) for title in header)
    return not sentence.words.isdisjoint(("base", "basic"))


def _is_exception(sentence: Sentence, title: _Title, rolled: bool) -> bool:
    """ "**Stoneskin.** Your Guard is 12 + Grit" changes the rule for some. "If X, roll Y instead" is one case of it."""
    if not rolled and sentence.tokens[0].norm in _CONDITIONS:
        return True
    in_entry = sentence.origin is Origin.DEFINITION and sentence.stance is Stance.RULE and title.named
    if in_entry and set(key_of(sentence.lead).split()).isdisjoint(key_of(title.name).split()):
        return sentence.words.isdisjoint(_REPEATING)
    return not sentence.words.isdisjoint(_EXCEPTING) and sentence.words.isdisjoint(_CONDITIONS)


def _without_difficulty(reading: Reading, body: Phrase) -> Phrase:
    """ "A Hard Wits + Lore check" is Wits + Lore."""
    first, sentence = body.first("input"), body.sentence
    if not first or first.start != body.start:
        return body
    noun = first.one("NOUN")
    after_article = noun.start > 0 and sentence.tokens[noun.start - 1].norm in ARTICLES
    graded = noun.end - noun.start > 1 and sentence.key(noun.start + 1, noun.end) in reading.vocabulary
    start = noun.start + (after_article and graded)
    return GRAMMAR.match("expression", sentence, start, noun_tags(sentence)) or body


def _is_formula(body: Phrase, alone: bool = False) -> bool:
    """A slash or a dash between two words is punctuation, and "double doors" is not a product."""
    expression = expression_of(body)
    parts = list(leaves(expression))
    if not any(isinstance(part, Input) for part in parts):
        return False
    if not isinstance(expression, Operation):
        return alone and any(term.marked and body.start <= term.start < body.end for term in body.sentence.terms)
    if any(_is_open_ended(body.sentence, sign.start) for sign in body.all("PLUS")):
        return False
    if alone:
        return True
    signs = [sign.text for sign in body.all("PLUS", "MINUS", "TIMES", "OVER", "SUM_OF", "ADD")]
    if not signs:
        return body.first("OWNER", "POSSESSIVE") is not None or body.first("rounding") is not None
    return not _is_punctuation(expression, signs)


def _is_open_ended(sentence: Sentence, index: int) -> bool:
    """The plus of "10+ feet"."""
    before, sign, after = sentence.tokens[index - 1 : index + 2]
    return before.number is not None and before.end == sign.start and sign.end < after.start


def _is_punctuation(expression: Expression, signs: list[str]) -> bool:
    if not set(signs) <= {"-", "–", "/", "less", "*"}:
        return False
    return not (
        isinstance(expression, Operation) and expression.operator == "÷" and isinstance(expression.right, float)
    )


def _is_finished(body: Phrase) -> bool:
    """Half a formula is worse than none."""
    tokens = body.sentence.tokens
    rest = [token.norm for token in tokens[body.end :]]
    if body.start and tokens[body.start - 1].norm in _UNFINISHED - {"=", "of", "'s", "-"}:
        return False
    if rest and (rest[0] in _UNFINISHED or rest[:2] in (["for", "each"], ["for", "every"])):
        return False
    if rest and tokens[body.end].number is not None:
        return False
    if len(rest) > 1 and rest[0] in ("and", "(") and tokens[body.end + 1].text.istitle() and "+" not in rest[:3]:
        return False
    clause = rest[: rest.index(";")] if ";" in rest else rest
    return not any(first == "," and second in _LATER_STEPS for first, second in pairwise(clause))


def _is_rolled(frame: Phrase | None, body: Phrase) -> bool:
    following = body.sentence.tokens[body.end : body.end + 1]
    return (
        any(token.key in _CHECKS for token in following)
        or body.first("DICE") is not None
        or _link(frame) == "ROLL"
        or (frame is not None and any("roll" in link.key for link in frame.all("ROLLED_AS")))
    )


def _stated_title(frame: Phrase, rolled: bool) -> _Title | None:
    subject, sentence, link = frame.first("subject"), frame.sentence, _link(frame)
    if not subject or (link == "ROLLED_AS" and not rolled):
        return None
    if link == "OF" and subject.tokens[-1].key in _CHECKS:
        return None  # "a Hard Test of Wits + Lore"
    if link == "EQUAL_TO" and _HAVING.isdisjoint(sentence.words):
        return None
    if link == "COLON" and sentence.tokens[subject.end - 1].end <= len(sentence.lead) + 1:
        return None  # the whole lead names it better
    if subject.tokens[-1].key in _VALUES:  # "restores Poise, up to its starting value of Will × 4"
        owners = [term for term in sentence.terms if term.marked and term.end <= subject.start]
        if owners:
            return _Title(sentence.text(owners[-1].start, owners[-1].end))
    term = next((term for term in sentence.terms if term.end == subject.end), None)
    if subject.key in _VAGUE or (not term and link in ("ROLL", "OPEN", "OF", "ROLLED_AS", "COLON")):
        return None
    scope = frame.first("scope")
    if term and term.marked and term.start > subject.start:
        kind = sentence.text(subject.start, term.start)  # "melee" in "melee Guard", but not a verb
        is_verb = kind.endswith("s") or (subject.start > 0 and sentence.tokens[subject.start - 1].norm in _BEFORE_VERBS)
        return _Title(sentence.text(term.start, term.end), "" if is_verb else kind)
    start = min(subject.start, term.start) if term else subject.start
    start -= start > 0 and sentence.tokens[start - 1].kind is TokenKind.ORDINAL  # "first aid"
    return _Title(sentence.text(start, subject.end), scope.text if scope else "")


def _link(frame: Phrase | None) -> str:
    """The kind of word that leads into a frame's expression."""
    names = [child.name for child in frame.children if child.name != "A"] if frame else ["", "expression"]
    return names[names.index("expression") - 1]


def _title_from_place(reading: Reading, frame: Phrase | None, body: Phrase, rolled: bool) -> _Title | None:
    """The row, lead, heading or entry that a formula stands under."""
    sentence = body.sentence
    before = sentence.block.text[: sentence.tokens[(frame if frame and frame.name == "roll" else body).start].start]
    opens = not before.removeprefix(sentence.lead).strip(" .:=—–-(")
    following = [token.key for token in sentence.tokens[body.end : body.end + 1]]
    rolled = rolled and (_link(frame) == "ROLL" or not _CHECKS.isdisjoint(following))
    section = sentence.entry or (name_in(sentence.headings[-1]) if sentence.headings else "")
    if sentence.block.kind is BlockKind.CELL and sentence.lead and not sentence.entry:
        of_terms = any(term.marked and body.start <= term.start < body.end for term in sentence.terms)
        if not (sentence.block.column and (opens or rolled) and (of_terms or body.first("PLUS", "TIMES"))):
            return None
        corner = reading.document.blocks[reading.document.tables[sentence.block.group].rows[0][0]].text
        if _SITUATIONS.intersection(corner.lower().split()) and section:
            return _Title(section, sentence.lead)
        return _split_title(sentence.lead)._replace(named=opens)
    if sentence.lead and not sentence.entry and (opens or rolled):
        return _split_title(sentence.lead)._replace(named=opens)
    return _Title(section, named=False) if section and rolled else None


def _split_title(lead: str) -> _Title:
    """ "Initiative, surprised" and "Initiative (surprised)" hold a condition; "Hit Points (HP)" does not."""
    name, _, condition = name_in(lead).partition(", ")
    aside = lead.partition("(")[2].rstrip(")")
    return _Title(name, condition or (aside if len(aside) > 3 and not aside.isupper() else ""))


def _condition(body: Phrase) -> str:
    """A when- or if-clause on the formula's side of any semicolon, or the word in "a surprised character rolls"."""
    sentence = body.sentence
    norms = [token.norm for token in sentence.tokens]
    start = max((index + 1 for index in range(body.start) if norms[index] == ";"), default=0)
    end = next((index for index in range(body.end, len(norms)) if norms[index] in (";", ".")), len(norms))
    for index in range(start, end):
        if norms[index] in _CONDITIONS and index >= body.end:
            # In "A + B when ready, C + D when not", the first condition stops short of the second formula.
            later = next((place for place in range(index, end) if norms[place] in ("+", "plus")), None)
            commas = [place for place in range(index, later or index) if norms[place] in (",", "or", "and")]
            return sentence.text(index, commas[-1] - (norms[commas[-1] - 1] == ",") if commas else end)
        if norms[index] in _CONDITIONS and index < body.start and "+" not in norms[start:index]:
            commas = [place for place in range(index, body.start) if norms[place] in _CLAUSE_ENDS]
            return sentence.text(index, commas[-1]) if commas else ""
    rolls = not GRAMMAR.words("ROLL").isdisjoint(norms[start : body.start])
    described = (index for index in range(start, body.start) if rolls and norms[index].endswith("ed"))
    for index in described:
        if index > start and norms[index - 1] in ("a", "an", "are", "is") and norms[index + 1] not in ("as", "with"):
            return sentence.text(index, index + 1)
    return ""
