"""The manual as a whole: its generated parts, its links, and the site that MkDocs builds."""

import json
import re
import runpy
import subprocess
import sys

import pytest

from tests import ROOT
from tests.manual.pages import PAGES

GENERATE = runpy.run_path(ROOT / "docs/tools/generate.py")
LONGEST_TUTORIAL = 1500  # words


def test_generated_parts_are_those_of_todays_code():
    stale = [page for page, text in PAGES.items() if page.startswith("docs/") and GENERATE["generated"](text) != text]
    assert stale == [], "run: python docs/tools/generate.py"
    asked = {part.split()[0] for text in PAGES.values() for part in re.findall("<!-- generated: (.*) -->", text)}
    assert asked >= set(GENERATE["PARTS"])


def anchors_of(text):
    """As a code host makes them."""
    headings = re.findall(r"^#+ (.*)", re.sub(r"^```.*?^```", "", text, flags=re.S | re.M), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere_on_a_code_host():
    broken = []
    for page, text in PAGES.items():
        for path, anchor in re.findall(r"]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", text):
            file = (ROOT / page).parent / path if path else ROOT / page
            if not file.is_file() or (anchor and anchor not in anchors_of(file.read_text("utf-8"))):
                broken.append(f"{page}: {path}#{anchor}")
    assert broken == []


@pytest.mark.slow
def test_the_site_builds_with_no_broken_link_and_can_be_searched(tmp_path):
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", tmp_path]
    built = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    index = json.loads((tmp_path / "search/search_index.json").read_text("utf-8"))
    assert any("break-even" in entry["text"] for entry in index["docs"])


def test_tutorials_are_short():
    lengths = [len(text.split()) for page, text in PAGES.items() if page.startswith("docs/tutorials/")]
    assert len(lengths) == 3 and max(lengths) < LONGEST_TUTORIAL
