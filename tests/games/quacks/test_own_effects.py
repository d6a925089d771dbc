import shutil

import pytest

import simulate
from tests import ROOT

HOUSE_RULES = ROOT / "experiments" / "house_rules"


@pytest.fixture
def mine(tmp_path):
    folder = shutil.copytree(HOUSE_RULES, tmp_path / "mine")

    def edit(file, old, new):
        assert old in (folder / file).read_text()
        (folder / file).write_text((folder / file).read_text().replace(old, new))
        return folder

    return edit


def test_the_docs_show_the_example_as_it_is():
    page = (ROOT / "docs/how-to/add-a-quacks-book-or-card.md").read_text("utf-8")
    assert (HOUSE_RULES / "effects.py").read_text() in page
    assert (HOUSE_RULES / "numbers.toml").read_text() in page


def test_an_own_book_and_card_act(scene):
    played = scene(rules=HOUSE_RULES, card="harvest").draws(0, "blue 1", "orange", "blue 2", "blue 1", "orange").brew()
    assert played.seats[0].score == 2 + 2


def test_they_belong_to_one_rule_set_alone():
    simulate.list_rules("quacks", rules=HOUSE_RULES)
    with pytest.raises(simulate.InputError, match="is not one of"):
        simulate.list_rules("quacks", set={"books.blue": "echo"})


def test_bots_buy_it_by_its_worth_and_results_flag_it_and_replay():
    weak, strong = (
        simulate.run("quacks", games=300, rules=HOUSE_RULES, set={"amounts.blue.echo.points": points})
        for points in (0, 4)
    )
    assert strong.seats.bought_blue.mean() > weak.seats.bought_blue.mean() + 2
    assert (strong.summary()["caveats"], strong.summary()["stand_ins"]) == ([], ["blue book echo", "Harvest"])
    told = strong.replay(0)
    assert told.matches
    assert "scores 4 [blue book echo]" in told.story


def test_without_an_appraisal_the_results_say_that_bots_cannot_judge_it(mine):
    folder = mine("effects.py", '@appraises(Colour.BLUE, "echo")\n', "")
    assert "cannot judge blue book echo" in repr(simulate.run("quacks", games=10, rules=folder))


def test_an_edit_is_used_at_once_and_replay_names_it(mine, tmp_path):
    simulate.run(
        "quacks", games=1, rules=mine("effects.py", "> 1", "> 0"), strategies="specialist", out=tmp_path / "out"
    )
    edited = mine("effects.py", "> 0", "> 99") / "effects.py"
    told = simulate.replay(tmp_path / "out", 0, trust=edited)
    assert (told.matches, told.changed) == (False, ["effects.py"])


def test_written_rules_take_the_code_along(tmp_path):
    written = simulate.list_rules("quacks", rules=HOUSE_RULES, out=tmp_path)
    assert sorted(map(str, simulate.list_rules("quacks", rules=tmp_path))) == sorted(map(str, written))


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("numbers.toml", "prices.blue.echo = [5, 9, 16]", "", "the rules need prices.blue.echo: a list of 3"),
        ("numbers.toml", '"blue.echo"', '"blue.eco"', 'Did you mean "blue.echo"'),
        (
            "effects.py",
            "pot.counts[Colour.BLUE]",
            "pot.count[Colour.BLUE]",
            'effects.py, line 9: Pot has no field "count"',
        ),
        ("effects.py", '"echo", Moment', "1, Moment", "blue book 1 may have one function per moment"),
        (
            "effects.py",
            "def echo(game: Game, seat: Seat,",
            "def echo(seat, game,",
            r"echo must take \(game, seat, chip\)",
        ),
        ("effects.py", "\n@", "\n# @", "defines no effect"),
    ],
)
def test_mistakes_are_bad_input(mine, file, old, new, message):
    with pytest.raises(simulate.InputError, match=message):
        simulate.run("quacks", games=10, rules=mine(file, old, new))


def test_a_failing_effect_is_named(mine):
    folder = mine("effects.py", "seat.pot.counts[Colour.BLUE]", "seat.pot.counts[seat.index + 90]")
    with pytest.raises(simulate.GameError, match=r"game \d+, turn \d: blue book echo failed with IndexError"):
        simulate.run("quacks", games=10, rules=folder)


def own_card(tmp_path, moment, body):
    code = "from simulate.games.quacks.modding import *\n"
    code += f"@card('mine', Moment.{moment})\ndef mine(game, seat):\n    {body}\n"
    (tmp_path / "mine.py").write_text(code)
    return tmp_path


def test_a_penalty_takes_no_more_than_a_player_has(scene, tmp_path):
    rules = own_card(tmp_path, "OPEN", "gain_points(game, seat, -5); gain_rubies(game, seat, -5)")
    played = scene(rules=rules, card="mine")
    played.seats[0].score = 7
    assert [(seat.score, seat.rubies) for seat in played.brew().seats] == [(2, 0), (0, 0)]


def test_rats_gained_after_brewing_count_in_the_next_round(scene, tmp_path):
    played = scene(rules=own_card(tmp_path, "SCORE", "gain_rats(game, seat, 3)"), card="mine").rolls("1 ruby", "1 ruby")
    assert [seat.pot.start for seat in played.play().brew().seats] == [3, 3]


def test_a_card_for_the_whole_table_takes_no_seat(tmp_path):
    with pytest.raises(simulate.InputError, match=r"mine.py, line 2: .* loop over game.seats"):
        simulate.list_rules("quacks", rules=own_card(tmp_path, "REVEAL", "gain_points(game, seat, 1)"))
