"""The pages' search, in a real browser."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH")

# Presses "/", types each query, and notes what is then on show.
DRIVER = """<script>
document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "/", bubbles: true }));
const seen = %s.map((query) => {
  document.activeElement.select();
  document.execCommand(query ? "insertText" : "delete", false, query);
  return [...document.querySelectorAll(%s)].filter((each) => each.checkVisibility()).map((each) => each.textContent);
});
document.body.dataset.seen = JSON.stringify(seen);
</script>"""


def searched(page, queries, selector):
    driven = Path("reports/driven.html").resolve()
    driver = DRIVER % (json.dumps(queries), json.dumps(selector))
    driven.write_text(Path(page).read_text(encoding="utf-8") + driver, encoding="utf-8")
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync --dump-dom"
    flags += " --no-sandbox" if hasattr(os, "geteuid") and os.geteuid() == 0 else ""
    command = [CHROMIUM, *flags.split(), f"--user-data-dir={Path('.profile').resolve()}", driven.as_uri()]
    dom = subprocess.run(command, capture_output=True, check=True, timeout=180).stdout
    return json.loads(BeautifulSoup(dom, "html.parser").body["data-seen"])


def test_a_sheet_shows_only_the_rules_that_match(ferry, run):
    run("build", "--format", "html")
    seen = searched("reports/quick-reference.html", ["BISHOP fog", "walrus", ""], "h2, #_status")
    assert seen == [["1 match", "Tolls"], ["No matches"], ["", "Rowing", "Tolls", "Wrecks"]]


def test_the_index_searches_every_page(ferry, run):
    run("build", "--format", "html")
    assert searched("reports/index.html", ["bishop"], "#_results .pointer") == [["Quick Reference", "Fares"]]
