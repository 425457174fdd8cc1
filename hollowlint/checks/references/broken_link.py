"""A link to a file that is not there."""

from collections.abc import Iterator

from hollowlint.checks.rule import rule
from hollowlint.graph.references.links import Links
from hollowlint.graph.rule_graph import RuleGraph
from hollowlint.model.findings import Kind, Problem, Severity
from hollowlint.model.references import Hyperlink


@rule(Kind.BROKEN_REFERENCE, Severity.ERROR)
def broken_link(graph: RuleGraph) -> Iterator[Problem]:
    """A link or picture points to a file that the book does not have.

    A link is good if GitHub, Jekyll, Docsify, MkDocs, Quarto or Obsidian could follow it.
    Web addresses, and files outside the book's folder, are never looked at.

    Given voyages.md:
        # Voyages

    Wrong:
        Ships have [rules of their own](voyage.md).

    Right:
        Ships have [rules of their own](voyages.md).
    """
    links = graph.view(Links)
    for link in filter(links.leads_nowhere, graph.facts(Hyperlink)):
        nearest = links.nearest_file(link)
        message = f"This links to “{link.path}”, which is not in the book."
        yield Problem(link.span, f"{message} Did you mean “{nearest}”?" if nearest else message, cause=link.path)
