"""Formulas that disagree and sums that do not add up."""

from hollowlint.checks.arithmetic.formula_conflict import formula_conflict
from hollowlint.checks.arithmetic.misapplied_formula import misapplied_formula
from hollowlint.checks.arithmetic.unmet_prerequisite import unmet_prerequisite
from hollowlint.checks.arithmetic.wrong_average import wrong_average
from hollowlint.checks.arithmetic.wrong_bill import wrong_bill
from hollowlint.checks.arithmetic.wrong_build import wrong_build
from hollowlint.checks.arithmetic.wrong_conversion import wrong_conversion
from hollowlint.checks.arithmetic.wrong_damage import wrong_damage
from hollowlint.checks.arithmetic.wrong_odds import wrong_odds
from hollowlint.checks.arithmetic.wrong_rising_cost import wrong_rising_cost
from hollowlint.checks.arithmetic.wrong_sum import wrong_sum
from hollowlint.checks.arithmetic.wrong_table_sum import wrong_table_sum
from hollowlint.checks.arithmetic.wrong_total import wrong_total
from hollowlint.checks.rule import Rule

RULES: tuple[Rule, ...] = (
    wrong_sum,
    wrong_average,
    wrong_table_sum,
    wrong_odds,
    formula_conflict,
    misapplied_formula,
    wrong_bill,
    wrong_total,
    wrong_rising_cost,
    wrong_damage,
    wrong_conversion,
    wrong_build,
    unmet_prerequisite,
)
