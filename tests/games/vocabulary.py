"""Which words of a game's effect vocabulary have a test, and which a row in its docs."""

import re

from tests import ROOT

REFERENCE = ROOT / "docs/reference"


def shows(*words):
    """Marks a test as the proof of these words of the vocabulary."""

    def mark(test):
        test.words = words
        return test

    return mark


def shown_in(*modules):
    tests = [test for module in modules for name, test in vars(module).items() if name.startswith("test_")]
    return {word for test in tests for word in getattr(test, "words", ())}


def section(game, heading):
    """Of the game's effect-words.md: Triggers, Targets, Options, Words or Quantities."""
    page = (REFERENCE / game / "effect-words.md").read_text(encoding="utf-8")
    return page.split(f"\n## {heading}\n")[1].split("\n## ")[0]


def words_with_a_row(text):
    """Those in the first column of its tables, sorted."""
    return sorted(word for cell in re.findall(r"^\| (`.*?) \|", text, re.M) for word in re.findall(r"`(\w+)`", cell))
