from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.graph.traits import trait_mismatches
from hollowlint.model.findings import Kind, Problem, Related, Severity


@rule(Kind.VALUE_CONFLICT, Severity.WARNING)
def summary_mismatch(graph: RuleGraph) -> Iterator[Problem]:
    """A summary table and a full entry describe one thing differently.

    Summaries are typed once and forgotten when the entry changes. A column is compared only when it agrees with the
    entries nearly everywhere else.

    Given spells.md:
        ## Ember

        *Fire spell*

        ## Kindle

        *Fire spell*

        ## Rime

        *Frost spell*

        ## Sleet

        *Frost spell*

    Wrong:
        | Spell | School |
        |---|---|
        | Ember | Fire |
        | Kindle | Fire |
        | Rime | Frost |
        | Sleet | Fire |

    Right:
        | Spell | School |
        |---|---|
        | Ember | Fire |
        | Kindle | Fire |
        | Rime | Frost |
        | Sleet | Frost |
    """
    for cell, other, other_text, in_entry in trait_mismatches(graph):
        if in_entry:
            here, wrong, there, right = cell.span, cell.text, other.span, other_text
        else:
            here, wrong, there, right = other.span, other_text, cell.span, cell.text
        yield Problem(
            here,
            f"{cell.owner} has {cell.column} {wrong} here, but {right} where it is defined.",
            (Related(there, "defined here"),),
            cause=f"{cell.owner}: {cell.column}",
        )
