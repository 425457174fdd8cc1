"""A link to a heading that is not there."""

from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.references.links import Links
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Severity
from hollowlint.model.references import Hyperlink


@rule(Kind.BROKEN_REFERENCE, Severity.WARNING)
def broken_anchor(graph: RuleGraph) -> Iterator[Problem]:
    """A link points to a heading that its file does not have.

    Rewording a heading changes its anchor, and the link then opens the top of the page.

    Wrong:
        A swimmer in mail [sinks](#deep-water).

        ## Drowning

    Right:
        A swimmer in mail [sinks](#drowning).

        ## Drowning
    """
    links = graph.view(Links)
    for link in filter(links.lacks_anchor, graph.facts(Hyperlink)):
        path = links.files(link)[0]
        nearest = links.nearest_heading(link)
        message = f"This links to “{link.anchor}”, but {path if link.path else 'this file'} has no such heading."
        message += f" Did you mean “{nearest}”?" if nearest else ""
        yield Problem(link.span, message, cause=f"{path}#{link.anchor}")
