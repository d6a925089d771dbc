"""Training on tiny games, whose best play is known."""

import sys
from pathlib import Path

import pytest

import simulate
from simulate.learning.budget import Budget
from simulate.report.study import Interrupted
from tests import ROOT
from tests.learning.conftest import bought

pytestmark = pytest.mark.slow

ALL_COINS, KEY_AND_CHESTS = {"keys": 0, "chests": 0, "coins": 6}, {"keys": 1, "chests": 5, "coins": 0}


def about(counts):
    return pytest.approx(counts, abs=0.2)


def test_it_finds_the_plan_that_its_base_ignores(trained):
    assert bought("saver") == ALL_COINS
    assert bought(trained) == about(KEY_AND_CHESTS)


def test_the_report_has_the_curve_and_the_plan_and_claims_no_perfection(first_training):
    study = first_training[1]
    curve, members = study.table("curve")["win_rate"], study.table("members")
    assert curve.iloc[0] < 0.6 < 0.97 < curve.iloc[-1]
    assert members["share"].sum() == pytest.approx(1)
    assert members["plan"][0].startswith("Take: chest ")
    assert study.table("unused")["item"].tolist() == ["coin"]
    assert (study.table("attackers")["win_rate"] < 0.56).tolist() == [True, True]
    assert "This is not perfect play" in study.findings[-1]


def test_one_seed_gives_one_file_on_any_threads(shop):
    for name, options in {"a": {"jobs": 1}, "b": {"jobs": 3}, "c": {"seed": 1}}.items():
        simulate.train(shop, out=f"{name}.bot", minutes=0.002, **options)
    first, second, third = (Path(f"{name}.bot").read_bytes() for name in "abc")
    assert first == second != third


def test_it_does_without_what_is_forbidden(shop):
    simulate.train(shop, out="a.bot", games=20_000, forbid="key")
    assert bought("a.bot") == about(ALL_COINS)
    study = simulate.train(shop, out="b.bot", games=20_000, from_="a.bot")
    assert (bought("b.bot")["keys"], "do without: Key" in " ".join(study.findings)) == (0, True)


def test_it_takes_what_is_favoured_and_makes_the_best_of_it(shop):
    simulate.train(shop, out="a.bot", games=20_000, favour="coin")
    assert bought("a.bot")["coins"] >= 1


def test_it_adapts_to_an_edit(shop, trained):
    edit = {"cards.coin.points": 9}
    simulate.train(shop, out="a.bot", from_=trained, games=40_000, set=edit)
    assert bought("a.bot", **edit) == about(ALL_COINS)
    for bot, is_told in ((trained, True), ("a.bot", False)):
        caveats = simulate.run(shop, games=10, strategies=bot, set=edit).manifest["caveats"]
        assert any("has not been adapted" in text and "cards.coin.points" in text for text in caveats) == is_told


def test_it_learns_from_nothing_and_calls_no_hidden_coin(guessing):
    simulate.train(guessing, out="a.bot", from_="random", games=100_000)
    seats = simulate.run(guessing, games=10_000, strategies="a.bot").seats
    assert seats["bid"].between(5, 7).mean() > 0.95
    assert seats[["hidden_right", "coming_right"]].mean().tolist() == pytest.approx([0.5, 0.5], abs=0.015)


def test_it_plays_for_score_against_a_rival_that_never_calls(monkeypatch):
    """A bet then always wins a chip. With the best card, so does a check."""
    kuhn, rival = ROOT / "experiments/own_games/kuhn.py", "timid.py"
    monkeypatch.syspath_prepend(kuhn.parent)
    monkeypatch.delitem(sys.modules, "kuhn", raising=False)
    Path(rival).write_text('from kuhn import game\nbot = game.strategy("timid")\n')
    simulate.train(kuhn, out="a.bot", strategies=rival, games=100_000)
    seats = simulate.run(kuhn, games=2000, strategies=["a.bot", rival]).seats
    assert seats[seats["strategy"] == "a.bot"]["score"].mean() > 0.98


def test_it_plays_for_the_team(cli):
    assert cli("new", "game", "ours", "--like", "coop").status == 0
    curve = cli("train", "ours.py", "--from", "random", "-n", 20_000, "--out", "a.bot", "--json").json["curve"]
    rates = [
        simulate.run("ours.py", games=4000, strategies=bot).win_rates()["win_rate"][0] for bot in ("random", "a.bot")
    ]
    assert rates[1] > rates[0] + 0.04  # five standard errors
    assert curve[-1]["win_rate"] > curve[0]["win_rate"]


def interrupt_at(share, monkeypatch):
    def spend(budget, cost, spend=Budget.spend):
        spend(budget, cost)
        if budget.spent > share:
            raise KeyboardInterrupt

    monkeypatch.setattr(Budget, "spend", spend)


def test_ctrl_c_before_anything_is_learned_writes_no_bot_that_claims_to_be_adapted(shop, trained, monkeypatch):
    interrupt_at(0.1, monkeypatch)
    with pytest.raises(KeyboardInterrupt):
        simulate.train(shop, out="a.bot", from_=trained, games=60_000, set={"cards.coin.points": 9})
    assert not Path("a.bot").exists()


def test_ctrl_c_keeps_the_best_so_far(shop, monkeypatch):
    interrupt_at(0.8, monkeypatch)
    with pytest.raises(Interrupted) as stop:
        simulate.train(shop, out="a.bot", games=60_000)
    assert stop.value.study.summary()["complete"] is False
    assert bought("a.bot")["keys"] > 0.8


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--out", "a.zip"), "ends in .bot"),
        (("--out", "shop.bot"), "shop.bot"),
        (("--minutes", 1, "-n", 1000), "not both"),
        (("--minutes", 0), "minutes"),
        (("-n", 5), "at least 200 games"),
        (("--favour", "chets"), "chest"),
        (("--favour", "key", "--forbid", "key"), "both favoured and forbidden"),
        (("-s", "lookahead"), "lookahead"),
        (("--from", "lookahead"), "--from takes"),
        (("--from", "learned"), "only the built-in games"),
    ],
)
def test_refusals(cli, shop, trained, options, message):
    before, done = trained.read_bytes(), cli("train", shop, "--out", "a.bot", *options)
    assert (done.status, message in done.err, "Traceback" in done.err) == (2, True, False), done.err
    assert ([file.name for file in Path().iterdir()], trained.read_bytes()) == (["shop.bot"], before)
