import re
from pathlib import Path

HERE = Path(__file__).parent
RULES = (HERE.parent.parent / "docs" / "antidote-rules.md").read_text(encoding="utf-8")


def numbers_in_test_names(pattern):
    sources = [file.read_text(encoding="utf-8") for file in HERE.glob("test_*.py")]
    names = [name for source in sources for name in re.findall(r"^def (test_\w+)", source, re.MULTILINE)]
    return {int(number) for name in names for number in re.findall(pattern, name)}


def test_every_numbered_rule_has_a_test_that_cites_it():
    numbered = {int(number) for number in re.findall(r"^- A(\d+)\.", RULES, re.MULTILINE)}
    assert numbered >= set(range(1, 30))
    assert numbered - numbers_in_test_names(r"_a(\d+)(?=_|$)") == set()


def test_every_scenario_has_a_test():
    numbered = {int(number) for number in re.findall(r"^(\d+)\. ", RULES, re.MULTILINE)}
    assert numbered >= set(range(1, 12))
    assert numbered - numbers_in_test_names(r"_scenario_(\d+)_") == set()
