import signal
import subprocess
import sys
import textwrap

import pytest

import simulate
from simulate.games import quacks
from simulate.games.quacks import Param

pytestmark = pytest.mark.slow

HEADER = 'from simulate.games import quacks\nfrom simulate.games.quacks import *\nbot = quacks.strategy("mine"{})\n'
BOTH_WAYS = pytest.mark.parametrize("declared", ["", ", compiled=False"], ids=["compiled", "python"])


@pytest.fixture
def write(tmp_path):
    def write_bot(body, decision="keep_drawing", declared="", before=""):
        """The body starts on line 6, plus the lines `before`."""
        function = f"@bot.decides\ndef {decision}(view, params, memory):\n{textwrap.indent(body, '    ')}\n"
        (tmp_path / "mine.py").write_text(before + HEADER.format(declared) + function)
        return tmp_path / "mine.py"

    return write_bot


def seats(bot, games=30, **options):
    return simulate.run("quacks", games=games, strategies=bot, **options).seats.drop(columns="strategy")


@BOTH_WAYS
def test_a_bot_that_spells_out_threshold_plays_its_games(write, declared):
    path = write("return view.me.pot.white_total < params.white", declared=", white=Param(6, 1, 9)" + declared)
    assert seats(f"{path}:white=7").equals(seats("threshold:white=7"))


def test_a_base_makes_the_other_decisions(write):
    path = write("return view.me.pot.is_shielded or chance_to_explode(view.me) <= 0.1", declared=', base="odds"')
    assert seats(path).equals(seats("odds:risk=0.1,catch_up=0"))


def test_a_python_bot_may_use_all_of_python_and_the_compiled_appraisals(write):
    body = "outlook = Outlook(presence=0.5, ruby=1.0)\noutlook.add(Chip.GREEN_1, 2)\n"
    body += "assert book_worth(view, outlook, Colour.GREEN) == 1.0\n"
    body += "return sum(value_of(chip) for chip in view.me.pot.chips if is_white(chip)) < {'stop': 6}['stop']"
    assert seats(write(body, declared=", compiled=False"), 3).equals(seats("threshold", 3))


def test_helpers_lists_numpy_and_print_compile(write, capfd):
    before = "import numpy as np\nLIMITS = np.array([6, 6])\n"
    before += "def total(chips):\n    return sum([value_of(c) for c in chips if is_white(c)])\n"
    path = write(
        "if view.table.round == 9:\n    print('round', view.table.round)\nreturn total(view.me.pot.chips) < LIMITS[1]",
        before=before,
    )
    assert seats(path, 3).equals(seats("threshold", 3))
    assert "round 9" in capfd.readouterr().out


@BOTH_WAYS
def test_memory_is_a_seats_own_and_is_wiped_between_games(write, declared):
    before = "from simulate.games.quacks import Record\nclass Notes(Record):\n    asked: int\n"
    path = write("memory.asked += 1\nreturn memory.asked <= 2", declared=", memory=Notes" + declared, before=before)
    assert set(seats(path, set={"fortune_cards": False, "rounds": 2, "unlock.blue": 9}).draws) == {4}


def test_edits_to_a_bot_and_to_its_neighbour_are_used_at_once(write, tmp_path):
    for white in (5, 7):
        (tmp_path / "numbers_of_mine.py").write_text(f"WHITE = {white}\n")
        path = write("return view.me.pot.white_total < WHITE", before="from numbers_of_mine import WHITE\n")
        assert seats(path).equals(seats(f"threshold:white={white}"))
    assert seats(write("return view.me.pot.white_total < 4")).equals(seats("threshold:white=4"))


def test_a_notebooks_bot_sees_the_current_value_of_a_global():
    bot, white = quacks.strategy("cell", unused=Param(True)), 0

    @bot.decides
    def keep_drawing(view):
        return view.me.pot.white_total < white

    for white in (5, 7):
        assert seats(bot).equals(seats(f"threshold:white={white}"))
    assert simulate.run("quacks", games=2, strategies=bot).replay(1).matches


WRITES = [
    "view.me.score = 99",
    "view.me.pot.white_total -= 1",
    "view.me.owned[1] = 0",
    "view.me.bag.append(8)",
    "view.me.bag.items[0] = 8",
    "view.rules.track[3].points = 9",
    "view.options.add(5)",
    "pot = view.me.pot; pot.limit = 50",
    "for player in view.table.players: player.score = 0",
    "clear(view.me.pot)",
    "params.x = 1",
]


@BOTH_WAYS
@pytest.mark.parametrize("statement", WRITES)
def test_a_bot_cannot_change_the_game(write, declared, statement):
    with pytest.raises(simulate.SimulateError, match="may read the game but not change it") as refusal:
        seats(write(f"{statement}\nreturn False", declared=", x=Param(0, 0, 1)" + declared))
    assert "mine.py, line 6" in str(refusal.value)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            "return view.me.pot.white_totl < 5",
            'mine.py, line 6: Pot has no field "white_totl". Did you mean "white_total"?',
        ),
        ("return 0.7", "it returns a float64, but must return True, False or one of the options"),
        ("if view.me.flask:\n    return True", "it returns nothing on some path"),
        ("return Chip.BLUE_3 in view.options", 'Chip: unknown name "BLUE_3"'),
        ("return chance_to_explode(view) < 0.2", 'mine.py, line 6: View has no field "pot"'),
        ("return risk < 0.2", "mine.py, line 6: NameError: name 'risk' is not defined"),
        ("return random.random() < 0.5", "use view.random()"),
        ("return numpy.random.rand() < 0.5", "use view.random()"),
        ("return keep_drawing(view, params, memory)", "keep_drawing calls itself"),
        ("return colour_of(view.chip) is Colour.BLUE", "mine.py, line 6: compare with == or !=, not `is`"),
        ("return Chip.BLUE_1", "mine.py, line 6: keep_drawing must return a bool, not Chip.BLUE_1"),
        ("return any(is_white(c) for c in view.me.bag)", "[square brackets]; or declare the bot with compiled=False"),
        ("global n\nn = 1\nreturn True", "keep notes in the bot's memory"),
        ("return (", "mine.py, line 6: '(' was never closed"),
    ],
)
def test_a_mistake_in_a_bot_is_one_line_of_bad_input(cli, write, tmp_path, body, message):
    path = write(body)
    path.write_text(path.read_text() + "import random, numpy\n")
    done = cli("run", "quacks", "-s", "mine.py", "--out", "out")
    assert (done.status, done.out) == (2, "")
    assert message in done.err.splitlines()[-1]
    assert not (tmp_path / "out").exists()


def test_a_decision_without_its_decorator_is_refused(write):
    with pytest.raises(simulate.InputError, match=r"line 1: put @bot\.decides above buy"):
        seats(write("return True", before="def buy(view):\n    return 0\n"))


def test_a_global_list_of_chips_is_a_buy_list(write):
    before = "from simulate.games.quacks import Chip\nWANTED = [Chip.BLUE_2, Chip.RED_1]\n"
    path = write(
        "for chip in WANTED:\n    if chip in view.options:\n        return chip\nreturn Chip.NONE", "buy", before=before
    )
    bought = seats(path).filter(like="bought_").sum()
    assert list(bought.index[bought > 0]) == ["bought_blue", "bought_red"]


def test_a_bot_can_ask_what_is_in_play_by_a_checked_name(write):
    before = "from simulate.games.quacks import named\nSHIELD = named('blue.2')\n"
    path = write("return view.me.pot.white_total < (7 if in_play(view, SHIELD) else 5)", before=before)
    for book, white in ((1, 5), (2, 7)):
        assert seats(path, set={"books.blue": book}).equals(seats(f"threshold:white={white}", set={"books.blue": book}))
    with pytest.raises(simulate.InputError, match='Did you mean "charity"'):
        quacks.named("charty")


def test_a_misspelt_decision_is_refused(write):
    with pytest.raises(
        simulate.InputError, match=r'line 4: unknown decision "keep_drawng". Did you mean "keep_drawing"'
    ):
        seats(write("return True", "keep_drawng"))


@BOTH_WAYS
@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return Chip.WHITE_1", "it chose Chip.WHITE_1, but the legal options were Chip.NONE, Chip.ORANGE_1"),
        ("raise ValueError('no idea')", "ValueError: no idea"),
        ("raise ValueError(f'round {view.table.round}')", "ValueError: round 1"),
        ("return 1 // (view.table.round - 1)", "ZeroDivisionError"),
        ("return view.me.bag[900]", "IndexError"),
        ("return view.me.owned[900]", "IndexError"),
    ],
)
def test_a_failing_bot_is_named_with_the_game_and_the_decision(cli, write, declared, body, cause):
    write(body, "buy", declared)
    done = cli("run", "quacks", "-s", "threshold", "-s", "mine.py", "--fixed-seats", "-n", 5000)
    assert done.status == 4
    assert f"Error: bot mine.py, game 0, seat 1, decision buy: {cause}" in done.err


def test_the_first_failure_is_reported_for_any_number_of_threads_and_finished_chunks_are_kept(write, tmp_path):
    path = write("if view.random() < 0.00001:\n    raise ValueError('rare')\nreturn view.me.pot.white_total < 6")
    messages = set()
    for jobs in (1, 4):
        with pytest.raises(simulate.GameError) as failure:
            seats(path, 2000, jobs=jobs, out=tmp_path / str(jobs))
        messages.add(str(failure.value))
    assert len(messages) == 1
    with pytest.warns(UserWarning, match="partial run"):
        assert not simulate.load(tmp_path / "1").summary()["complete"]


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
@BOTH_WAYS
def test_ctrl_c_ends_a_bot_that_loops_for_ever(write, tmp_path, declared):
    path = write("print('looping')\nwhile True:\n    pass\nreturn True", declared=declared)
    command = [sys.executable, "-u", "-m", "simulate", "run", "quacks", "-s", path, "--out", tmp_path / "out"]
    hear_it = lambda: signal.signal(signal.SIGINT, signal.default_int_handler)  # noqa: E731  # CI may ignore it
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, preexec_fn=hear_it
    ) as run:
        try:
            assert "looping" in run.stdout.readline()
            run.send_signal(signal.SIGINT)
            _, errors = run.communicate(timeout=60)
        finally:
            run.kill()
    assert run.returncode == 130
    assert errors.endswith("Interrupted.\n")
    assert "Traceback" not in errors
