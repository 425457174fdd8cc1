"""Formulas that disagree and sums that do not add up."""

from hollowlint.checks.rule import Rule

RULES: tuple[Rule, ...] = ()
