"""Names that resolve to no definition, with or without a deviation table."""

from hollowlint.checks.rule import Rule
from hollowlint.checks.spelling.drifted_name import drifted_name
from hollowlint.checks.spelling.misspelt_term import misspelt_term
from hollowlint.checks.spelling.undefined_name import undefined_name

RULES: tuple[Rule, ...] = (misspelt_term, drifted_name, undefined_name)
