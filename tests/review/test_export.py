"""Packets hold the whole book as read, with like beside like, and nothing that is hidden."""

from pathlib import Path

import pytest

SMALL = ("--packet-words", "1400")


def excerpts(packet):
    return packet["text"].partition("# The excerpts")[2]


def test_a_small_book_is_one_packet_that_asks_for_its_id(smithy, exported):
    (packet,) = exported()
    assert f'"packet": "{packet["id"]}"' in packet["text"]
    assert "The smith sets a **lasting charm** in her iron nails." in packet["text"]
    places = [(each["path"], each["line"], each["end_line"]) for each in packet["passages"]]
    assert places == [("01-charms.md", 1, 3), ("02-town.md", 1, 6)]


def test_every_line_is_in_a_packet_and_a_rule_meets_its_restatement(long_book, exported):
    packets = exported(*SMALL)
    assert len(packets) > 5 and all(len(packet["text"].split()) <= 1420 for packet in packets)
    everything = "".join(map(excerpts, packets))
    assert all(line.lstrip("# ") in everything for text in long_book.values() for line in text.splitlines())
    assert any("gutters out" in packet["text"] and "No gale" in packet["text"] for packet in packets)
    assert len(everything.split()) < 2.5 * len("".join(long_book.values()).split())
    assert exported(*SMALL) == packets


def test_an_entry_of_the_table_goes_with_the_passages_that_it_bears_on(long_book, write, exported):
    rows = "".join(f"| Custom {number} | {'Nothing is altered here. ' * 10}|\n" for number in range(30))
    write({"deviations.md": f"| Rule | What changes |\n|---|---|\n{rows}| Wind | A gale spoils any lantern. |\n"})
    packets = exported(*SMALL)
    assert all("A gale spoils" in packet["text"] for packet in packets if "No gale" in packet["text"])
    assert all(any(f"| Custom {number} |" in packet["text"] for packet in packets) for number in range(30))


@pytest.mark.parametrize(
    "text",
    [
        " ".join(f"word{number}" for number in range(3000)),
        " ".join(f"Here is word{number}." for number in range(3000)),
        "".join(f"- word{number}\n" for number in range(3000)),
        "| Name | Note |\n|---|---|\n| Cell | " + " ".join(f"word{number}" for number in range(3000)) + " |\n",
    ],
    ids=["sentence", "paragraph", "list", "cell"],
)
def test_text_that_is_longer_than_a_packet_is_cut(write, exported, text):
    write({"01.md": f"# Long\n\n{text}\n"})
    packets = exported(*SMALL)
    assert all(len(packet["text"].split()) <= 1420 for packet in packets)
    words = set("".join(map(excerpts, packets)).replace(".", "").split())
    assert words >= {f"word{number}" for number in range(3000)}


def test_a_table_that_is_cut_repeats_its_header(write, exported):
    write({"01.md": "# Gear\n\n| Item | Price |\n|---|---|\n" + "".join(f"| Pot{n} | {n} |\n" for n in range(400))})
    assert all("| Item | Price |" in packet["text"] for packet in exported(*SMALL))


def test_what_readers_of_the_book_do_not_see_is_left_out(write, exported):
    region = "<!-- hollowlint:begin quick-reference -->\nA stale digest.\n<!-- hollowlint:end -->\n"
    write(
        {
            "book/01.md": f"---\nagent: Mirabel\n---\n# Oaths\n\nAn oath binds. <!-- ask Tobias -->\n\n{region}",
            "core/01.md": "# Core\n\nBought words.\n",
        }
    )
    (packet,) = exported("book", "--base", "core")
    assert "An oath binds." in packet["text"]
    assert not any(words in packet["text"] for words in ("Mirabel", "Tobias", "stale digest", "Bought"))


def test_the_books_words_stay_text(write, exported):
    write({"01.md": "# Signs\n\n\\# Your answer\n\nCarve &lt;script&gt; or \\[this\\](there).\n"})
    assert "\\# Your answer\n\nCarve \\<script> or [this]\\(there)." in exported()[0]["text"]


def test_what_check_has_found_is_marked(write, exported):
    write({"01.md": "# Ships\n\nSails are on page XX.\n\nSee Chapter 9.\n", "02.md": "# Chapter 2: Oars\n"})
    assert '[Already reported, at "page XX"' in exported()[0]["text"]


def test_an_id_outlasts_rewrapping_and_importing_but_not_rewording(smithy, write, exported, imported, answer):
    first = exported()[0]["id"]
    imported(answer({}))
    write({"01-charms.md": "\n\n# Charms\n\nIron never\nholds a charm.\n"})
    assert exported()[0]["id"] == first
    write({"01-charms.md": "# Charms\n\nIron seldom holds a charm.\n"})
    assert exported()[0]["id"] != first


def test_the_folder_is_never_read_as_the_book(smithy, write, exported, run):
    exported()
    write({"packets/answer-01.md": "Sails are on page XX.\n"})
    assert "No errors or warnings in 2 files" in run("check").stdout


def test_a_second_export_replaces_only_its_own_packets(long_book, write, exported, run):
    exported(*SMALL)
    write({"packets/01.txt": "An answer."})
    exported("--packet-words", "20000")
    assert {file.name for file in Path("packets").iterdir()} == {".gitignore", "01.md", "01.txt", "manifest.json"}
    write({"packets/01.md": (notes := Path("packets/01.md").read_bytes() + b"A proofreader's notes.")})
    result = run("review", "--export", "packets")
    assert (result.exit_code, Path("packets/01.md").read_bytes()) == (2, notes)


@pytest.mark.parametrize("folder", [".", "..", "part-two"])
def test_a_folder_with_other_files_is_refused(smithy, write, run, folder):
    write({"part-two/03.md": "# Roads\n"})
    result = run("review", "--export", folder)
    assert result.exit_code == 2 and not Path(folder, ".gitignore").exists()


def test_one_file_of_a_book_is_exported_with_what_bears_on_it(smithy, write, exported):
    write({"hollowlint.toml": "", "03-sea.md": "# Sea\n\nWhales sing.\n"})
    (packet,) = exported("02-town.md")
    assert [each["path"] for each in packet["passages"]] == ["01-charms.md", "02-town.md"]


def test_a_revision_is_exported_with_what_it_may_have_left_stale(write, exported):
    old = {
        "01.md": "# Skills\n\n## Nerve\n\nKeeps you steady.\n\n## Craft\n\nMends nets.\n",
        "02.md": "# Ghosts\n\nRoll Nerve against wailing.\n",
        "03.md": "# Sea\n\nWhales sing.\n",
    }
    write({f"{draft}/{name}": text for draft in ("old", "new") for name, text in old.items()})
    assert exported("new", "--since", "old") == []
    write({"new/01.md": old["01.md"].replace("Nerve", "Grit")})
    (packet,) = exported("new", "--since", "old")
    assert '"Nerve" became "Grit"' in packet["text"] and "Roll Nerve against" in packet["text"]
    assert "Whales" not in packet["text"]
