from collections.abc import Iterator
from itertools import takewhile

from hollowlint.checks.arithmetic.scenes import moments
from hollowlint.checks.arithmetic.tolerance import shown
from hollowlint.checks.rule import rule
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.examples import Figure, Part, Twist, WinningFaces
from hollowlint.model.findings import Kind, Problem, Related, Severity

_FEWEST_DICE = 3
_HIGHEST_FACES = (6, 8, 10, 12, 20)


@rule(Kind.ARITHMETIC, Severity.WARNING)
def miscounted_dice(graph: RuleGraph) -> Iterator[Problem]:
    """An example lists the dice of a pool and miscounts those that succeed.

    This often outlives a change to the faces that count. Where the rules have a face count twice or cancel,
    that is allowed for. It is a note when the example names something that may change the count.

    Wrong:
        Each 5 or 6 is a hit.

        Mara rolls 2, 4, 5 and 3, and she has two hits.
    Right:
        Each 5 or 6 is a hit.

        Mara rolls 2, 4, 5 and 3, and she has one hit.
    """
    stated = {(faces.unit, faces.lowest, faces.plain): faces for faces in reversed(graph.facts(WinningFaces))}
    for moment in graph.view(moments) if stated else ():
        told = [*moment.paragraph[:1], moment.now]
        if any(Twist.LIMIT in working.twists for working in told):
            continue
        figures = [figure for working in told for figure in working.figures if figure.part is not Part.ASIDE]
        for place, count in enumerate(figures):
            rules = [faces for faces in reversed(stated.values()) if faces.unit == count.unit]
            if not rules or count not in moment.now.figures or count.part is Part.TARGET:
                continue
            rolled = [die.value for die in takewhile(_is_die, reversed(figures[:place]))][::-1]
            if len(rolled) >= _FEWEST_DICE and count.value not in (counts := _counts(rolled, rules)):
                message = f"The dice {', '.join(map(shown, rolled))} give {counts[0]}, not {count.text}."
                related = (Related(rules[0].span, "the faces that count"),)
                # A talent or a change of difficulty may move the faces that count.
                is_plain = len(rules) == 1 and not any(each.marked for working in told for each in working.mentions)
                yield Problem(count.span, message, related, severity=None if is_plain else Severity.NOTE)


def _is_die(figure: Figure) -> bool:
    return figure.part is Part.ROLL and not figure.unit and not figure.label


def _counts(rolled: list[float], rules: list[WinningFaces]) -> list[int]:
    counts = [sum(face >= faces.lowest for face in rolled) for faces in rules]
    if all(faces.plain for faces in rules):
        return counts
    doubled = rolled.count(max(rolled)) if max(rolled) in _HIGHEST_FACES else 0
    return [*counts, counts[0] + doubled, counts[0] - rolled.count(1)]
