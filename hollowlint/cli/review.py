"""`hollowlint review`."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from hollowlint.cli import common
from hollowlint.model.errors import HollowlintError
from hollowlint.output.summary import unread_lines
from hollowlint.output.terminal import counted, printable
from hollowlint.project.checking.comparison import NO_COMPARISON
from hollowlint.project.checking.run import texts_of
from hollowlint.project.compiling.book import Book
from hollowlint.project.files.disk import read_manuscript, shown
from hollowlint.project.files.results import text_of
from hollowlint.project.reviewing.intake import Intake, Outcome
from hollowlint.project.reviewing.manifests import is_exported, known_plans, plan_of, write_packets
from hollowlint.project.reviewing.planning import plan_packets, still_due
from hollowlint.project.reviewing.record import REVIEW_NAME, read_record, require_recordable
from hollowlint.review.answers import AnswerError
from hollowlint.review.endpoint import Endpoint, ask, require_client
from hollowlint.review.packets import Packet


class _ManyImports(click.Command):
    """Lets `--import` take several files, as a shell's wildcard gives them. A folder among them is the book."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spread: list[str] = []
        for word in args:
            if spread[-2:-1] == ["--import"] and not word.startswith("-") and not Path(word).is_dir():
                spread.append("--import")
            spread.append(word)
        return super().parse_args(ctx, spread)


@click.command(cls=_ManyImports)
@common.path_argument
@click.option("--export", type=click.Path(path_type=Path, file_okay=False), help="Write the packets to this folder.")
@click.option(
    "--import",
    "answers",
    multiple=True,
    metavar="FILE...",
    type=click.Path(path_type=Path, dir_okay=False, exists=True, allow_dash=True),
    help="Verify these answers, and keep what holds. - is standard input.",
)
@click.option("--endpoint", metavar="URL", help="Send the packets to this server, and import its answers.")
@click.option("--model", metavar="NAME", help="The model that the server should use.")
@click.option("--dry-run", is_flag=True, help="Say what would be sent where, and send nothing.")
@click.option("--all", "everything", is_flag=True, help="Send the packets that have been reviewed too.")
@click.option(
    "--packet-words",
    type=click.IntRange(min=1000),
    default=8000,
    metavar="N",
    help="A packet's size, with its instructions. Default: 8000.",
)
@click.option(
    "--since", metavar="OLD", help="Only what changed since this git revision or folder, and what it bears on."
)
@click.option("--jobs", type=click.IntRange(1, 32), default=3, metavar="N", help="Packets sent at once. Default: 3.")
@click.option(
    "--timeout", type=click.IntRange(min=1), default=600, metavar="SECONDS", help="For one reply. Default: 600."
)
@common.deviations_option
@common.base_option
@common.cache_option
def review(
    path: Path,
    export: Path | None,
    answers: tuple[Path, ...],
    endpoint: str | None,
    model: str | None,
    dry_run: bool,
    everything: bool,
    packet_words: int,
    since: str | None,
    jobs: int,
    timeout: int,
    deviations: Path | None,
    base: Path | None,
    no_cache: bool,
) -> None:
    """Have a person or a language model read the book, and keep the findings whose quotations stand in it.

    --export and --import work offline. --endpoint sends the book's text to a server that speaks OpenAI's chat
    completions; it can also be set in HOLLOWLINT_ENDPOINT, with HOLLOWLINT_MODEL and HOLLOWLINT_API_KEY.
    """
    if sum(map(bool, (export, answers, endpoint))) > 1:
        raise click.UsageError("give only one of --export, --import and --endpoint")
    if (export or answers) and (dry_run or model or everything):
        raise click.UsageError("--model, --all and --dry-run go with --endpoint")
    server = None if export or answers else _server(endpoint, model)
    if since is None:  # the setting is for `check`: a review is of the whole book unless this call says otherwise
        book, comparison = common.read_book(path, deviations, no_cache, base=base), NO_COMPARISON
    else:
        book, comparison = common.read_and_compare(path, deviations, base, since, no_cache=no_cache)
        if book.tables and not answers:
            _say("--since compares the chapters. If the deviation table has changed too, review the whole book.")
    for line in unread_lines({p: why for p, why in book.unread.items() if p not in book.unreadable}, texts_of(book)):
        _say(line)
    code = 0
    if export:
        _export(book, plan_packets(book, packet_words, comparison), export)
    elif server:
        packets = plan_packets(book, packet_words, comparison)
        due = packets if everything else still_due(packets, read_record(book.root))
        if _announce(server, due, len(packets), dry_run):
            code = _send(book, server, packets, due, jobs, timeout)
    else:
        code = _import(book, answers)
    common.exit_if_unreadable(book)
    raise SystemExit(code)


def _server(url: str | None, model: str | None) -> Endpoint:
    if not (url := url if url is not None else os.environ.get("HOLLOWLINT_ENDPOINT")):
        raise click.UsageError("give --export DIR, --import FILE... or --endpoint URL")
    if not (model := model or os.environ.get("HOLLOWLINT_MODEL")):
        raise click.UsageError("--endpoint needs --model NAME")
    return Endpoint.at(url, model)


def _export(book: Book, packets: Sequence[Packet], folder: Path) -> None:
    write_packets(book, packets, folder)
    click.echo(printable(f"Wrote {_extent(packets)} to {shown(folder)}."))
    if packets:
        _say(
            "Give a reader one packet at a time, save each answer there, and run `hollowlint review --import FILE...`."
        )


def _import(book: Book, files: Sequence[Path]) -> int:
    for file in filter(book.reads, files):
        raise HollowlintError(f"{shown(file)}: is read as part of the book; move it out, or end its name in .json")
    if not (files := [file for file in files if not is_exported(file)]):
        raise HollowlintError("--import takes a reader's answers, not the packets or their manifest")
    intake, tally = Intake(book, known_plans(files)), _Tally(book)
    for file in files:
        try:
            data = sys.stdin.buffer.read() if str(file) == "-" else read_manuscript(file)
            text = text_of(file.name, data)
        except HollowlintError as error:
            tally.add(shown(file), Outcome(fault=str(error)))
            continue
        is_text = text or not data
        tally.add(shown(file), intake.take(text) if is_text else Outcome(fault="it is not text; save it as .txt"))
    return tally.close()


def _announce(server: Endpoint, due: Sequence[Packet], total: int, dry_run: bool) -> bool:
    """Returns whether to go on."""
    if not due:
        click.echo("Nothing to send: no passage has changed since it was reviewed.")
        return False
    if not dry_run:
        require_client()
    where = "on this machine" if server.is_local else "off this machine" + ", unencrypted" * (server.url[:5] == "http:")
    rest = f" The other {counted(total - len(due), 'packet')} held nothing new." * (total > len(due))
    line = f"{'Would send' if dry_run else 'Sending'} {_extent(due)} to {server.url} ({where}), for {server.model}."
    click.echo(printable(server.without_key(line + rest)), err=not dry_run)
    return not dry_run


def _send(book: Book, server: Endpoint, plan: Sequence[Packet], due: Sequence[Packet], jobs: int, timeout: int) -> int:
    require_recordable(book.root)  # before anything is paid for
    intake, tally = Intake(book, [plan_of(plan)]), _Tally(book)

    def receive(packet: Packet, reply: str | AnswerError) -> None:
        outcome = Outcome(fault=str(reply)) if isinstance(reply, AnswerError) else intake.take(reply, packet.id)
        label = f"[{tally.answers + 1}/{len(due)}] packet {packet.id}"
        tally.add(label, outcome)
        if outcome.reviewed:
            _say(f"{label}: reviewed, {counted(len(outcome.kept), 'new finding')}")

    try:
        ask(server, due, receive, jobs=jobs, timeout=timeout)
    finally:
        code = tally.close()
        if left := len(due) - tally.reviewed:
            _say(f"Still unreviewed: {counted(left, 'packet')}. Run the same command again to send only those.")
    return code


class _Tally:
    def __init__(self, book: Book) -> None:
        self._book, self._texts, self._outcomes = book, texts_of(book), list[Outcome]()

    @property
    def answers(self) -> int:
        return len(self._outcomes)

    @property
    def reviewed(self) -> int:
        return len({packet for outcome in self._outcomes for packet in outcome.reviewed})

    def add(self, label: str, outcome: Outcome) -> None:
        self._outcomes.append(outcome)
        for finding in outcome.kept:
            click.echo(printable(f"Kept {self._texts.place(finding.span)}: [{finding.rule}] {finding.message}"))
        for reason in outcome.refused:
            _say(f"{label}: refused: {reason}")
        if outcome.fault:
            _say(f"{label}: unreviewed: {outcome.fault}")
        for reason in outcome.unreviewed:
            _say(f"{label}: {reason}")

    def close(self) -> int:
        """Prints the totals, and returns the exit code."""
        outcomes = self._outcomes
        kept, refused = sum(len(each.kept) for each in outcomes), sum(len(each.refused) for each in outcomes)
        parts = [f"Kept {counted(kept, 'new finding')}" + f" in {self._book.shown(REVIEW_NAME)}" * bool(kept)]
        parts += [f"{repeats:,} kept before" for repeats in [sum(each.repeats for each in outcomes)] if repeats]
        parts += [f"{refused:,} refused"] * bool(refused)
        click.echo(printable(f"{'; '.join(parts)}. {counted(self.reviewed, 'packet')} reviewed."))
        if any(each.fault for each in outcomes):
            return 2
        return int(any(each.refused or each.unreviewed for each in outcomes))


def _extent(packets: Sequence[Packet]) -> str:
    return f"{counted(sum(packet.words for packet in packets), 'word')} in {counted(len(packets), 'packet')}"


def _say(message: str) -> None:
    click.echo(printable(message), err=True)
