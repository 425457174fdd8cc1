"""What a formula gives and when it applies, from its sentence or from where it stands."""

from typing import NamedTuple

from hollowlint.language.words import PRONOUNS, words
from hollowlint.model.document import BlockKind
from hollowlint.model.tokens import TokenKind
from hollowlint.sections.leads import name_in
from hollowlint.statements.arithmetic.expressions import GRAMMAR
from hollowlint.statements.reading import Reading
from hollowlint.syntax.phrase import Phrase

CHECKS = words("check test roll pool save")
CONDITIONS = words("when if while whenever unless")
_CLAUSE_ENDS = words(", ; . : ) — (")
_HAVING = words("have has start starts begin begins")
_SITUATIONS = words("situation condition circumstance when state if case status")
_BEFORE_VERBS = PRONOUNS | words("to may can must should and")
_VALUES = words("value score maximum")
_VAGUE = words("result total formula example roll number value amount pool answer sum effect hit rule note cost")


class Title(NamedTuple):
    name: str
    condition: str = ""
    named: bool = True


def stated_title(frame: Phrase, rolled: bool) -> Title | None:
    subject, sentence, link = frame.first("subject"), frame.sentence, link_of(frame)
    if not subject or (link == "ROLLED_AS" and not rolled):
        return None
    if link == "OF" and subject.tokens[-1].key in CHECKS:
        return None  # "a Hard Test of Wits + Lore"
    if link == "EQUAL_TO" and _HAVING.isdisjoint(sentence.words):
        return None
    if link == "COLON" and sentence.tokens[subject.end - 1].end <= len(sentence.lead) + 1:
        return None  # the whole lead names it better
    if subject.tokens[-1].key in _VALUES:  # "restores Poise, up to its starting value of Will × 4"
        owners = [term for term in sentence.terms if term.marked and term.end <= subject.start]
        if owners:
            return Title(sentence.text(owners[-1].start, owners[-1].end))
    term = next((term for term in sentence.terms if term.end == subject.end), None)
    if subject.key in _VAGUE or (not term and link in ("ROLL", "OPEN", "OF", "ROLLED_AS", "COLON")):
        return None
    scope = frame.first("scope")
    if term and term.start > subject.start:
        kind = sentence.text(subject.start, term.start)  # "melee" in "melee Guard", but not a verb
        is_verb = kind.endswith("s") or (subject.start > 0 and sentence.tokens[subject.start - 1].norm in _BEFORE_VERBS)
        if is_verb or term.marked:
            return Title(sentence.text(term.start, term.end), "" if is_verb else kind)
    start = min(subject.start, term.start) if term else subject.start
    start -= start > 0 and sentence.tokens[start - 1].kind is TokenKind.ORDINAL  # "first aid"
    return Title(sentence.text(start, subject.end), scope.text if scope else "")


def link_of(frame: Phrase | None) -> str:
    """The kind of word that leads into a frame's expression."""
    names = [child.name for child in frame.children if child.name != "A"] if frame else ["", "expression"]
    return names[names.index("expression") - 1]


def title_from_place(reading: Reading, frame: Phrase | None, body: Phrase, rolled: bool) -> Title | None:
    """The row, lead, heading or entry that a formula stands under."""
    sentence = body.sentence
    before = sentence.block.text[: sentence.tokens[(frame if frame and frame.name == "roll" else body).start].start]
    opens = not before.removeprefix(sentence.lead).strip(" .:=—–-(")
    following = [token.key for token in sentence.tokens[body.end : body.end + 1]]
    rolled = rolled and (link_of(frame) == "ROLL" or not CHECKS.isdisjoint(following))
    section = sentence.entry or (name_in(sentence.headings[-1]) if sentence.headings else "")
    if sentence.block.kind is BlockKind.CELL and sentence.lead and not sentence.entry:
        of_terms = any(term.marked and body.start <= term.start < body.end for term in sentence.terms)
        if not (sentence.block.column and (opens or rolled) and (of_terms or body.first("PLUS", "TIMES"))):
            return None
        corner = reading.document.blocks[reading.document.tables[sentence.block.group].rows[0][0]].text
        if _SITUATIONS.intersection(corner.lower().split()) and section:
            return Title(section, sentence.lead)
        return _split_title(sentence.lead)._replace(named=opens)
    if sentence.lead and not sentence.entry and (opens or rolled):
        return _split_title(sentence.lead)._replace(named=opens)
    return Title(section, named=False) if section and rolled else None


def _split_title(lead: str) -> Title:
    """A lead such as "Speed, ambushed" or "Speed (ambushed)" holds a condition; "Hit Points (HP)" does not."""
    name, _, condition = name_in(lead).partition(", ")
    aside = lead.partition("(")[2].rstrip(")")
    return Title(name, condition or (aside if len(aside) > 3 and not aside.isupper() else ""))


def condition_of(body: Phrase) -> str:
    """A when- or if-clause on the formula's side of any semicolon, or the word in "a surprised character rolls"."""
    sentence = body.sentence
    norms = [token.norm for token in sentence.tokens]
    start = max((index + 1 for index in range(body.start) if norms[index] == ";"), default=0)
    end = next((index for index in range(body.end, len(norms)) if norms[index] in (";", ".")), len(norms))
    for index in range(start, end):
        if norms[index] in CONDITIONS and index >= body.end:
            # In "A + B when ready, C + D when not", the first condition stops short of the second formula.
            later = next((place for place in range(index, end) if norms[place] in ("+", "plus")), None)
            commas = [place for place in range(index, later or index) if norms[place] in (",", "or", "and")]
            return sentence.text(index, commas[-1] - (norms[commas[-1] - 1] == ",") if commas else end)
        if norms[index] in CONDITIONS and index < body.start and "+" not in norms[start:index]:
            commas = [place for place in range(index, body.start) if norms[place] in _CLAUSE_ENDS]
            return sentence.text(index, commas[-1]) if commas else ""
    rolls = not GRAMMAR.words("ROLL").isdisjoint(norms[start : body.start])
    described = (index for index in range(start, body.start) if rolls and norms[index].endswith("ed"))
    for index in described:
        if index > start and norms[index - 1] in ("a", "an", "are", "is") and norms[index + 1] not in ("as", "with"):
            return sentence.text(index, index + 1)
    return ""
