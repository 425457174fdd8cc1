"""Counts, members and order."""

from hollowlint.checks.lists.count_mismatch import count_mismatch
from hollowlint.checks.lists.list_order import list_order
from hollowlint.checks.lists.list_position import list_position
from hollowlint.checks.lists.mismatched_pair import mismatched_pair
from hollowlint.checks.lists.misnumbered_step import misnumbered_step
from hollowlint.checks.lists.missing_member import missing_member
from hollowlint.checks.lists.restated_count import restated_count
from hollowlint.checks.lists.unlisted_entry import unlisted_entry
from hollowlint.checks.lists.wrong_member import wrong_member
from hollowlint.checks.rule import Rule

RULES: tuple[Rule, ...] = (
    count_mismatch,
    restated_count,
    wrong_member,
    missing_member,
    list_order,
    list_position,
    misnumbered_step,
    mismatched_pair,
    unlisted_entry,
)
