from collections import Counter
from collections.abc import Iterator

from hollowlint.checks.names.fixes import fix_for
from hollowlint.checks.rule import rule
from hollowlint.graph.dead_names.renames import Names
from hollowlint.graph.dead_names.uses import Uses, Verdict
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.language.tokens import key_of
from hollowlint.model.deviations import Rename
from hollowlint.model.findings import Kind, Problem, Related, Severity


@rule(Kind.STALE_TERM, Severity.WARNING)
def stale_term(graph: RuleGraph) -> Iterator[Problem]:
    """A term that the deviation table renames is still used under its old name.

    Readers look for the old name on the character sheet and cannot find it. The same word as ordinary English, inside
    a longer name, or in a note about the change is left alone. Where only the name changed, `--fix` mends it.

    Given deviations.md:
        - The skill Vigilance is renamed Awareness.

    Wrong:
        Make a Vigilance check to spot the ambush.

    Right:
        Make an Awareness check to spot the ambush. The guards' vigilance never lasts.
    """
    names, uses = graph.view(Names), graph.view(Uses)
    claims = Counter(old for old, _ in {(key_of(step.old), key_of(step.new)) for step in graph.facts(Rename)})
    # A name that one table has as both old and new may mean two things.
    both = {(key_of(step.old), step.span.path) for step in graph.facts(Rename)}
    both &= {(key_of(step.new), step.span.path) for step in graph.facts(Rename)}
    for key, rename in names.renames.items():
        chain = names.chain(key) if uses.of(key, Verdict.LIVE) or uses.likely(key) else []
        if not chain:
            continue  # unused, or in a circle that rename-cycle reports
        contested = any(claims[key_of(step.old)] > 1 for step in chain)
        cause = f"{rename.old} is superseded by {chain[-1].new}"
        declared = tuple(Related(step.evidence.sentence, f"{step.old} becomes {step.new} here") for step in chain)
        is_ambiguous = any((key_of(name), step.span.path) in both for step in chain for name in (step.old, step.new))
        changeable = set() if is_ambiguous else uses.changeable(key)
        for mention in uses.of(key, Verdict.LIVE):
            fix = None if contested else fix_for(mention, chain, mention in changeable)
            yield Problem(mention.span, f"{cause}.", declared, cause, fix)
        for mention in uses.likely(key):
            message = f'If "{mention.text}" is the game term here, it is superseded by {chain[-1].new}.'
            yield Problem(mention.span, message, declared, cause, severity=Severity.NOTE)
