"""Which numbers a game's rules hold, and which of them the names of its tests cite."""

import re

from tests import ROOT


def in_the_rules(game, pattern):
    text = (ROOT / "docs/reference" / game / "rules.md").read_text(encoding="utf-8")
    return {int(number) for number in re.findall(pattern, text, re.MULTILINE)}


def in_test_names(game, pattern):
    sources = [file.read_text(encoding="utf-8") for file in (ROOT / "tests/games" / game).glob("test_*.py")]
    names = [name for source in sources for name in re.findall(r"^def (test_\w+)", source, re.MULTILINE)]
    return {int(number) for name in names for number in re.findall(pattern, name)}


def uncited_rules(game, letter, at_least):
    """A rule is a line such as "- A7. ...", and `test_a7_...` cites it."""
    numbered = in_the_rules(game, rf"^- {letter}(\d+)\.")
    assert numbered >= set(range(1, at_least + 1))
    return numbered - in_test_names(game, rf"_{letter.lower()}(\d+)(?=_|$)")


def uncited_scenarios(game, at_least):
    """A scenario is a line such as "7. ...", and `test_scenario_7_...` cites it."""
    numbered = in_the_rules(game, r"^(\d+)\. ")
    assert numbered >= set(range(1, at_least + 1))
    return numbered - in_test_names(game, r"_scenario_(\d+)_")
