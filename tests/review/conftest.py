import json
import random
from pathlib import Path

import pytest

RULE = "Iron never holds a charm."
BREACH = "The smith sets a lasting charm in her iron nails."


@pytest.fixture
def smithy(write):
    """A book with one contradiction that no rule of ours finds."""
    write(
        {
            "01-charms.md": f"# Charms\n\n{RULE}\n",
            "02-town.md": "# Town\n\nThe square is busy.\n\n"
            "The smith sets a **lasting\ncharm** in her [iron](#town) nails.\n",
        }
    )


@pytest.fixture
def answer():
    """An answer's JSON, with one finding for each set of changes to the smithy's."""

    def finding(wrong=BREACH, against=RULE, path="02-town.md", home="01-charms.md", **fields):
        sides = {"wrong": {"path": path, "quote": wrong}, "against": {"path": home, "quote": against}}
        return {"kind": "claim-conflict", "message": "Iron cannot be charmed.", **sides, **fields}

    return lambda *changes, **fields: json.dumps({**fields, "findings": [finding(**each) for each in changes]})


@pytest.fixture
def imported(run):
    return lambda text, *arguments: run("review", *arguments, "--import", "-", input=text)


@pytest.fixture
def findings(run):
    return lambda *arguments: json.loads(run("check", "--format", "json", *arguments).stdout)["findings"]


@pytest.fixture
def exported(run):
    """Exports the book, and gives the manifest's packets, each with its text."""

    def export(*arguments):
        result = run("review", "--export", "packets", *arguments)
        assert result.exit_code == 0, result.stderr
        packets = json.loads(Path("packets/manifest.json").read_text())["packets"]
        return [packet | {"text": Path("packets", packet["file"]).read_text(encoding="utf-8")} for packet in packets]

    return export


@pytest.fixture
def long_book(write):
    """Twelve chapters of made-up words, with a rule in the first and its restatement in the last."""
    chance = random.Random(5)
    words = ["".join(chance.choices("bdfgklmnprtv", k=3)) + "ora" for _ in range(400)]
    files = {}
    for number in range(1, 13):
        sections = (f"## Place {number}-{at}\n\n{' '.join(chance.choices(words, k=60))}.\n" for at in range(5))
        files[f"{number:02}.md"] = f"# Land {number}\n\n" + "\n".join(sections)
    files["01.md"] += "\n## Lanterns\n\nA lantern gutters out in a gale.\n"
    files["12.md"] += "\n## The Cliff\n\nNo gale can put out your lantern.\n"
    write(files)
    return files
