"""A total that cards drive past what its column holds stops the run, and names the field."""

import pytest

import simulate
from simulate.errors import GameError
from simulate.framework.kernel.counters import checked_sum
from simulate.testing import scene  # noqa: F401
from simulate.testing.rows import write_table
from tests.games.antidote.made_up import loot

LARGEST = 2**31 - 1


def test_the_largest_total_fits_and_the_next_does_not():
    add = checked_sum("drinks")
    assert add(LARGEST - 1, 1) == LARGEST
    for total, amount in ((LARGEST, 1), (-LARGEST, -2)):
        with pytest.raises(OverflowError, match="drinks"):
            add(total, amount)


def test_drunkquest_drinks_that_set_off_drinks(tmp_path):
    effects = "; ".join(["on_drink: all drink 99"] * 6)
    monster = {"name": "m", "copies": 60, "drinks": 999, "treasures": 1, "effects": effects}
    write_table(tmp_path / "monsters.csv", [monster])
    write_table(tmp_path / "realms.csv", [{"name": "r", "copies": 8, "effects": effects}])
    with pytest.raises(GameError, match="est_seconds has grown past"):
        simulate.run("drunkquest", games=1, players=6, rules=tmp_path, set={"drink_seconds": 60})


def test_quacks_points_for_rats_that_points_bring():
    changes = {row["key"]: 0 for row in simulate.list_rules("quacks") if row["key"].endswith(".copies")}
    changes |= {"cards.rats_are_your_friends.copies": 30, "cards.rats_are_your_friends.rewards": ["99 vp per rat"]}
    with pytest.raises(GameError, match="score has grown past"):
        simulate.run("quacks", games=1, strategies="odds", set={**changes, "rounds": 30})


def test_drunkquest_nobody_goes_out_without_a_capacity_before_the_drinks_stop_the_run(scene):
    game = scene("drunkquest")
    game.players[0].drinks = LARGEST - 6
    game.turn(seat=0)
    assert (game.players[0].drinks, game.players[0].is_in) == (LARGEST, True)
    with pytest.raises(OverflowError, match="drinks"):
        game.turn(seat=0)


@pytest.mark.parametrize(("field", "breaths"), [("gained", 5), ("lost_cards", -5)])
def test_antidote_breaths_from_cards(scene, field, breaths):
    game = scene("antidote", **loot("odd", f"on_gain: self breaths {breaths}"))
    setattr(game.breathes(0, 20).tallies[0], field, LARGEST - 4)
    with pytest.raises(OverflowError, match=field):
        game.holds(0, "odd")


@pytest.mark.parametrize(("cat", "field"), [(0, "damage_taken"), (6, "damage_dealt")])
def test_catquest_damage(scene, cat, field):
    game = scene("catquest")
    setattr(game.game.cat_rows[cat], field, LARGEST - 59)
    with pytest.raises(OverflowError, match="damage"):
        game.loses(0)
