from collections.abc import Iterator

from hollowlint.checks.arithmetic.scenes import moments
from hollowlint.checks.arithmetic.tolerance import shown
from hollowlint.checks.rule import rule
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.examples import Part, Twist, WinningFaces
from hollowlint.model.findings import Kind, Problem, Related, Severity

_FEWEST_DICE = 3


@rule(Kind.ARITHMETIC, Severity.WARNING)
def miscounted_dice(graph: RuleGraph) -> Iterator[Problem]:
    """An example lists the dice of a pool and miscounts those that succeed.

    This often outlives a change to the faces that count. The highest face may count double, and ones may cancel.

    Wrong:
        Each 5 or 6 is a hit.

        Mara rolls 2, 4, 5 and 3, and she has two hits.
    Right:
        Each 5 or 6 is a hit.

        Mara rolls 2, 4, 5 and 3, and she has one hit.
    """
    for moment in graph.view(moments) if graph.facts(WinningFaces) else ():
        told = [*moment.paragraph[:1], moment.now]
        figures = [figure for working in told for figure in working.figures if figure.part is not Part.ASIDE]
        for place, count in enumerate(figures):
            rules = [faces for faces in graph.facts(WinningFaces) if faces.unit == count.unit]
            if not rules or count not in moment.now.figures or count.part is Part.TARGET:
                continue
            rolled: list[float] = []
            for figure in reversed(figures[:place]):
                if figure.part is not Part.ROLL or figure.unit or figure.label:
                    break
                rolled.insert(0, figure.value)
            if len(rolled) < _FEWEST_DICE or any(Twist.LIMIT in working.twists for working in told):
                continue
            counts = [sum(face >= faces.lowest for face in rolled) for faces in rules]
            best = rolled.count(max(rolled)) * (max(rolled) > rules[0].lowest and not rules[0].plain)
            if count.value not in [
                *counts,
                *(() if rules[0].plain else (counts[0] + best, counts[0] - rolled.count(1))),
            ]:
                message = f"{counts[0]} of {', '.join(map(shown, rolled))} count, not {shown(count.value)}."
                yield Problem(count.span, message, (Related(rules[0].span, "the faces that count"),))
