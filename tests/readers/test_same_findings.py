"""How a book is saved, and how Python happens to order things, changes no finding."""

import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

DRAFT = Path(__file__).parents[2] / "examples" / "draft"


def findings(folder, seed="0"):
    command = [sys.executable, "-c", "from hollowlint.cli import main; main()", "check", "--format=json", "--no-cache"]
    result = subprocess.run(command, cwd=folder, env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True)
    assert result.returncode == 1, result.stderr
    return json.loads(result.stdout)["findings"]


def rules_by_file(folder):
    return Counter((Path(finding["path"]).stem, finding["rule"]) for finding in findings(folder))


def test_hash_seed_and_order_of_creation(tmp_path):
    for path in sorted(DRAFT.glob("*.*"), reverse=True):
        shutil.copy(path, tmp_path)
    assert findings(tmp_path, "1") == findings(DRAFT, "2")


@pytest.mark.skipif(not shutil.which("pandoc"), reason="pandoc writes the Word files")
def test_word_files_that_another_program_wrote(tmp_path):
    for path in DRAFT.glob("*.md"):
        subprocess.run(["pandoc", "--from=gfm", path, "-o", tmp_path / f"{path.stem}.docx"], check=True)
    assert rules_by_file(tmp_path) == rules_by_file(DRAFT)
