"""Counts, members and order."""

from hollowlint.checks.lists.count_mismatch import count_mismatch
from hollowlint.checks.lists.list_members import list_members
from hollowlint.checks.lists.list_order import list_order
from hollowlint.checks.lists.list_position import list_position
from hollowlint.checks.lists.restated_count import restated_count
from hollowlint.checks.lists.unlisted_entry import unlisted_entry
from hollowlint.checks.rule import Rule

RULES: tuple[Rule, ...] = (count_mismatch, restated_count, list_members, list_order, list_position, unlisted_entry)
