from collections.abc import Iterator

from hollowlint.checks.arithmetic.shapes import Shape, agree, is_miscopy, shape_of
from hollowlint.checks.rule import rule
from hollowlint.graph.authority import Authority
from hollowlint.graph.formulas import Formulas
from hollowlint.graph.named_numbers import stems
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.tokens import key_of
from hollowlint.model.facts import Origin
from hollowlint.model.findings import Kind, Problem, Related, Severity
from hollowlint.model.formulas import Formula
from hollowlint.model.statements import Standing

# With more than these, a name such as "DC" belongs to many things.
_MOST_SHAPES = 5
_MOST_DEFINITIONS = 2
_MOST_STATEMENTS = 100


@rule(Kind.VALUE_CONFLICT, Severity.WARNING)
def formula_conflict(graph: RuleGraph) -> Iterator[Problem]:
    """One formula or check pool is given in two ways.

    Players use whichever they find first. The order of terms does not matter, renames and abbreviations are applied,
    and a formula with a condition of its own, or in the entry of a talent or monster, is an exception. Where two
    neighbouring sections each give their own, or one is "yours" and the other "its", the finding is a note.

    Wrong:
        Your Guard is 10 + Agility.

        Remember that Guard equals Agility + 8.
    Right:
        Your Guard is 10 + Agility.

        Remember that Guard equals Agility + 10.
    """
    formulas, authority = graph.view(Formulas), graph.view(Authority)
    for statements in formulas.by_name.values():
        shapes = {each: shape_of(formulas, each) for each in statements[:_MOST_STATEMENTS]}
        defined = {shape.terms for each, shape in shapes.items() if each.evidence.lead and not each.condition}
        if len({shape.terms for shape in shapes.values()}) > _MOST_SHAPES or len(defined) > _MOST_DEFINITIONS:
            continue
        rank = {each: _rank(authority, each, shapes) for each in shapes}
        ranked = sorted(shapes, key=rank.__getitem__, reverse=True)
        for place, formula in enumerate(ranked):
            rivals, shape = _rivals(formula, ranked[:place]), shapes[formula]
            if any(agree(shapes[rival], shape) and rank[rival] > rank[formula] for rival in rivals):
                continue
            if rival := next((rival for rival in rivals if is_miscopy(formulas, shape, shapes[rival])), None):
                when = f" ({rival.condition})" if rival.condition else ""
                message = f"{formula.name} is {formula.text} here, but {rival.text}{when} elsewhere."
                related = (Related(rival.span, authority.standing(rival.evidence).reason),)
                severity = Severity.NOTE if _may_be_parallel(formula, rival) else None
                yield Problem(formula.span, message, related, severity=severity)


def _rank(authority: Authority, formula: Formula, shapes: dict[Formula, Shape]) -> tuple[Standing, int]:
    """Prose that is repeated stands as high as a definition."""
    case = _case(formula)
    alike = [other for other in shapes if not case or not other.condition or case & _case(other)]
    votes = sum(agree(shapes[other], shapes[formula]) for other in alike)
    standing = authority.standing(formula.evidence)
    return Standing.DEFINITION if standing is Standing.PROSE and votes > 1 else standing, votes


def _case(formula: Formula) -> frozenset[str]:
    return stems(key_of(formula.condition))


def _rivals(formula: Formula, stronger: list[Formula]) -> list[Formula]:
    """The statements that cover the same case."""
    if formula.excepts:
        return []
    stronger = [other for other in stronger if not other.excepts and not _are_siblings(formula, other)]
    case = _case(formula) or stems(formula.setting) - stems(key_of(f"{formula.name} roll"))
    overlap = {other: len(case & _case(other)) for other in stronger}
    if closest := max(overlap.values(), default=0):
        return [other for other in stronger if overlap[other] == closest]
    if not formula.condition:
        return stronger if formula.named else []
    # A long condition tells a story and does not make a new case, unless it says "instead" of a pool that has none.
    is_split = all(other.condition for other in stronger)
    is_story = formula.named and formula.rolled and len(_case(formula)) > 2
    return stronger if is_story and (is_split or not formula.instead) else []


def _may_be_parallel(first: Formula, second: Formula) -> bool:
    """Monsters may have their own formula, and so may neighbouring sections that are not named for what it gives."""
    if first.impersonal != second.impersonal:
        return True
    one, other = first.evidence.headings, second.evidence.headings
    if first.span.path != second.span.path or one == other or one[:-1] != other[:-1]:
        return False
    return stems(key_of(first.name)).isdisjoint(stems(key_of(" ".join(one[-1:] + other[-1:]))))


def _are_siblings(first: Formula, second: Formula) -> bool:
    """Two classes or monsters may each have their own: "Hit Points: 8 + Grit" under one, 6 + Grit under the next."""
    one, other = first.evidence, second.evidence
    if one.sentence == other.sentence or (one.span.path == other.span.path and not (first.named or second.named)):
        return True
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
