import shlex
from collections.abc import Iterator

from hollowlint.checks.names.fixes import fix_for
from hollowlint.checks.rule import rule
from hollowlint.drafts.changes import Revision, Sort
from hollowlint.model.deviations import Rename
from hollowlint.model.findings import Kind, Problem, Related, Severity


@rule(Kind.STALE_TERM, Severity.WARNING)
def name_left_behind(revision: Revision) -> Iterator[Problem]:
    """A heading, label or term was renamed, and the old name is still used.

    This needs an earlier draft: see `check --since`. The message gives the `rename` command that finishes the job. A
    title that was only reworded, and the same word as ordinary English, are left alone.

    Earlier:
        **Wisdom** is your good sense.

        Roll Wisdom to notice an ambush.

    Wrong:
        **Insight** is your good sense.

        Roll Wisdom to notice an ambush.

    Right:
        **Insight** is your good sense.

        Roll Insight to notice an ambush.
    """
    for change, place in revision.left_behind(Sort.NAME):
        cause = f"{change.was} was renamed {change.now} since {revision.since}"
        folder = (
            [] if revision.folder == "." else [f"./{revision.folder}" if revision.folder[0] == "-" else revision.folder]
        )
        command = shlex.join(["hollowlint", "rename", change.was, change.now, *folder, "--merge", "--write"])
        yield Problem(
            place.span,
            f"{cause}. `{command}` finishes it."
            if place.is_sure
            else f'If "{place.text}" is the game term here, {cause}.',
            (Related(change.span, f"this was {change.was}"),) if change.span else (),
            cause,
            fix_for(use, [Rename(use.evidence, change.was, change.now)]) if (use := place.mention) else None,
            None if place.is_sure else Severity.NOTE,
        )


@rule(Kind.RETIRED_RULE, Severity.WARNING)
def deleted_but_cited(revision: Revision) -> Iterator[Problem]:
    """An entry or a member of a list was deleted, and the book still cites it.

    This needs an earlier draft: see `check --since`. A reader who looks the name up will find nothing. What was only
    moved, or is still defined elsewhere, is left alone.

    Earlier:
        - **Mend:** Close one wound.
        - **Kindle:** Light a fire within reach.
        - **Ward:** Turn one blow aside.

        A hedge witch knows Kindle and Ward.

    Wrong:
        - **Mend:** Close one wound.
        - **Ward:** Turn one blow aside.

        A hedge witch knows Kindle and Ward.

    Right:
        - **Mend:** Close one wound.
        - **Ward:** Turn one blow aside.

        A hedge witch knows Mend and Ward.
    """
    for change, place in revision.left_behind(Sort.DELETION):
        cause = f"{change.was} was deleted since {revision.since}"
        yield Problem(
            place.span,
            f"{cause}, and is still cited." if place.is_sure else f'If "{place.text}" is the game term here, {cause}.',
            (Related(change.span, f"{change.was} stood here"),) if change.span else (),
            cause,
            severity=None if place.is_sure else Severity.NOTE,
        )
