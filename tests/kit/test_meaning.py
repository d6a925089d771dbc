"""A user's game means what Python means, or is refused with its line."""

import json
from pathlib import Path

import pytest

import simulate
from tests.kit.small_games import place_of, small_game

pytestmark = pytest.mark.slow

THREE_CARDS = "for card in (1, 2, 9):\n    table.cards.append(card)"
MARKET = "for worth in (9, 2, 1):\n    table.spare.worth = worth\n    table.row.append(table.spare)"
HELPERS = """\
def refill(table):
    table.spare.worth = 50
    table.row.append(table.spare)
def restock(table):
    table.row.clear()
    refill(table)"""


def refusal(cli, *arguments):
    done = cli("run", "small.py", "-n", 40, *arguments)
    assert done.status in (2, 4), done.out
    assert "Traceback" not in done.err
    return done.err


# Each is the whole turn when the setting `zero` has its number, so that one compile serves them all.
STOPS = [
    ("table.points[seat] = g.choose(seat, PICK, 1 << 66 + zero)", "bit 62"),
    ("table.points[seat] = (zero << 40) * (zero << 40) // (zero << 40) // (zero << 40)", "grew past"),
    ("table.points[seat] = int(64 * 2 ** -zero)", "negative power"),
    ("table.cards.append(1 << 36 + zero)", "holds at most"),
    ("table.points[seat] = 1 << 30 + zero", "holds at most"),
    ("table.flag = zero", "only True or False"),
    ("table.cards.delete(zero - 4)", "out of range"),
    ("table.points[seat] = table.cards.pluck(-zero)", "out of range"),
    ("table.points[seat] = bonus", 'the variable "bonus" has no value'),
    ("top = table.row[-1]; table.row.pop(); refill(table); table.points[seat] = top.worth", '"top" is used after'),
    ("first = table.row[0]; restock(table); table.points[seat] = first.worth", '"first" is used after'),
    ("table.row[0], table.row[1] = table.row[1], table.row[0]", "record"),
]


def test_what_compiled_code_cannot_hold_stops_the_run_at_its_line(cli, shared_build):
    turn = "\n".join(f"if zero == {number}:\n    {line}" for number, (line, _) in enumerate(STOPS[:-1], 1))
    small_game(f"if zero == 0:\n    bonus = 5\n{turn}", f"{THREE_CARDS}\n{MARKET}", top=HELPERS)
    for number, (line, said) in enumerate(STOPS[:-1], 1):
        message = refusal(cli, "--set", f"zero={number}")
        assert said in message, message
        assert place_of(line) in message, message


def test_a_swap_of_records_is_refused(cli):
    small_game(STOPS[-1][0], MARKET)
    assert place_of(STOPS[-1][0]) in refusal(cli)


def test_a_stack_changed_in_its_loop_and_a_record_taken_out_act_as_in_a_list(cli):
    turn = """\
for card in table.cards:
    if card == 1:
        table.cards.delete(table.cards.find(card))
    if card == 9:
        table.points[seat] += 100
taken = table.row.pluck(0)
table.points[seat] += taken.worth"""
    file = small_game(turn, f"{THREE_CARDS}\n{MARKET}")
    assert simulate.run(file, games=1).seats.score.tolist() == [109, 101]


def test_a_field_s_default_is_refused(cli):
    small_game("pass", top="class Hero(kit.Record):\n    health: int = 20")
    assert "Hero.health cannot have a default" in refusal(cli)


def test_finished_is_applied_once(cli, plain_python):
    file = small_game("pass", finished="if g.turn >= 2:\n    g.table.points[1] += 1\nreturn g.turn >= 2")
    assert simulate.run(file, games=1).seats.score.tolist() == [0, 1]


def test_score_may_change_nothing(cli):
    small_game("pass", score="g.table.points[seat] += 1\nreturn g.table.points[seat]")
    assert place_of("g.table.points[seat] += 1") in refusal(cli)


@pytest.mark.parametrize(
    ("end", "said"),
    [
        ('game.strategy("keen")\ngame.strategy("Keen")', 'the bot "keen" is already declared'),
        ('game.decision("say", "Again?")', "a name of its own"),
        ("@game.defines\ndef setup(g):\n    pass", "the step setup is already declared"),
        (
            'bot = game.strategy("keen")\n' + "@bot.decides\ndef say(view):\n    return True\n" * 2,
            "already",
        ),
    ],
    ids=["bot", "decision", "step", "answer"],
)
def test_a_second_of_one_name_is_refused(cli, end, said, plain_python):
    small_game("pass", end=end)
    assert said in refusal(cli)


def test_a_bot_that_keeps_notes_in_a_global_is_refused(cli, plain_python):
    bot = """\
asked = []
opener = game.strategy("opener", compiled=False)
@opener.decides
def say(view):
    asked.append(1)
    return len(asked) <= 2"""
    small_game("table.points[seat] += g.confirm(seat, SAY)", end=bot)
    assert "game 0 came out differently when it was played a second time" in refusal(cli)


@pytest.mark.filterwarnings("ignore:overflow")
def test_code_that_means_otherwise_when_compiled_is_refused(cli):
    small_game("table.points[seat] = (np.int8(100 + zero) + np.int8(100)) > 0", top="import numpy as np")
    assert "as plain Python" in refusal(cli)


def test_a_bot_for_a_copy_with_other_fields_is_refused(cli, plain_python):
    original = small_game("table.points[seat] += g.confirm(seat, SAY)", file="original.py")
    reordered = "class Card(kit.Record):\n    cost: int\n    worth: int"
    Path("small.py").write_text(original.read_text().replace("class Card(kit.Record):\n    worth: int", reordered))
    Path("best.py").write_text('from original import game\nbot = game.strategy("best")\n')
    assert "best.py" in refusal(cli, "-s", "best.py")


def test_an_edit_to_a_file_that_the_game_reads_is_seen(cli, plain_python):
    top = "from pathlib import Path\nPRIZE = int(Path(__file__).with_name('prize.txt').read_text())"
    file, prize = small_game("table.points[seat] += PRIZE * (seat + 1)", top=top), Path("prize.txt")
    prize.write_text("3")
    assert simulate.run(file, games=2, out="first").seats.score.tolist() == [3, 6] * 2
    prize.write_text("4")
    assert simulate.run(file, games=2, out="second").seats.score.tolist() == [4, 8] * 2
    for command in ("replay first 0", "run small.py -n 4 --out first --resume", "compare first second"):
        done = cli(*command.split())
        assert "prize.txt" in done.out + done.err, command


def test_an_error_in_a_bot_gives_the_command_that_replays_it(cli, plain_python):
    bot = 'bot = game.strategy("rash")\n@bot.decides\ndef say(view):\n    return 1 // view.rules.zero > 0'
    small_game("table.points[seat] += g.confirm(seat, SAY)", end=bot)
    assert "simulate replay" in refusal(cli)


def test_a_change_to_a_record_that_was_taken_out_and_stored_is_refused(cli):
    small_game("card = table.row.pop()\ntable.row.append(card)\ncard.worth += 3", MARKET)
    assert place_of("table.row.append(card)") in refusal(cli)


def test_a_helper_may_append_and_change_a_record_that_its_caller_holds(cli):
    top = "def grow(table):\n    table.row[0].worth += 1\n    table.row.append(table.spare)"
    turn = "first = table.row[0]\ngrow(table)\ntable.points[seat] = first.worth"
    file = small_game(turn, MARKET, "return g.turn >= 1", top=top)
    assert simulate.run(file, games=1).seats.score.tolist() == [10, 0]


def test_a_global_that_is_seldom_written_is_refused(cli, plain_python):
    bot = """\
seen = []
rare = game.strategy("rare", compiled=False)
@rare.decides
def say(view):
    if view.subject == 1:
        seen.append(1)
    return bool(seen)"""
    small_game("table.points[seat] += g.confirm(seat, SAY, g.roll(seat, 500))", end=bot)
    assert "again after other games" in refusal(cli, "-n", 2000, "--out", "out")
    assert not json.loads(Path("out/manifest.json").read_text())["progress"]["complete"]


def test_an_edit_to_a_file_that_a_library_reads_is_seen(cli, plain_python):
    top = "import pyarrow.csv\nPRIZES = pyarrow.csv.read_csv('prizes.csv')['prize'].to_numpy()"
    small_game("table.points[seat] += PRIZES[0]", top=top)
    Path("prizes.csv").write_text("prize\n3\n")
    assert cli("run", "small.py", "-n", 2, "--out", "out").status == 0
    Path("prizes.csv").write_text("prize\n9\n")
    assert "the file behind the numbers in small.py" in refusal(cli, "--out", "out", "--resume")


def test_a_helper_may_take_true_or_false(cli):
    helper = "def prize(is_first):\n    points = 5 if is_first else 2\n    return points"
    file = small_game("table.points[seat] = prize(seat == 0)", top=helper)
    assert simulate.run(file, games=1).seats.score.tolist() == [5, 2]
