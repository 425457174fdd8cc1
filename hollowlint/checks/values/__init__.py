"""One thing stated in two ways."""

from hollowlint.checks.rule import Rule

RULES: tuple[Rule, ...] = ()
