"""A case is a small book with one number written as {right|wrong}."""

import re

from books import graph_of

from hollowlint.checks.arithmetic import RULES
from hollowlint.checks.runner import run_checks

_CHOICE = re.compile(r"\{(.*?)\|(.*?)\}")


def messages(text, **book):
    return [finding.message for finding in run_checks(graph_of(text, **book), RULES)]


def assert_caught(case, rule, *rules_text, **book):
    """The right version is silent, and the wrong one gets one finding, on the words that differ."""
    right, wrong = _CHOICE.sub(r"\1", case), _CHOICE.sub(r"\2", case)
    assert [finding.message for finding in run_checks(graph_of(*rules_text, right, **book), RULES)] == []
    findings = run_checks(graph_of(*rules_text, wrong, **book), RULES)
    assert [finding.rule for finding in findings] == [rule]
    choice, span = _CHOICE.search(case), findings[0].span
    assert span.start < choice.start() + len(choice[2])
    assert choice.start() < span.end


def assert_silent(*chapters):
    assert [finding.message for finding in run_checks(graph_of(*chapters), RULES)] == []
