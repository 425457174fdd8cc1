"""The wheel holds all that the checkout does, and works away from it."""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PACKAGES = {"hollowlint": "hollowlint", "grammars": "hollowlint/grammars"}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    source, target = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("installed")
    for name in PACKAGES:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--no-isolation"], cwd=source, check=True)
    (wheel,) = (source / "dist").iterdir()
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(target)
    return source, target


def test_no_file_is_left_out(installed):
    source, target = installed
    files = [
        Path(package, file.relative_to(source / name))
        for name, package in PACKAGES.items()
        for file in (source / name).rglob("*")
    ]
    assert [file for file in files if not (target / file).exists()] == []


def test_it_checks_and_builds_the_sample(installed, tmp_path, monkeypatch, run):
    shutil.copytree(ROOT / "manuscript", tmp_path / "book")
    monkeypatch.chdir(tmp_path)
    paths = os.pathsep.join([str(installed[1]), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")])
    environment = os.environ | {"PYTHONPATH": paths, "XDG_CACHE_HOME": str(tmp_path / "cache")}
    # -S leaves the libraries within reach, but not the hook that finds the checkout.
    program = [sys.executable, "-S", "-m", "hollowlint"]
    checked = subprocess.run([*program, "check", "book"], env=environment, stdout=subprocess.PIPE, encoding="utf-8")
    assert checked.stdout == run("check", "book").stdout != ""
    assert not (tmp_path / "cache" / "hollowlint" / "grammars").exists(), "the wheel's own tables should have served"
    subprocess.run([*program, "build", "book"], env=environment, check=True)
    assert "Composure" in Path("reports/quick-reference.md").read_text(encoding="utf-8")
    assert Path("reports/quick-reference.pdf").read_bytes().startswith(b"%PDF")
