"""Each shipped gate fails an edit that is open to every seat alike, and passes a harmless one."""

import shlex
from pathlib import Path

import pytest

import simulate

pytestmark = pytest.mark.slow

CHECKS = Path(__file__).parents[2] / "experiments" / "checks"
LEVEL_1_CATS = "no level 1 cat is broken"


def failures(verdicts):
    (file,) = verdicts.summary()["files"]
    assert {check["metric"] for check in file["checks"]} == {"impact"}
    return {row["group"]: row for check in file["checks"] for row in check["figures"] if row["verdict"] == "fail"}


def changed(verdicts):
    return [change["key"] for change in verdicts.summary()["files"][0]["changed"]]


def test_quacks_fails_blue_chips_at_one_two_and_three_coins():
    verdicts = simulate.check(CHECKS / "quacks.toml", only="no chip is broken", set={"prices.blue.1": [1, 2, 3]})
    assert verdicts.verdict == "fail"
    assert failures(verdicts)["blue_4"]["low"] > 0
    assert changed(verdicts) == ["prices.blue.1"]


def test_catquest_fails_a_cat_with_its_damage_tripled():
    edit = {"attacks.claw_1.damage": 60, "attacks.maul_1.damage": 120}
    verdicts = simulate.check(CHECKS / "catquest.toml", only=LEVEL_1_CATS, set=edit)
    assert failures(verdicts)["tiger_1"]["low"] > 0


def test_catquest_fails_a_weak_cat_that_becomes_strong_within_the_band():
    edit = {"attacks.bump_2.damage": 75, "attacks.body_slam_2.damage": 120}
    assert "boulder_2" in failures(simulate.check(CHECKS / "catquest.toml", only="no level 2 cat is broken", set=edit))


def test_antidote_fails_a_newly_added_card_and_shows_a_game(cli):
    Path("loot_additions.csv").write_text("id,name,uses,effects\nmagic_die,Magic Die,0,passive: self steps 20\n")
    verdicts = simulate.check(CHECKS / "antidote.toml", only="no Loot card is broken", rules="loot_additions.csv")
    told = cli(*shlex.split(failures(verdicts)["magic_die"]["replay"])[1:])
    assert (told.status, "Magic Die" in told.out) == (0, True)
    assert any("magic_die" in key for key in changed(verdicts))


def test_drunkquest_fails_a_treasure_that_gives_three_levels():
    edit = {"treasures.lucky_dip.effects": "play: self level 3"}
    verdicts = simulate.check(CHECKS / "drunkquest.toml", only="no Treasure is broken", set=edit)
    assert failures(verdicts)["lucky_dip"]["low"] > 0.12


@pytest.mark.parametrize(
    ("game", "check", "edit"),
    [
        ("quacks", "no chip is broken", {"prices.blue.1": [5, 10, 20]}),
        ("catquest", None, {"cats.tiger_1.hp": 61}),
        ("antidote", "no Loot card is broken", {"loot.healing_tonic.effects": "play: self breaths 9"}),
        ("drunkquest", "no Treasure is broken", {"treasures.splash.copies": 5}),
    ],
)
def test_a_harmless_edit_passes(game, check, edit):
    assert changed(simulate.assert_balanced(CHECKS / f"{game}.toml", only=check, set=edit)) == list(edit)
