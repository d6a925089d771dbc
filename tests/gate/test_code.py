"""Which cards an edit to code reaches."""

from pathlib import Path

import pytest

from simulate.gate.baselines import facts_of
from simulate.gate.code import cards_reached, code_changes
from simulate.planning.items import items_of
from simulate.planning.setups import Setup
from tests.charms import GAME, edit_sheet
from tests.gate.conftest import rewrite

WORDS = """
from helpers import WEAK as TIMES


@game.effect
def gleam(g, user, target):
    '''{target} gains a little.'''
    g.resources[target][POINTS] += TIMES


@game.defines
def setup(g):
    g.resources[0][POINTS] = 0


careful = """


@pytest.mark.usefixtures("charms")
@pytest.mark.parametrize(
    ("old", "new", "reached"),
    [
        ("+= TIMES", "+= 2 * TIMES", ({"twig"}, False)),
        ("WEAK as", "STRONG as", (set(), True)),
        ("@game.defines\ndef setup(g):\n    g.resources[0][POINTS] = 0", "", (set(), True)),
        ("careful = ", "@game.tie_break\ndef seats(g, seat):\n    return seat\n\n\ncareful = ", (set(), True)),
        ("from simulate import kit", "import math\nfrom simulate import kit", (set(), False)),
    ],
)
def test_an_effect_reaches_its_cards_and_other_code_the_whole_game(old, new, reached):
    Path("helpers.py").write_text("WEAK, STRONG = 1, 5")
    rewrite(GAME, "careful = ", WORDS)
    edit_sheet("Twig,1,score: points 2", "Twig,1,score: gleam")
    before = facts_of(Setup(GAME, {}).plan(), Path())["code"]
    rewrite(GAME, old, new)
    plan = Setup(GAME, {}).plan()
    assert cards_reached(code_changes(before, facts_of(plan, Path())["code"]), plan, items_of(plan)) == reached
