"""Superseded and retired rules, and the deviation table's own faults."""

from hollowlint.checks.names import homes, table_faults
from hollowlint.checks.names.retired_name import retired_name
from hollowlint.checks.names.retired_wording import retired_wording
from hollowlint.checks.names.stale_term import stale_term
from hollowlint.checks.rule import Rule

RULES: tuple[Rule, ...] = (
    stale_term,
    retired_name,
    retired_wording,
    table_faults.rename_cycle,
    table_faults.rename_conflict,
    table_faults.unclear_entry,
    table_faults.entry_title,
    table_faults.unchanged_replacement,
    table_faults.case_drift,
    table_faults.stray_rule,
    homes.missing_home,
    homes.empty_home,
    homes.base_chapter,
)
