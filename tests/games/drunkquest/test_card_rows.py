"""Card rows that make no sense are refused, with their file, row and column."""

import pytest

import simulate
from simulate.testing.rows import write_table
from tests.games.drunkquest.props import monster, treasure

GOOD = {
    "monsters": monster("good"),
    "treasures": treasure("good", "action"),
    "heroes": {"id": "good", "minus": "play: self draw 1"},
    "realms": {"id": "good", "effects": "on_run: self draw 1"},
}
RING = {"kind": "permanent", "slot": "ring"}
BAD = [
    ("monsters", {"drinks": 1000}, "drinks", "from 0 to 999"),
    ("monsters", {"treasures": 61}, "treasures", "from 0 to 60"),
    ("monsters", {"levels": 10}, "levels", "from 0 to 9"),
    ("monsters", {"boss": "maybe"}, "boss", "maybe"),
    ("monsters", {"boss": "yes", "levels": 1}, "levels", "a Boss awards no level"),
    ("monsters", {"effects": "turn_start: self drink 1"}, "effects", "turn_start"),
    ("monsters", {"effects": "on_reveal: holder drnk 1"}, "effects", 'Did you mean "drink"'),
    ("treasures", {"kind": "hero"}, "kind", "hero"),
    ("treasures", {"kind": "permanent"}, "slot", "a Permanent needs its slot"),
    ("treasures", {"kind": "permanent", "slot": "realm"}, "slot", "realm"),
    ("treasures", {"slot": "ring"}, "slot", "only a Permanent has a slot"),
    ("treasures", {"kind": "interrupt"}, "answers", "an Interrupt must name"),
    ("treasures", {"kind": "interrupt", "answers": "acton"}, "answers", 'Did you mean "action"'),
    ("treasures", {"answers": "instant"}, "answers", "only an Interrupt or an Instant"),
    ("treasures", {**RING, "answers": "instant"}, "answers", "only an Interrupt or an Instant"),
    ("treasures", {"effects": "play: answered_card cancel"}, "effects", "needs a card that answers others"),
    ("treasures", {"effects": "on_pass: self draw 1"}, "effects", 'only a Permanent waits for "on_pass"'),
    ("treasures", {"effects": "play: self reroll what=help"}, "effects", "what=run or what=hero"),
    ("treasures", {"effects": "play: self roll_bonus 1 what=action"}, "effects", "what=run or what=hero"),
    ("treasures", {"effects": "play: self draw 1 roll_at_least=7"}, "effects", "from 2 to 6"),
    ("treasures", {"effects": "; ".join(["play: self draw 1"] * 7)}, "effects", "6"),
    ("treasures", {**RING, "effects": "passive: self hand_limit 1 cost_drinks=1"}, "effects", "always acts"),
    ("treasures", {**RING, "effects": "passive: chosen hand_limit 1"}, "effects", "always acts"),
    ("heroes", {"plus": "play: self draw 1 cost_drinks=1"}, "plus", "has no cost"),
    ("heroes", {"minus": "play: answered_card cancel"}, "minus", "needs a card that answers others"),
    ("heroes", {"minus": "on_pass: self draw 1"}, "minus", "on_pass"),
    ("realms", {"effects": "play: self draw 1"}, "effects", "play"),
    ("realms", {"effects": "turn_start: holder drink 1"}, "effects", "there is no monster"),
    ("realms", {"effects": "turn_start: self draw 1 only=boss"}, "effects", "there is no monster"),
]


@pytest.mark.parametrize(("name", "cells", "column", "cause"), BAD)
def test_a_bad_row_is_refused_with_its_place(tmp_path, name, cells, column, cause):
    file = write_table(tmp_path / f"{name}.csv", [GOOD[name], {**GOOD[name], "id": "bad", **cells}])
    with pytest.raises(simulate.InputError) as refusal:
        simulate.list_rules("drunkquest", rules=file)
    place = f'{name}.csv, row 3, column "{column}": '
    assert place in str(refusal.value)
    assert cause in str(refusal.value).split(place)[1]
    assert "row 2" not in str(refusal.value)


def test_a_box_with_no_monster_is_refused(tmp_path):
    file = write_table(tmp_path / "monsters.csv", [monster("absent", copies=0)])
    with pytest.raises(simulate.InputError, match=r"monsters\.csv.*no monster to reveal"):
        simulate.list_rules("drunkquest", rules=file)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"start_level": 0}, "min_level must be at most start_level"),
        ({"start_level": 6}, "start_level must be below win_level"),
        ({"least_capacity": 145}, "least_capacity must be at most most_capacity"),
    ],
)
def test_settings_out_of_order_are_refused(settings, cause):
    with pytest.raises(simulate.InputError, match=cause):
        simulate.list_rules("drunkquest", set=settings)
