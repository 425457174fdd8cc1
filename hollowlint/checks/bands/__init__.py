"""Roll and threshold tables."""

from hollowlint.checks.bands.table_gap import table_gap
from hollowlint.checks.bands.table_overlap import table_overlap
from hollowlint.checks.bands.wrong_die import wrong_die
from hollowlint.checks.bands.wrong_roll import wrong_roll
from hollowlint.checks.rule import Rule

RULES: tuple[Rule, ...] = (table_gap, table_overlap, wrong_die, wrong_roll)
