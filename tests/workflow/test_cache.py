"""The cache and the helper processes change how long a run takes, never its result."""

import multiprocessing
import pickle
import random
import re
import shutil
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from hollowlint.deviations import table
from hollowlint.project.checking.run import check_book
from hollowlint.project.compiling import cache, compiler, section_facts, workers
from hollowlint.project.compiling.book import load_book
from hollowlint.project.compiling.stages import Survey
from hollowlint.project.compiling.surroundings import blocks_in_reach

DRAFT = Path(__file__).parents[2] / "examples" / "draft"
LABELLED = sorted({file.parent for file in (Path(__file__).parents[1] / "corpus").rglob("01*.md")})
WARES = ["Rope", "Tent", "Lamp", "Sack", "Flint"]
INSERTIONS = [
    "## Near Range",
    "## Readiness Check",
    "## Might and Dam",
    "A **bottle** costs 2 coins.",
    "A bottle costs 3 coins.",
    "Crit Rating (CR) is 5.",
    "- Grit replaces the skill Might.",
    "Playtesters knew Composure as Might.",
    "Nobody can ever carry a bottle.",
    "A porter can carry a bottle.",
    "## Resolve",
    "<!-- hollowlint:ignore -->",
]


@pytest.fixture
def draft(tmp_path):
    return Path(shutil.copytree(DRAFT, tmp_path / "draft"))


@pytest.fixture
def extracted(monkeypatch):
    """The files that are compiled from here on."""
    paths, extract = [], compiler.extract_file
    monkeypatch.setattr(compiler, "extract_file", lambda path, *rest: paths.append(path) or extract(path, *rest))
    return paths


def outcome(folder, **options):
    cache._remembered.clear()
    book = load_book(folder, **options)
    findings = check_book(book).findings
    slots = [(each.owner, each.conditions, each.statements, each.ruling) for each in book.graph.slots()]
    return book.graph.all_facts(), book.graph.definitions, findings, slots


@pytest.mark.parametrize("seed", range(3))
def test_warm_equals_cold_after_random_edits(draft, seed):
    chance = random.Random(seed)
    for _ in range(15):
        file = chance.choice(sorted(draft.iterdir()))
        paragraphs = file.read_text(encoding="utf-8").split("\n\n")
        at = chance.randrange(len(paragraphs))
        paragraphs[at : at + chance.randrange(2)] = chance.sample(INSERTIONS, chance.randrange(2))
        if chance.random() < 0.2:
            file.unlink()
            file = file.with_stem(file.stem + "x")
        file.write_text("\n\n".join(paragraphs), encoding="utf-8")
        assert outcome(draft) == outcome(draft, cache=False)


def rearranged(text, chance):
    """With one section moved, copied, deleted, reworded or given another level."""
    sections = re.split(r"(?m)^(?=#+ )", text)
    section = sections.pop(at := chance.randrange(len(sections)))
    match chance.choice(["move", "copy", "delete", "reword", "renumber", "demote"]):
        case "move":
            sections.insert(chance.randrange(len(sections) + 1), section + "\n")
        case "copy":
            sections[at:at] = [section + "\n", section]
        case "reword":
            sections.insert(at, f"{section}\n{chance.choice(INSERTIONS)}\n\n")
        case "renumber":
            sections.insert(at, re.sub(r"\d+", lambda number: str(int(number[0]) + chance.randrange(9)), section))
        case "demote":
            sections.insert(at, "#" + section)
    return "".join(sections)


@pytest.mark.parametrize("seed", range(3))
def test_warm_equals_cold_after_sections_are_edited_moved_and_deleted(tmp_path, seed):
    chance = random.Random(seed)
    book = Path(shutil.copytree(chance.choice(LABELLED), tmp_path / "book"))
    outcome(book)
    for _ in range(5):
        for file in chance.choices(sorted(book.glob("[0-9]*.md")), k=4):
            file.write_text(rearranged(file.read_text(encoding="utf-8"), chance), encoding="utf-8")
        assert outcome(book) == outcome(book, cache=False)


def test_an_edit_extracts_only_the_sections_near_it(write, monkeypatch):
    wares = "".join(f"## {name}\n\nIt costs 2 coins.\n\nIt is old.\n\nIt is dry.\n\n" for name in WARES)
    write({"1.md": f"# Wares\n\n{wares}"})
    outcome(".")
    titles, extract = [], section_facts.section_facts
    monkeypatch.setattr(section_facts, "section_facts", lambda each: titles.append(each.section.title) or extract(each))
    write({"1.md": f"# Wares\n\n{wares.replace('2 coins', '20 coins', 1)}"})
    warm = outcome(".")
    assert titles == ["Wares", "Rope", "Tent"]
    assert warm == outcome(".", cache=False)


@pytest.mark.parametrize("book", LABELLED[::8], ids=lambda book: book.name)
def test_extractors_read_no_more_than_a_section_s_digest_covers(book, monkeypatch):
    """Everything else is taken away, so an extractor that reads further fails here and not in a user's cache."""
    extract = section_facts.section_facts

    def confined(reading):
        section, reach = reading.section, set(blocks_in_reach(reading))
        headings = {each.opening.blocks.start for each in section.upwards() if each.is_headed}
        blocks, by_block = (
            [each if at in kept else NotImplemented for at, each in enumerate(everything)]
            for everything, kept in ((reading.document.blocks, reach | headings), (reading.by_block, reach))
        )
        document = replace(reading.document, blocks=blocks, links=None, comments=None, front_matter=None)
        with monkeypatch.context() as patch:
            for other in (*list(section.upwards())[1:], *(each for each in section.children if each.is_headed)):
                patch.setattr(other, "children", None)
            entries = reading.table if reading.is_table else None
            facts = extract(replace(reading, document=document, by_block=by_block, vocabulary=None, table=entries))
        assert facts == extract(reading)
        return facts

    monkeypatch.setattr(section_facts, "section_facts", confined)
    assert load_book(book).graph.all_facts()


def test_a_header_row_is_noticed_when_only_its_tags_change(write):
    rows = "<tr><X>1</X><X>2</X><X>3</X></tr>" + "<tr><td>4</td><td>5</td><td>6</td></tr>" * 2
    table = f"# Wares\n\n<table>{rows}</table>\n"
    for tag in ("th", "td", "th"):
        write({"1.md": table.replace("X", tag)})
        assert outcome(".") == outcome(".", cache=False)


def test_a_rename_that_a_chapter_announces_moves_with_its_text(write):
    announcement = "Playtesters knew Grit as Nerve.\n"
    write({"1.md": f"# Grit\n\n{announcement}", "2.md": "# Fear\n\nRoll 2 Nerve.\n"})
    assert [finding.rule for finding in outcome(".")[2]] == ["stale-term"]
    write({"1.md": f"# Grit\n\nIt keeps you going.\n\n{announcement}"})
    assert outcome(".") == outcome(".", cache=False)


def test_a_new_deviation_table_is_held_against_chapters_already_read(write):
    write({"1.md": "# Wrecks\n\n| d100 | Result |\n|---|---|\n| 1–80 | Soaked |\n| 81–100 | Drowned |\n"})
    assert not outcome(".")[2]
    write({"deviations.md": "| Rule | What changes |\n|---|---|\n| Wrecks | The table ends at 91–100 (Drowned). |\n"})
    assert [finding.rule for finding in outcome(".")[2]] == ["value-conflict"]


def test_the_table_is_read_again_only_for_a_term_that_it_asked_about(write, monkeypatch):
    write({"deviations.md": "| Ironclad | Saltmarsh |\n|---|---|\n| Nerve | Grit |\n| Brawn | Might |\n"})
    write({"1.md": "# Rules\n\nRoll 2 Nerve.\n"})
    before = outcome(".")
    readings, read = [], table._table
    monkeypatch.setattr(table, "_table", lambda *given: readings.append(1) or read(*given))
    write({"2.md": "# Lanterns\n"})
    assert outcome(".")[2] == before[2]
    assert not readings
    write({"2.md": "# Grit\n\n# Might\n"})
    warm = outcome(".")
    assert [finding.rule for finding in warm[2]] == ["stale-term"]
    assert warm == outcome(".", cache=False)


def test_a_new_ban_is_held_against_chapters_already_read(write):
    write({"1.md": "# Travel\n\nA ghoul can cross running water.\n", "2.md": "# Ghouls\n\nThey lurk.\n"})
    assert not outcome(".")[2]
    write({"2.md": "# Ghouls\n\nA ghoul can never cross running water.\n"})
    assert [finding.rule for finding in outcome(".")[2]] == ["opposite-claim"]


def test_a_new_term_recompiles_only_the_files_that_hold_it(write, extracted):
    write({"1.md": "# One\n", "2.md": "# Two\n\nCarry a storm lantern.\n", "3.md": "# Three\n\nA storm. A lantern.\n"})
    outcome(".")
    extracted.clear()
    outcome(".")
    assert extracted == []
    write({"1.md": "# One\n\n## Storm Lanterns\n"})
    outcome(".")
    assert sorted(extracted) == ["1.md", "2.md"]


@pytest.fixture
def edit(draft):
    def add(name, text):
        with (draft / name).open("a", encoding="utf-8") as file:
            file.write(f"\n{text}\n")

    return add


def test_a_small_edit_leaves_the_stored_book_as_it_is(draft, edit, book_cache, extracted):
    outcome(draft)
    (whole,) = book_cache.iterdir()
    stored = whole.read_bytes()
    for text in ("It rains.", "It snows."):
        edit("01-characters.md", text)
        outcome(draft)
    assert whole.read_bytes() == stored
    extracted.clear()
    warm = outcome(draft)
    assert extracted == []
    assert warm == outcome(draft, cache=False)


def test_a_file_that_was_edited_earlier_is_not_pickled_again(draft, edit, monkeypatch):
    first, second, *_ = sorted(each.name for each in draft.glob("0*.md"))
    outcome(draft)
    edit(first, "It rains.")
    outcome(draft)
    pickled, dumps = [], pickle.dumps
    monkeypatch.setattr(pickle, "dumps", lambda value, *rest: pickled.append(value) or dumps(value, *rest))
    edit(second, "It snows.")
    outcome(draft)
    assert [each.source.path for each in pickled if isinstance(each, Survey)] == [second]


def test_changes_are_not_applied_to_a_book_that_was_stored_after_them(draft, edit, book_cache, extracted):
    outcome(draft)
    edit("01-characters.md", "It rains.")
    outcome(draft)
    for chapter in draft.glob("0*.md"):
        edit(chapter.name, "It snows.")
    outcome(draft)
    extracted.clear()
    warm = outcome(draft)
    assert extracted == []
    assert warm == outcome(draft, cache=False)


@pytest.mark.parametrize("lost", [0, 1])
def test_either_half_of_the_cache_may_be_lost(draft, edit, book_cache, lost):
    outcome(draft)
    edit("01-characters.md", "A bottle costs 3 coins.")
    expected = outcome(draft)
    sorted(book_cache.iterdir())[lost].unlink()
    assert outcome(draft) == expected


def test_facts_share_the_sets_of_words_that_they_repeat(write):
    write({"1.md": "# Wares\n\n| Ware | Price |\n|---|---|\n| Rope | 2 |\n| Tent | 9 |\n"})
    outcome(".")
    rope, tent = (each.phrasing for each in outcome(".")[0] if getattr(each, "phrasing", None))
    assert rope.unit is tent.unit


def test_unsaved_text_is_read_but_never_stored(draft, book_cache):
    file = draft / "01-characters.md"
    assert load_book(draft, overlay={file: "# Unsaved\n"}).sources[file.name].text == "# Unsaved\n"
    assert not book_cache.exists()
    assert load_book(draft).sources[file.name].text == file.read_bytes().decode()


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-40], lambda data: data.replace(b"Near", b"Fear")]
)
def test_a_damaged_cache_is_ignored(draft, book_cache, damage):
    expected = outcome(draft)
    (file,) = book_cache.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert outcome(draft) == expected


def test_another_version_s_cache_is_ignored(draft, extracted, monkeypatch):
    outcome(draft)
    monkeypatch.setattr(cache, "_code_version", lambda: b"another")
    outcome(draft)
    assert len(extracted) == 2 * len(set(extracted))


def test_an_unwritable_cache_is_ignored(draft, book_cache):
    book_cache.write_text("a file where the folder should be")
    assert outcome(draft) == outcome(draft, cache=False)


def test_a_cache_inside_the_book_is_never_loaded(draft, book_cache, monkeypatch, extracted):
    outcome(draft)
    shutil.copytree(book_cache, draft / ".cache" / "books")
    monkeypatch.setattr(cache, "user_cache_path", lambda name: draft / ".cache")
    outcome(draft)
    assert len(extracted) == 2 * len(set(extracted))


def test_the_cache_is_bounded(write, book_cache, monkeypatch):
    write({f"{number}/a.md": "# Rules\n" for number in range(4)})
    outcome("0")
    monkeypatch.setattr(cache, "MOST_BYTES", next(book_cache.iterdir()).stat().st_size * 2.5)
    for folder in "123":
        outcome(folder)
    assert len(list(book_cache.iterdir())) == 2


@pytest.mark.parametrize("start_method", multiprocessing.get_all_start_methods()[:2])
def test_several_processes_give_the_same_book(draft, monkeypatch, start_method):
    (draft / "05-broken.docx").write_bytes(b"broken")
    monkeypatch.setattr(workers, "BYTES_PER_PROCESS", 100)
    sizes = []

    def pool(size, **options):
        sizes.append(size)
        return ProcessPoolExecutor(size, multiprocessing.get_context(start_method), **options)

    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", pool)
    assert outcome(draft, processes=2) == outcome(draft, cache=False) == outcome(draft)
    assert sizes == [2, 2]


@pytest.mark.parametrize("seed", range(2))
def test_warm_on_two_cores_equals_cold_on_one(tmp_path, monkeypatch, seed):
    chance = random.Random(seed)
    book = Path(shutil.copytree(chance.choice(LABELLED), tmp_path / "book"))
    monkeypatch.setattr(workers, "_SLOW_TO_LOAD", 0)
    monkeypatch.setattr(workers, "BYTES_PER_PROCESS", 10_000)
    monkeypatch.setattr(workers, "_BYTES_PER_COPY", 100)
    outcome(book)
    for _ in range(3):
        file = chance.choice(sorted(book.glob("[0-9]*.md")))
        file.write_text(rearranged(file.read_text(encoding="utf-8"), chance), encoding="utf-8")
        assert outcome(book, processes=2) == outcome(book, cache=False)


@pytest.mark.parametrize("is_one_file", [False, True])
def test_copies_of_the_process_give_the_same_book(draft, monkeypatch, is_one_file):
    if is_one_file:
        first, *rest = sorted(draft.glob("0*.md"))
        first.write_bytes(b"\n".join(each.read_bytes() for each in (first, *rest)))
        for each in rest:
            each.unlink()
    counts, spread = [], workers.spread
    monkeypatch.setattr(workers, "_BYTES_PER_COPY", 100)
    monkeypatch.setattr(workers, "_BULK", 0.5)
    monkeypatch.setattr(workers, "can_fork", lambda: True)  # where it cannot, the shares are still made
    monkeypatch.setattr(workers, "spread", lambda *given: counts.append(given[2]) or spread(*given))
    assert outcome(draft, processes=3) == outcome(draft, cache=False) == outcome(draft)
    assert counts.count(3) == (1 if is_one_file else 2)


def test_the_files_that_a_second_process_looked_for_are_known(write, monkeypatch):
    """The last result holds only while they are still missing, or still there."""
    monkeypatch.setattr(workers, "BYTES_PER_PROCESS", 1)
    write({"1.md": "# Rules\n\nSee [the map](map.png).\n"})
    book = load_book(".", processes=2)
    assert [finding.rule for finding in check_book(book).findings] == ["broken-link"]
    assert book.has_spare_core
    assert book.probed["map.png"] is False
