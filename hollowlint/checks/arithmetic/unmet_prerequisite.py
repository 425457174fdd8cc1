from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.arithmetic.bindings import Bindings, stat_in
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.examples import Profile
from hollowlint.model.findings import Kind, Problem, Related, Severity


@rule(Kind.CLAIM_CONFLICT, Severity.WARNING)
def unmet_prerequisite(graph: RuleGraph) -> Iterator[Problem]:
    """A sample character has an option, but not the stat that it requires.

    Players copy sample characters. This is reported only where the book's characters mostly meet their prerequisites.

    Given rules.md:
        ## Iron Grip

        **Requires:** Brawn 3

        ## Quick Study

        **Requires:** Wits 2
    Wrong:
        ## Mara

        - **Stats:** Brawn 2, Wits 3, Nerve 2
        - **Knacks:** Quick Study, Iron Grip
    Right:
        ## Mara

        - **Stats:** Brawn 3, Wits 2, Nerve 2
        - **Knacks:** Quick Study, Iron Grip
    """
    bindings = graph.view(Bindings)
    trials = [
        (sample, option, need, stat)
        for sample in graph.facts(Profile)
        for option in sample.has
        for entry in bindings.profiles(option)
        for need in entry.needs
        if (stat := stat_in(sample.figures, need.label))
    ]
    unmet = [trial for trial in trials if trial[3].value < trial[2].value]
    for sample, option, need, stat in unmet if len(trials) >= 2 * len(unmet) else ():
        message = f"{option.text} requires {need.text}, but {sample.name} has {stat.text}."
        yield Problem(option.span, message, (Related(need.span, "the prerequisite"), Related(stat.span, "the stat")))
