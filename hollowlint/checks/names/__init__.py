"""Superseded and retired rules, and the deviation table's own faults."""

from hollowlint.checks.rule import Rule

RULES: tuple[Rule, ...] = ()
