"""A card with an unmodelled part is in no ranking and no finding."""

import pytest

import simulate
from tests.studies.planted import CHEAP_BOTS

CLAW = {"attacks.claw_1.effects": "unmodelled: hits twice"}


def test_impact_lists_it_with_its_cause_and_no_effect():
    # The part that is modelled would put it first by far.
    change = {"treasures.copper.effects": "play: self level 4; unmodelled: sing a song"}
    study = simulate.impact("drunkquest", only="copper,silver", set=change, strategies="party", games=200)
    summary = study.summary()
    assert [row["name"] for row in summary["items"]] == ["silver"]
    assert [(row["name"], row["cause"]) for row in summary["untested"]] == [("copper", "unmodelled: sing a song")]
    assert "Copper" not in " ".join(study.findings)
    assert "sing a song" in str(study)


@pytest.mark.parametrize(
    ("game", "card", "change", "cause"),
    [
        ("catquest", "tiger_1", CLAW, "its attack Claw is unmodelled: hits twice"),
        ("antidote", "wyvern", {"drops.wyvern_wing.effects": "unmodelled"}, "its Drop Wyvern Wing is unmodelled"),
        ("drunkquest", "rum_ogre", {"monsters.rum_ogre.effects": "unmodelled"}, "unmodelled"),
    ],
)
def test_a_study_of_nothing_else_plays_no_game(no_play, tmp_path, game, card, change, cause):
    study = simulate.impact(game, only=card, set=change, strategies=CHEAP_BOTS[game], out=tmp_path / "out")
    assert {row["name"]: row["cause"] for row in study.summary()["untested"]}[card] == cause
    assert "Nothing was measured" in str(study)
    assert cause in (tmp_path / "out" / "report.md").read_text("utf-8")


@pytest.mark.slow
def test_exploit_tries_it_as_no_bargain():
    change = {"teams": "build", "items.kibble.effects": "unmodelled"}
    study = simulate.exploit("catquest", only="brawler", set=change, strategies="brawler", budget=200, games=100)
    tried = set(study.table("bargains").item)
    assert "Cream" in tried
    assert "Kibble" not in tried


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "card", "other", "change"),
    [
        ("drunkquest", "mage", "bard", {"heroes.mage.minus": "play: self level 2; unmodelled"}),
        ("catquest", "tiger", "lynx", CLAW),
    ],
)
def test_a_report_ranks_the_others(tmp_path, game, card, other, change):
    simulate.run(game, set=change, strategies=CHEAP_BOTS[game], games=600, out=tmp_path / "run")
    report = simulate.write_report(tmp_path / "run")
    groups = " ".join(map(str, report.table("views").group)).split()
    assert other in groups
    assert card not in groups + " ".join(report.findings).split()
    assert f"since a part is unmodelled: {card}." in (tmp_path / "run" / "report.md").read_text("utf-8").lower()
