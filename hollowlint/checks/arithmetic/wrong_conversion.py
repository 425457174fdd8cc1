from collections import Counter, defaultdict
from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Related, Severity
from hollowlint.model.formulas import Conversion

_KEPT_PER_SLIP = 4


@rule(Kind.ARITHMETIC, Severity.WARNING)
def wrong_conversion(graph: RuleGraph) -> Iterator[Problem]:
    """A measure is converted in one way here, and in another elsewhere.

    Players who use different units then play different games. This is reported only where the book nearly always
    converts the two units at one rate, and gives this same measure at that rate too. So rounding is never blamed.

    Wrong:
        A mule walks 12 mi / 18 km, a horse 24 mi / 36 km and a hound 18 mi / 27 km.

        A cart goes 6 mi / 9 km, and a sledge 12 mi / 20 km.
    Right:
        A mule walks 12 mi / 18 km, a horse 24 mi / 36 km and a hound 18 mi / 27 km.

        A cart goes 6 mi / 9 km, and a sledge 12 mi / 18 km.
    """
    by_units: dict[tuple[str, str], list[Conversion]] = defaultdict(list)
    for conversion in graph.facts(Conversion):
        by_units[conversion.given.unit, conversion.converted.unit].append(conversion)
    for conversions in by_units.values():
        usual = Counter(map(_rate, conversions)).most_common(1)[0][0]
        kept = {side: each for each in conversions if _rate(each) == usual for side in (each.given, each.converted)}
        odd = [each for each in conversions if _rate(each) != usual]
        # One pair that is often repeated proves no rate.
        for slip in odd if len(kept) > _KEPT_PER_SLIP and len(conversions) > len(odd) * _KEPT_PER_SLIP else ():
            if twin := kept.get(slip.given) or kept.get(slip.converted):
                message = f"This is {slip.text} here, but {twin.text} elsewhere."
                yield Problem(slip.span, message, (Related(twin.span, "at the book's usual rate"),))


def _rate(conversion: Conversion) -> str:
    return f"{conversion.converted.value / conversion.given.value:.3g}"
