import tomllib

import pytest

import simulate

pytestmark = pytest.mark.slow

# With the starting bag alone and one round, whoever stops at 6 explodes less the higher the limit, and never from 8.
GATE = """
game = "quacks"
strategies = ["threshold"]
set.fortune_cards = false
set.rounds = 1
set.white_limit = 4
[[check]]
metric = "mean(explosions)"
at_most = 0.02
"""
PRICE_GATE = """
game = "quacks"
set."prices.blue.1" = [1, 2, 3]
[[check]]
metric = "impact"
only = ["blue.1"]
at_most = 0.1
"""


@pytest.fixture
def gate(tmp_path):
    (tmp_path / "gate.toml").write_text(GATE)
    return tmp_path / "gate.toml"


def test_it_writes_the_smallest_fix_as_rules_that_pass(cli, gate):
    found = cli("tune", gate, "--vary", "white_limit=1..12", "--json").json
    assert found["fix"] == {"white_limit": 8}
    assert [row["white_limit"] for row in found["candidates"] if row["on_fresh_seed"] == "pass"] == [8, 9, 10]
    assert cli("check", gate).status == 1
    assert cli("check", gate, "--rules", found["file"]).status == 0


def test_a_guided_search_leaves_alone_what_does_not_help(gate):
    study = simulate.tune(gate, vary=["white_limit=1..30", "starting_rubies=0..20"], trials=24)
    assert study.summary()["fix"] == {"white_limit": 8}


def test_it_says_so_when_nothing_in_range_works(cli, gate):
    done = cli("tune", gate, "--vary", "white_limit=1..6")
    assert (done.status, list(gate.parent.glob("*fix*"))) == (1, [])
    assert "Nothing in range works" in done.out


def test_undecided_candidates_are_not_called_failures(cli, gate):
    done = cli("tune", gate, "--vary", "white_limit=7..8", "-n", 100)
    assert (done.status, "a larger -n might decide" in done.out) == (3, True)


def test_retuned_bots_are_named_and_the_fix_is_judged_without_them_too(gate):
    study = simulate.tune(gate, vary="white_limit=8,12", retune=True, budget=400, out=gate.with_name("fix.toml"))
    bot = study.summary()["bots"][0]
    assert bot.startswith("threshold:white=")
    assert bot in gate.with_name("fix.toml").read_text()
    assert "With the check file's own bots, the gate's verdict on the best is pass." in study.findings


def test_a_gate_that_passes_needs_no_change(gate):
    assert "no change is needed" in simulate.tune(gate, vary="rounds=1..3", set={"white_limit": 9}).findings[0]


def test_retuned_bots_undo_a_fix_that_only_outwits_the_old_ones(gate):
    """A bot tuned for the higher limit draws on, and explodes again."""
    assert simulate.tune(gate, vary="white_limit=8,9", set={"rounds": 3}).summary()["fix"]
    assert simulate.tune(gate, vary="white_limit=7,8", set={"rounds": 3}, retune=True).summary()["fix"] is None


def test_a_far_too_cheap_colour_gets_a_price_that_passes(tmp_path):
    (tmp_path / "gate.toml").write_text(PRICE_GATE)
    simulate.tune(tmp_path / "gate.toml", vary="prices.blue.1=3,6", games=3000, out=tmp_path / "fix.toml")
    assert tomllib.loads((tmp_path / "fix.toml").read_text())["prices"]["blue"]["1"] == [6, 12, 18]
    assert simulate.check(tmp_path / "gate.toml", rules=tmp_path / "fix.toml", seed=5).verdict == "pass"


@pytest.mark.parametrize(
    "vary",
    [
        (),
        ("--vary", "players=2..4"),
        ("--vary", "white_limt=1..9"),
        ("--vary", "white_limit=a,b"),
        ("--vary", "white_limit=1..9", "--out", "gate.toml/fix.toml"),
    ],
)
def test_bad_input_is_refused(cli, gate, vary):
    assert cli("tune", gate, *vary).status == 2
