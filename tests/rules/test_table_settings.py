"""Settings that differ by seat or by the size of the table."""

from pathlib import Path

import pytest

import simulate
from simulate.testing import scene  # noqa: F401


def value_of(key, players, **options):
    return next(
        row["value"] for row in simulate.list_rules("antidote", players=players, **options) if row["key"] == key
    )


def test_a_setting_for_one_size_of_table_holds_there_until_a_later_source_sets_it(cli):
    Path("box").mkdir()
    Path("box/a.toml").write_text("[players_2]\nstart_breaths = 30")
    Path("box/b.toml").write_text("start_breaths = 40")
    assert [value_of("start_breaths", players, rules="box") for players in (2, 3)] == [30, 40]
    assert value_of("start_breaths", 2, rules="box", set={"start_breaths": 45}) == 45
    simulate.list_rules("antidote", rules="box", out="written")
    assert [value_of("start_breaths", players, rules="written") for players in (2, 3)] == [30, 40]


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("players_3.start_breaths=lots", "start_breaths:"),
        ("players_9.start_breaths=5", "these rules are for 2 to"),
        ("seat_4.start_breaths=5", "with 4 players the seats are 0 to 3"),
        ("seat_0.max_turns=5", '"max_turns" cannot differ by seat. These can: start_breaths.'),
        ("last_seat.start_breaths=60", "above the cap of 50"),
    ],
)
def test_what_could_not_hold_is_refused(cli, setting, said):
    done = cli("rules", "antidote", "--set", setting)
    assert (done.status, said in done.err) == (2, True), done.err


def test_each_built_in_game_can_make_up_for_going_last(scene):  # noqa: F811
    settings = {"seat_0.start_breaths": 44, "last_seat.start_breaths": 47}
    assert scene("antidote", players=3, set=settings).breaths == [44, 50, 47]
    settings = {"last_seat.start_level": 3, "seat_1.hand_size": 1, "hand_size": 2, "start_level": 1}
    table = scene("drunkquest", players=3, set=settings).rolls(*[3] * 9)
    table.rules.kernel.setup(table.game)
    assert [(each.level, each.hand_size) for each in table.game.table.players] == [(1, 2), (1, 1), (3, 2)]
    for game, key in (("quacks", "starting_rubies"), ("catquest", "energy_regen")):
        rates = simulate.run(game, games=3000, players=2, set={f"last_seat.{key}": 20}).win_rates("seat")
        assert rates.low[1] > simulate.run(game, games=3000, players=2).win_rates("seat").high[1]


def test_an_own_game_sweeps_a_seat_s_setting_and_replays_it(cli, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    game = simulate.new_game("mine")
    points = simulate.sweep(game, vary="last_seat.head_start=0,20", games=60).table()
    assert points[(points.by == "seat") & (points.group == 2)].value.tolist()[1] == 1
    simulate.run(game, games=1, set={"players_3.last_seat.head_start": 20}, out="stored")
    assert cli("replay", "stored", 0).status == 0
