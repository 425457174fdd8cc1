"""A small book with a deviation table, a home chapter for each rule and a generated region."""

from pathlib import Path

import pytest

FERRY = {
    "hollowlint.toml": 'title = "Night Ferry"\n',
    "deviations.md": """\
        # Changes

        ## Rowing

        A crossing costs 4 Breath. Eels cannot be outrun unless the boat is empty. An earlier draft charged 9 Breath.

        **Defined in:** Full rules in Chapter 1; quick reference in Chapter 3.

        ## Tolls

        The default Toll is 6, modified by the Fog (Toll 8) and Festival (Toll 2) omens.

        **Defined in:** Full table in Chapter 2; quick reference in Chapter 3.

        ## Nerve Replaces Pluck

        The skill Pluck is renamed Nerve.

        **Defined in:** Chapter 1.
        """,
    "01-boats.md": """\
        # Chapter 1: Boats

        ## Rowing

        A crossing costs 4 Breath. A punt never crosses at night.

        ## Nerve

        Nerve is the skill of keeping still. Make a Nerve check when an eel surfaces, at a cost of 1 Breath.

        For example, Ida rows across and pays 77 coins.
        """,
    "02-fares.md": """\
        # Chapter 2: Fares

        ## Tolls

        | Passenger | Fare | Weight |
        |---|---|---|
        | Miller | 31 | 3 |
        | Bishop | 47 | 5 |
        """,
    "03-quick-reference.md": """\
        # Chapter 3: Quick Reference

        <!-- hollowlint:begin quick-reference -->
        <!-- hollowlint:end -->

        ## Wrecks

        | d4 | Wreck |
        |---|---|
        | 1–2 | Holed |
        | 3–4 | Sunk |
        """,
}


@pytest.fixture
def ferry(write):
    write(FERRY)


@pytest.fixture
def edit():
    def replace(name, old, new):
        data = Path(name).read_bytes()
        assert old.encode() in data
        Path(name).write_bytes(data.replace(old.encode(), new.encode()))

    return replace


@pytest.fixture
def built(run):
    """Builds the working folder as Markdown, and returns one page."""

    def page(name="quick-reference"):
        result = run("build", "--format", "md")
        assert result.exit_code == 0, result.stderr
        return Path(f"reports/{name}.md").read_text(encoding="utf-8")

    return page
