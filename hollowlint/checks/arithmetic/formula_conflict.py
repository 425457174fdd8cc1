from collections import Counter
from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.authority import Authority, Standing
from hollowlint.graph.formulas import Formulas
from hollowlint.graph.named_numbers import stems
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.tokens import key_of
from hollowlint.language.words import words
from hollowlint.model.facts import Origin
from hollowlint.model.findings import Kind, Problem, Related, Severity
from hollowlint.model.formulas import Expression, Formula, Input, Operation, apply, leaves

_Term = tuple[float, tuple[str, ...]]  # a multiplier, and the inputs or dice that it multiplies
_PLACEHOLDERS = words("stat skill attribute ability characteristic trait modifier bonus")
_MOST_VARIANTS = 4  # with more, a name such as "DC" belongs to many things


@rule(Kind.VALUE_CONFLICT, Severity.WARNING)
def formula_conflict(graph: RuleGraph) -> Iterator[Problem]:
    """One formula or check pool is given in two ways.

    Players use whichever they find first. The order of terms does not matter, renames and abbreviations are applied,
    and a formula with a condition of its own, or in the entry of a talent or monster, is an exception.

    Wrong:
        Your Guard is 10 + Agility.

        Remember that Guard equals Agility + 8.
    Right:
        Your Guard is 10 + Agility.

        Remember that Guard equals Agility + 10.
    """
    formulas, authority = graph.view(Formulas), graph.view(Authority)
    for variants in formulas.by_name.values():
        shapes = {variant: _shape(formulas, variant) for variant in variants}
        votes = Counter(shapes.values())
        leads = {shapes[each] for each in variants if each.evidence.lead and not each.condition}
        if not 1 < len(votes) <= _MOST_VARIANTS or len(leads) > 2:
            continue
        rank = {each: (authority.standing(each.evidence), votes[shapes[each]]) for each in variants}
        rank = {
            each: (max(standing, Standing.DEFINITION) if count > 1 and standing else standing, count)
            for each, (standing, count) in rank.items()
        }
        ranked = sorted(variants, key=lambda each: rank[each], reverse=True)
        for place, formula in enumerate(ranked):
            rivals = _rivals(formula, ranked[:place])
            if not rivals or any(shapes[rival] == shapes[formula] and rank[rival] > rank[formula] for rival in rivals):
                continue
            for rival in rivals:
                if _is_miscopied(formulas, formula, rival, shapes[formula], shapes[rival]):
                    when = f" ({rival.condition})" if rival.condition else ""
                    message = f"{formula.name} is {formula.text} here, but {rival.text}{when} elsewhere."
                    yield Problem(formula.span, message, (Related(rival.span, rank[rival][0].reason),))
                    break


def _rivals(formula: Formula, stronger: list[Formula]) -> list[Formula]:
    """The statements that cover the same case, the closest first."""
    if formula.excepts or not (formula.named or formula.condition):
        return []
    stronger = [
        other
        for other in stronger
        if other.evidence.sentence != formula.evidence.sentence
        and not other.excepts
        and not _are_siblings(formula, other)
    ]
    if not formula.condition:
        return stronger
    case = stems(key_of(formula.condition))
    overlap = {other: len(case & stems(key_of(other.condition))) for other in stronger}
    cases = {other.condition for other in stronger if overlap[other]}
    if cases:
        return [other for other in stronger if overlap[other] == max(overlap.values())]
    return (
        stronger
        if formula.named and formula.rolled and len(case) > 2 and all(other.condition for other in stronger)
        else []
    )


def _are_siblings(first: Formula, second: Formula) -> bool:
    """Two classes or monsters may each have their own: "Hit Points: 8 + Grit" under one, 6 + Grit under the next."""
    one, other = first.evidence, second.evidence
    if one.origin is not other.origin or one.origin is Origin.DEVIATION:
        return False
    if one.span.path == other.span.path and one.origin is not Origin.PROSE:
        return len(one.headings) == len(other.headings) or one.origin is Origin.TABLE
    return (
        len(one.headings) > 1
        and one.headings[-1:] == other.headings[-1:]
        and one.headings != other.headings
        and bool(one.lead)
    )


def _shape(formulas: Formulas, formula: Formula) -> tuple[frozenset[_Term], str]:
    terms: dict[tuple[str, ...], float] = {}
    for factor, names in _terms(formulas, formula.expression):
        terms[names] = terms.get(names, 0) + factor
    return frozenset((round(factor, 3), names) for names, factor in terms.items() if factor), formula.rounding


def _terms(formulas: Formulas, expression: Expression) -> list[_Term]:
    """An expression multiplied out, so that "(A + B) / 2" and "half B plus half A" are the same."""
    if isinstance(expression, Input):
        return [(1, (formulas.plain(expression.key).removesuffix(" modifier"),))]
    if isinstance(expression, float | int):
        return [(expression, ())]
    if not isinstance(expression, Operation):
        return [(1, (str(expression._replace(modifier=0)),)), (expression.modifier, ())]
    left, right = _terms(formulas, expression.left), _terms(formulas, expression.right)
    if expression.operator in "+−":
        return left + [(apply(expression.operator, 0, factor), names) for factor, names in right]
    pairs = [(first, second) for first in left[:8] for second in right[:8]]
    return [(apply(expression.operator, a, b), tuple(sorted(these + those))) for (a, these), (b, those) in pairs]


def _is_miscopied(
    formulas: Formulas,
    formula: Formula,
    rival: Formula,
    shape: tuple[frozenset[_Term], str],
    other: tuple[frozenset[_Term], str],
) -> bool:
    """One part is different. A formula that only has more parts, or fewer, may just be more complete."""
    own, theirs = shape[0] - other[0], other[0] - shape[0]
    if not own and not theirs:
        return bool(shape[1] and other[1]) and shape[1] != other[1]
    if not own or not theirs or not (formula.named or rival.named or formula.condition):
        return False
    if {names for _, names in own} == {names for _, names in theirs}:
        return True
    if len(own) > 1 or len(theirs) > 1:
        return False
    (factor, names), (other_factor, other_names) = min(own), min(theirs)
    if factor != other_factor or len(names) != 1 or len(other_names) != 1 or formulas.same(names[0], other_names[0]):
        return False
    if names[0][0].isdigit() and other_names[0][0].isdigit():
        return True  # other dice
    # "2d6 + stat" and "2d6 + Wits" agree; so may "armour" and "armour worn".
    spelt = [
        leaf.text
        for each in (formula, rival)
        for leaf in leaves(each.expression)
        if isinstance(leaf, Input) and formulas.plain(leaf.key).removesuffix(" modifier") in (names[0], other_names[0])
    ]
    return (
        stems(names[0]).isdisjoint(stems(other_names[0]))
        and len({text[0].isupper() for text in spelt}) == 1
        and _PLACEHOLDERS.isdisjoint(" ".join(names + other_names).split())
    )
