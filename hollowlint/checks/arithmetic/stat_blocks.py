"""Holds stat blocks and table rows to the formulas that the others in their file follow."""

from collections import Counter
from collections.abc import Iterator, Sequence

from hollowlint.checks.arithmetic.evaluation import evaluations_of
from hollowlint.checks.arithmetic.tolerance import is_slip
from hollowlint.graph.formulas import Formulas
from hollowlint.model.examples import Profile
from hollowlint.model.findings import Problem


def stat_block_problems(formulas: Formulas, profiles: Sequence[Profile]) -> Iterator[Problem]:
    """Monsters often ignore the formulas for characters, so a formula must be seen to be kept."""
    kept: Counter[object] = Counter()
    failed: Counter[object] = Counter()
    suspects = []
    for profile in profiles:
        for figure in profile.figures:
            if formulas.giving(figure.label) and (evaluations := evaluations_of(formulas, figure, profile.figures)):
                holds = any(evaluation.allows(figure.value) for evaluation in evaluations)
                in_file = profile.span.path, evaluations[0].formula.span
                (kept if holds else failed).update([in_file, profile.span])
                if not holds and is_slip(evaluations[0].values[0], figure.value):
                    suspects.append((in_file, profile.span, evaluations[0].problem(figure)))
    for in_file, block, problem in suspects:
        # Where only one block uses the formula, that block must keep the others.
        if kept[in_file] >= 2 * failed[in_file] - 1 or (failed[in_file] == 1 and kept[block] >= failed[block]):
            yield problem
