"""Passages that allow what another forbids."""

from hollowlint.checks.claims.opposite_claim import opposite_claim
from hollowlint.checks.rule import Rule

RULES: tuple[Rule, ...] = (opposite_claim,)
