import re
from pathlib import Path

from tests import ROOT

HERE = Path(__file__).parent
RULES = (ROOT / "docs/reference/quacks/rules.md").read_text(encoding="utf-8")


def test_every_numbered_rule_and_open_point_has_a_test_that_cites_it():
    numbered = set(re.findall(r"(?:\*\*|^\| )((?:Q|OP)\d+)(?:\*\*| \|)", RULES, re.MULTILINE))
    names = [name for file in HERE.glob("test_*.py") for name in re.findall(r"^def (test_\w+)", file.read_text(), re.M)]
    cited = {word.upper() for name in names for word in name.split("_")}
    assert numbered == {f"Q{number}" for number in range(1, 155)} | {f"OP{number}" for number in range(1, 30)}
    assert {*numbered, "D1", "D2", "D3", "D5", "D6"} - cited == set()
