"""A check with its name, kind and manual page."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from inspect import cleandoc
from typing import Any

from hollowlint.drafts.changes import Revision
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Severity

Check = Callable[[RuleGraph], Iterable[Problem]] | Callable[[Revision], Iterable[Problem]]


@dataclass(frozen=True)
class Rule:
    name: str
    kind: Kind
    severity: Severity
    page: str
    check: Callable[[Any], Iterable[Problem]]

    @property
    def summary(self) -> str:
        return self.page.partition("\n")[0]


def rule(kind: Kind, severity: Severity) -> Callable[[Check], Rule]:
    """Make a check into a rule named after it.

    Its docstring is its page: a summary line, why it matters, then indented Markdown under `Wrong:` and `Right:`,
    and under `Given FILE:` any file that both need. A rule that compares drafts shows the
    old one under `Earlier:`. The tests run these examples.
    """

    def make(check: Check) -> Rule:
        return Rule(check.__name__.replace("_", "-"), kind, severity, cleandoc(check.__doc__ or ""), check)

    return make
