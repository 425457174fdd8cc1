"""Pointers that lead nowhere, or to the wrong place."""

from hollowlint.checks.rule import Rule

RULES: tuple[Rule, ...] = ()
