"""How likely it is that a place which holds a changed value's old figure is speaking of the same thing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from hollowlint.clauses.parser import parse
from hollowlint.drafts.concordance import Concordance, root, roots_of
from hollowlint.drafts.distinctions import Distinctions
from hollowlint.drafts.draft import Draft
from hollowlint.drafts.figures import OPERATORS, Figure, figures_in
from hollowlint.drafts.setting import Setting
from hollowlint.drafts.value_edits import ValueEdit, series_keys
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.words import words
from hollowlint.model.clauses import Verb
from hollowlint.model.document import BlockKind
from hollowlint.model.facts import Stance
from hollowlint.model.sections import Purpose
from hollowlint.model.source import Span
from hollowlint.model.statements import Slot, Statement
from hollowlint.model.tokens import TokenKind

_MOST_BLOCKS = 150
_MOST_ANCHORS = 16
_FEW_BLOCKS = 10  # a figure in no more than these is looked at wherever it stands
_REPEATING = words("still usual normal standard default all remember base baseline natural initial")
_NEXT_TO = 3  # blocks
_SAMPLE = 60
_SMALL_NUMBER = 0.55  # the most that 10 or less can tell, however short the book


class Signs(NamedTuple):
    """The evidence for and against. Each is from 0 to 1, but for the sum of the shared words."""

    same_slot: float  # the rule graph takes both for one rule
    same_owner: float  # it takes both to be said of one thing
    rare_figure: float
    shared_words: float  # the few that are rarest and nearest
    covers_rule: float  # the share of the changed place's most telling words that it has
    covered_by_rule: float  # and the reverse
    same_unit: float
    same_opener: float  # "Armor 2" and "an Armor of 2"
    same_term: float  # of a formula: "Grit + 1"
    same_penalty: float  # both are negative
    same_series: float  # "5 or 6"
    same_heading: float  # it stands under the changed place's heading
    next_to_rule: float
    same_label: float  # it stands under another heading with the same words
    names_owner: float
    cites_owner: float  # the figure follows the name: "Pike (d8)"
    repeats: float  # it says so: "still", "the usual"
    in_example: float
    other_unit: float
    other_opener: float
    other_terms: float  # each has a term beside its figure that the other lacks
    other_sign: float
    other_entry: float  # it does not name the entry around the changed place's own
    other_topic: float  # it stands elsewhere, and has no word of the changed place's label
    varies: float  # elsewhere, the shared words go with other figures
    is_stock: float  # many places word it so, each for a thing of its own: "gains a +2 bonus"
    in_cell: float
    is_ordinal: float  # just one of the two is
    is_word: float


# A logistic fit to model-labelled revisions of real books, as docs/revising.md tells. Odds above 0 make a warning.
WEIGHTS = Signs(
    same_slot=2.0,
    same_owner=1.2,
    rare_figure=3.9,
    shared_words=1.2,
    covers_rule=0.8,
    covered_by_rule=1.2,
    same_unit=1.0,
    same_opener=0.8,
    same_term=1.5,
    same_penalty=2.1,
    same_series=2.6,
    same_heading=1.1,
    next_to_rule=0.7,
    same_label=1.1,
    names_owner=1.3,
    cites_owner=1.7,
    repeats=0.6,
    in_example=0.7,
    other_unit=-0.8,
    other_opener=-1.5,
    other_terms=-2.9,
    other_sign=-1.3,
    other_entry=-1.5,
    other_topic=-0.5,
    varies=-0.8,
    is_stock=-1.1,
    in_cell=-1.2,
    is_ordinal=-1.9,
    is_word=-1.2,
)
_PRIOR = -4.15


class Match(NamedTuple):
    figure: Figure
    odds: float  # their logarithm
    signs: Signs


class Restatements:
    def __init__(self, draft: Draft, graph: RuleGraph, concordance: Concordance) -> None:
        self._graph = graph
        self._words, self._distinctions = concordance, Distinctions(draft, concordance)
        self._figures, self._setting = cache(figures_in), cache(Setting)

    def of(self, edit: ValueEdit) -> list[Match]:
        """The likeliest first."""
        matches = [match for figure in self._candidates(edit) if (match := self.match(edit, figure))]
        return sorted(matches, key=lambda match: -match.odds)

    def match(self, edit: ValueEdit, figure: Figure) -> Match | None:
        was, now, place = map(self._setting, (edit.was, edit.now, figure))
        if figure.line is edit.now.line or figure.is_a_place or self._distinctions.differ(was, now, place):
            return None
        signs = self._signs(was, now, place)
        if figure.key not in (edit.was.key, edit.now.key) and not (signs.cites_owner or signs.same_label):
            return None  # a die with a modifier is another value, unless it is plainly this thing's
        return Match(figure, _PRIOR + sum(sign * weight for sign, weight in zip(signs, WEIGHTS, strict=True)), signs)

    def _candidates(self, edit: ValueEdit) -> Iterator[Figure]:
        """The old figure, in the blocks that share most with the changed place."""
        was = edit.was
        holders = self._words.holding(root(was.key) if was.is_word else was.key)
        if name := self._distinctions.needed_name(self._setting(was), self._setting(edit.now)):
            holders &= self._words.about_all(name)
        promise = Counter(dict.fromkeys(holders if len(holders) < _FEW_BLOCKS else (), 0.0))
        for worth, anchor in self._ranked(self._setting(was).weights)[:_MOST_ANCHORS]:
            promise.update(dict.fromkeys(holders & self._words.about(anchor), worth))
        for line in self._words.lines(sorted(promise, key=lambda number: (-promise[number], number))[:_MOST_BLOCKS]):
            if was.is_word:
                yield from (Figure(line, at) for at, token in enumerate(line.sentence.tokens) if token.key == was.key)
            else:
                yield from (figure for figure in self._figures(line) if was.key in (figure.key, figure.bare_dice))

    def _signs(self, was: Setting, now: Setting, place: Setting) -> Signs:
        old, figure, here, there = was.figure, place.figure, now.line, place.line
        ours, theirs = was.apart_from(here, there), place.apart_from(here, there)
        shared = self._ranked({key: weight * theirs[key] for key, weight in ours.items() if key in theirs})
        anchors = [key for _, key in shared]
        outside = now.owners_outside(there)
        owner = roots_of(outside[0].name) if outside and place.names(outside[0].name, here) else ()
        opener = "" if _follows_a_verb(figure) else root(figure.opener.key) or figure.opener.key
        same_opener = bool(opener) and old.opener.key == figure.opener.key
        cites_owner = opener in owner[-1:] or opener in was.subject
        label = set(roots_of(next(here.labels(), "")))
        is_near = here.heading is there.heading
        is_apart = not there.section.holds(here.section) and not there.section.is_field
        agreeing, differing = self._votes(anchors[:2], now, place)
        return Signs(
            same_slot=not self._slots(now.figure).isdisjoint(self._slots(figure)),
            same_owner=not self._owners(now.figure).isdisjoint(self._owners(figure)),
            rare_figure=self._rarity(old),
            shared_words=min(sum(worth for worth, _ in shared[:6]), 2.5),
            covers_rule=self._coverage(ours, theirs),
            covered_by_rule=self._coverage(theirs, ours),
            same_unit=len(was.unit & place.unit) / (min(len(was.unit), len(place.unit)) or 1),
            same_opener=same_opener,
            same_term=_is_the_same_term(old, figure) if old.is_word else same_opener and old.sign == figure.sign != "",
            same_penalty=old.sign == figure.sign == "-",
            same_series=len(series_keys(old)) > 1 and series_keys(old) == series_keys(figure),
            same_heading=is_near,
            next_to_rule=is_near and abs(here.sentence.block_index - there.sentence.block_index) <= _NEXT_TO,
            same_label=is_apart and bool(label) and label == set(roots_of(there.section.name)),
            names_owner=bool(owner),
            cites_owner=cites_owner,
            repeats=any(figure.beside(step).norm in _REPEATING for step in range(-4, 0)),
            in_example=(there.stance is Stance.EXAMPLE and not there.sets_a_rule)
            or there.section.purpose is Purpose.SUMMARY,
            other_unit=bool(place.unit) and not place.unit & (was.unit | was.weights.keys()),
            other_opener=bool(opener)
            and figure.opener.text[0].isupper()
            and opener not in was.weights
            and not same_opener,
            other_terms=bool(was.terms - place.weights.keys()) and bool(place.terms - was.weights.keys()),
            other_sign=_sign_gap(old.sign, figure.sign),
            other_entry=any(not place.names(each.name, here) for each in outside[1:]),
            other_topic=not is_near and not place.speaks_of(label - was.unit),
            varies=differing / (agreeing + differing + 1),
            is_stock=0 if owner or cites_owner else min(max(agreeing - 2, 0), 6) / 6,
            in_cell=there.block.kind is BlockKind.CELL,
            is_ordinal=(old.token.kind is TokenKind.ORDINAL) != (figure.token.kind is TokenKind.ORDINAL),
            is_word=old.is_word,
        )

    def _statements(self, figure: Figure) -> list[Statement]:
        in_sentence = self._graph.view(_by_sentence).get(figure.line.span, ())
        return [each for each in in_sentence if each.span.overlaps(figure.span)]

    def _owners(self, figure: Figure) -> set[str]:
        """Only things that the book defines, since a bare unit such as "dice" may stand as an owner too."""
        symbols = (self._graph.symbols.get(each.owner) for each in self._statements(figure))
        return {each.id for each in symbols if each and each.homes and each.key != figure.unit}

    def _slots(self, figure: Figure) -> set[Slot]:
        return set(filter(None, map(self._graph.slot_of, self._statements(figure))))

    def _coverage(self, weights: Mapping[str, float], others: Mapping[str, float]) -> float:
        telling = self._ranked(weights)[:4]
        return sum(worth for worth, key in telling if key in others) / (sum(worth for worth, _ in telling) or 1)

    def _ranked(self, weights: Mapping[str, float]) -> list[tuple[float, str]]:
        return sorted(((weight * self._words.rarity(key), key) for key, weight in weights.items()), reverse=True)

    def _rarity(self, figure: Figure) -> float:
        rarity = self._words.rarity(root(figure.key) if figure.is_word else figure.key)
        return min(rarity, _SMALL_NUMBER) if figure.key.isdecimal() and int(figure.key) <= 10 else rarity

    def _votes(self, shared: list[str], now: Setting, place: Setting) -> tuple[int, int]:
        """Of the lines that set these words beside a figure of this sort, how many give either value, and neither."""
        blocks = sorted(self._words.about_all(tuple(shared))) if shared else []
        agreeing = differing = 0
        for line in self._words.lines(blocks[:: max(len(blocks) // _SAMPLE, 1)]):
            keys = {
                figure.key
                for figure in self._figures(line)
                if _sort(figure) == _sort(place.figure) and line is not now.line and not figure.is_a_place
                if all(self._setting(figure).weights.get(key, 0) >= 0.7 * place.weights[key] for key in shared)
            }
            agrees = not keys.isdisjoint((place.figure.key, now.figure.key))
            agreeing, differing = agreeing + agrees, differing + (bool(keys) and not agrees)
        return agreeing, differing


def _by_sentence(graph: RuleGraph) -> dict[Span, list[Statement]]:
    found = defaultdict(list)
    for statement in graph.facts(Statement):
        found[statement.evidence.sentence].append(statement)
    return found


def _sort(figure: Figure) -> tuple[str, str, bool]:
    return figure.unit, figure.sign, bool(figure.token.dice)


def _is_the_same_term(old: Figure, figure: Figure) -> bool:
    """Both words are terms of a formula, beside another term that is the same."""
    ours, theirs = (
        {each.beside(step).key for step in (-2, 2) if each.beside(step // 2).norm in OPERATORS}
        for each in (old, figure)
    )
    return bool(ours & theirs)


def _follows_a_verb(figure: Figure) -> bool:
    phrases = parse(figure.line.sentence).phrases
    return figure.token.kind is TokenKind.SIGNED and any(isinstance(p, Verb) and p.end == figure.at for p in phrases)


def _sign_gap(one: str, other: str) -> float:
    """A bonus is often restated without its plus, and a penalty seldom without its minus."""
    if one == other:
        return 0
    return {"+": 0.25, "×": 0.5}.get(one + other, 1)
