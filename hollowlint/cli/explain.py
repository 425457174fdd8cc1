"""`hollowlint explain`."""

import click

from hollowlint.output.rule_pages import rule_index, rule_page
from hollowlint.project.settings.rules import PAGES, is_named, known_names


@click.command()
@click.argument("rule", required=False)
def explain(rule: str | None) -> None:
    """List the rules, or print the page of one RULE or of every rule of one kind."""
    if rule is None:
        click.echo(rule_index(PAGES.values()))
        return
    (name,) = known_names([rule.lower()], "explain")
    pages = [PAGES[name]] if name in PAGES else [page for page in PAGES.values() if is_named(page.name, [name])]
    click.echo("\n\n".join(map(rule_page, pages)))
