"""A deviation table or a book saved another way gives what the clean one gives."""

import pytest

BOOK = """\
# 1. Basics

Grit is a skill.

# 2. Combat

Guard equals 10 + Agility.

# 4. Gear

A rope is long.
"""
ROWS = [
    ("Rule", "Change", "Section"),
    ("Grit", "Nerve is renamed Grit.", "1.2"),
    ("Guard", "Guard is 10 + Agility.", "2.4"),
]


def sheet(rows):
    return "".join(";".join(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    "files",
    [
        {"deviations.csv": sheet([*ROWS, ("Total", "", "3.6")])},
        {"deviations.csv": sheet([ROWS[0], ("", "", "-"), *ROWS[1:]])},
        {"deviations.csv": sheet(row[::-1] for row in ROWS)},
        {"deviations.csv": sheet(ROWS).replace("1.2", "1,2").replace("2.4", "2,4")},
        {"book.md": BOOK.replace("\n", "\r").encode()},
    ],
)
def test_the_result_is_the_same(files, write, run):
    write({"book.md": BOOK, "deviations.csv": sheet(ROWS)})
    clean = run("check")
    write(files)
    assert (clean.exit_code, run("check").stdout) == (0, clean.stdout)
