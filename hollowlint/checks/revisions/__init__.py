"""What a revision left behind. These rules read the difference between two drafts, and so need `--since`."""

from hollowlint.checks.revisions.names import deleted_but_cited, name_left_behind
from hollowlint.checks.revisions.values import left_behind
from hollowlint.checks.revisions.wordings import claim_left_behind, list_left_behind

RULES = (name_left_behind, deleted_but_cited, left_behind, list_left_behind, claim_left_behind)
