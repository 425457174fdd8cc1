"""Gaps, overlaps and wrong dice."""

from hollowlint.checks.rule import Rule

RULES: tuple[Rule, ...] = ()
