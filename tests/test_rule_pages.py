"""Every rule's page is true: its wrong example trips it and its right example does not."""

import re
from textwrap import dedent

import pytest
from books import findings_in
from two_drafts import findings_since

from hollowlint.checks import revisions
from hollowlint.checks.runner import RULES


def examples(rule):
    parts = re.split(r"^(Wrong|Right|Given \S+):\n", rule.page + "\n", flags=re.MULTILINE)
    sections = dict(zip(parts[1::2], map(dedent, parts[2::2]), strict=True))
    given = {label.removeprefix("Given "): text for label, text in sections.items() if label.startswith("Given")}
    # A rule about the table itself shows the table, unless its page gives one.
    about_table = rule.kind == "deviation-table" and not any("deviation" in name for name in given)
    name = "deviations.md" if about_table else "chapter.md"
    return given | {name: sections["Wrong"]}, given | {name: sections["Right"]}


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_page_examples(rule):
    wrong, right = examples(rule)
    assert rule.name in [finding.rule for finding in findings_in(files=wrong, notes=True)]
    remaining = findings_in(files=right, notes=True)
    assert [f.message for f in remaining if f.rule == rule.name or f.severity != "note"] == []


@pytest.mark.parametrize("rule", revisions.RULES, ids=lambda rule: rule.name)
def test_page_examples_with_an_earlier_draft(rule):
    earlier, wrong, right = map(
        dedent, re.split(r"^(?:Earlier|Wrong|Right):\n", rule.page + "\n", flags=re.MULTILINE)[1:]
    )
    assert [finding.rule for finding in findings_since(earlier, wrong, notes=True)] == [rule.name]
    assert findings_since(earlier, right, notes=True) == []
