"""No mistake in a check file may pass silently."""

import json
from pathlib import Path

import pytest

import simulate

WINS = 'metric = "win_rate"\nby = "seat"'
SOUND = f"{WINS}\nbetween = [0.4, 0.6]"
DRIFT = f"{WINS}\nmax_shift = 0.3"


def assert_refused(done, cause):
    assert (done.status, done.out) == (2, "")
    assert cause in done.err


@pytest.mark.parametrize(
    ("checks", "cause"),
    [
        ([], "no checks"),
        (['metric = "winrate"\nat_most = 0.6'], 'line 3: unknown metric "winrate"'),
        (['metric = "mean(hual)"\nat_most = 5'], 'unknown column "hual"'),
        (['metric = "share(draw)"\nat_most = 0.5'], 'unknown outcome "draw"'),
        (["at_most = 0.6"], "no metric"),
        ([f"{WINS}\nbetween = [0.6, 0.4]"], "reversed"),
        ([f"{WINS}\nat_least = 0.6\nat_most = 0.4"], "reversed"),
        ([f"{WINS}\nbetween = [40, 60]"], "write 25% as 0.25"),
        ([f"{WINS}\nbetween = [0, 1]"], "could never fail"),
        ([f"{WINS}\nbetween = [nan, 0.6]"], "between"),
        ([f"{WINS}\nmax_shift = 0"], "max_shift"),
        ([f"{WINS}\nmax_shift = 1"], "could never fail"),
        ([WINS], "no limit"),
        ([f"{SOUND}\nat_most = 0.5"], "not both"),
        ([f"{SOUND}\nonly = [2]"], "matches nothing"),
        ([f"{SOUND}\nonly = []"], "only"),
        ([f"{SOUND}\nexcept = [0, 1]"], "matches nothing"),
        (['metric = "mean(haul)"\nonly = [0]\nat_most = 5'], "without `by`"),
        (['metric = "mean(haul)"\nby = "outcome"\nonly = ["timeout"]\nat_most = 5'], "never came up"),
        (['metric = "win_rate"\nby = "colour"\nat_most = 0.6'], '"colour"'),
        (['metric = "impact"\nonly = ["bost"]\nat_most = 0.1'], 'unknown item "bost"'),
        (['metric = "impact"\nexcept = ["boost"]\nat_most = 0.1'], "matches nothing"),
        (['metric = "impact"\nby = "seat"\nat_most = 0.1'], "takes no `by`"),
        ([f"{SOUND}\nplayers = 2"], "above the first check"),
        ([SOUND, SOUND], "two checks are called"),
        ([DRIFT], "--update"),
        (['metric = "impact"\nmax_shift_if_edited = 0.1'], "--update"),
        (['metric = "impact"\nmax_shift_if_edited = 4'], "write 25% as 0.25"),
        ([f"{SOUND}\nmax_shift_if_edited = 0.1"], "for a check of cards"),
        (['metric = "impact"\nat_most = 0.1\nin_pairs = true'], "give one of them"),
        (['metric = "break_even"\nat_most = 3'], "has a price"),
    ],
)
def test_a_faulty_file(gate, cli, checks, cause):
    assert_refused(cli("check", gate(*checks, top="max_games = 2000")), cause)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--only", "nothing"], 'unknown check "nothing"'),
        (["--set", "chanse=0.6"], "chanse"),
        (["--update", "--set", "chance=0.6"], "put the change to set in the file"),
        (["--junit", "same.out", "--markdown", "same.out"], "a file of their own"),
        (["--update", "--junit", "out.xml"], "neither judges anything"),
        (["--update", "--against", "HEAD"], "neither judges anything"),
        (["--against", "HEAD"], "not a git repository"),
        (["--minutes", "0"], "minutes"),
        (["absent.toml"], "absent.toml"),
        (["quacks"], "no check file"),
    ],
)
def test_faulty_options(gate, cli, options, cause):
    assert_refused(cli("check", gate(SOUND), *options), cause)


def test_no_files(cli):
    assert_refused(cli("check"), "name a check file")


def test_an_output_without_a_name_does_not_overwrite_a_check_file(gate, cli):
    first, second = gate(SOUND), gate(SOUND, name="second.toml")
    assert_refused(cli("check", "--markdown", first, second), "--markdown")
    assert Path(first).read_text() == Path(second).read_text()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"checks": {}}, "has no figures"),
        ({"game": "quacks"}, "is a baseline of quacks"),
        ({"format_version": 2}, "has format 2"),
        ({"line_up": [{}]}, "damaged"),
        ({"rules": None}, "damaged"),
        ({"code": {"a.py": 1}}, "damaged"),
        (None, "damaged"),
    ],
)
def test_a_faulty_baseline(gate, cli, damage, cause):
    (path,) = simulate.update_baseline(gate(DRIFT))
    path.write_text(json.dumps(json.loads(path.read_text()) | damage) if damage else "<<<<<<< HEAD\n")
    assert_refused(cli("check", "gate.toml"), cause)
