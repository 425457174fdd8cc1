"""Counts, members and order."""

from hollowlint.checks.rule import Rule

RULES: tuple[Rule, ...] = ()
