"""The report of a run, against plain pandas on the stored files."""

import gc
import json
import re
import shlex
import weakref

import pandas as pd
import pytest

import simulate
from simulate.games.antidote.setup.settings import VARIANTS
from simulate.store.reader import StoredRun
from tests.studies.planted import CHEAP_BOTS, RECKLESS, TEAM, TWINS

pytestmark = pytest.mark.slow

RULE_SETS = [
    *(("quacks", variant) for variant in ("base", "herb_witches", "alchemists", "all_in")),
    *(("antidote", variant) for variant in VARIANTS),
    ("catquest", "standard"),
    ("drunkquest", "standard"),
]
ALL_TIMEOUTS = {"antidote": {"max_turns": 1}, "catquest": {"max_turns": 1}, "drunkquest": {"max_reveals": 1}}


def quacks_views(seats, games, rounds):
    yield "Explosions by round", "all players", rounds.groupby("round").exploded.mean()
    yield "Rats by round", "those who got any", rounds[rounds.rat_spaces > 0].groupby("round").rat_spaces.mean()
    rounds = rounds.merge(seats[["game", "seat", "win_share"]])
    last = rounds[rounds.score == rounds.groupby(["game", "round"]).score.transform("min")]
    yield "Who wins, by their place after each round", "last", last.groupby("round").win_share.mean()
    yield "Where points come from", "track", seats.groupby("strategy").vp_track.mean()


def antidote_views(seats, games, _):
    yield "Where breaths go", "fighting", seats.groupby("strategy").spent_fight.mean()
    yield "Players who expire", "expired", seats.expired_turn.notna().groupby(seats.strategy).mean()
    yield "Where players expire", "share of players", seats.expired_space.value_counts()[lambda n: n > 0] / len(seats)
    spent = seats.spent_fight // 3 * 3
    wins = seats.won if "team" in seats else seats.win_share
    yield "Win rate by breaths spent on monsters", "win rate", wins.groupby(spent).mean()


def catquest_views(seats, games, cats):
    teams = seats.melt("win_share", [column for column in seats if column.startswith("cat_")])
    yield "Win rate with each cat in the team", "win rate", teams.groupby("value").win_share.mean()
    yield "What each cat does", "damage dealt", cats.groupby("family", observed=True).damage_dealt.mean()
    first = seats.merge(games, left_on=["game", "seat"], right_on=["game", "first_kill_by"])
    yield "Win rate after the first kill", "scored the first kill", first.groupby("seat").win_share.mean()


def drunkquest_views(seats, games, _):
    yield "The tail of drink totals", "share of players", seats.drinks.value_counts(normalize=True)
    yield "Win rate by Hero", "win rate", seats.groupby("hero").win_share.mean()
    yield "Picked on, by final place", "times targeted", seats.groupby("rank").times_targeted.mean()


OWN_VIEWS = {
    "quacks": (quacks_views, "rounds"),
    "antidote": (antidote_views, None),
    "catquest": (catquest_views, "cats"),
    "drunkquest": (drunkquest_views, None),
}


def shared_views(seats, games):
    yield "Final scores", "share of players", seats.score.value_counts(normalize=True)
    yield "Mean score", "when it wins", seats[seats.won].groupby("strategy", observed=True).score.mean()
    yield "How games end", "share of games", games.outcome.value_counts(normalize=True)[lambda share: share > 0]
    if "team" not in seats:
        margins = seats.groupby("game").score.agg(lambda scores: sorted(scores)[-1] - sorted(scores)[-2])
        yield "How far the top score is ahead", "share of games", margins.value_counts(normalize=True)


@pytest.mark.parametrize(("game", "variant"), RULE_SETS)
def test_views_agree_with_pandas(game, variant):
    own_views, detail = OWN_VIEWS[game]
    options = TEAM if variant == "cooperative" else {"variant": variant}
    run = simulate.run(game, strategies=CHEAP_BOTS[game], games=300, detail=detail or (), **options)
    seats, games, more = (pd.read_parquet(run.folder / table) for table in ("seats", "games", detail or "games"))
    seats = seats.assign(team=True) if variant == "cooperative" else seats
    views = run.report().table("views")
    for title, measure, expected in [*shared_views(seats, games), *own_views(seats, games, more)]:
        found = views[(views.view == title) & (views.measure == measure)]
        # A mean that rests on only a few games is left out.
        shown = expected[list(found.group)] if "share of" not in measure and len(found) else expected
        assert len(shown), title
        assert dict(zip(found.group, found.value, strict=True)) == pytest.approx(shown.to_dict()), title
    assert ((views.low <= views.value) & (views.value <= views.high)).all()


@pytest.mark.parametrize("game", ["quacks", "catquest"])
def test_detail_that_was_not_stored_is_played_again(game):
    options = {"strategies": CHEAP_BOTS[game], "games": 300, "seed": 5}
    stored, bare = (simulate.run(game, detail=detail, **options) for detail in (OWN_VIEWS[game][1], ()))
    pd.testing.assert_frame_equal(simulate.load(bare.folder).report().table("views"), stored.report().table("views"))


def test_only_the_expired_have_a_space():
    seats = simulate.run("antidote", strategies="racer", games=300).seats
    assert 0 < seats.expired_turn.isna().mean() < 1
    assert seats.expired_space.isna().equals(seats.expired_turn.isna())


def test_identical_bots_yield_no_finding():
    assert simulate.run("quacks", strategies=TWINS, games=4000).report().findings == []


def test_drinks_head_the_report_without_being_a_finding():
    run = simulate.run("drunkquest", strategies="party", games=40)
    report = run.report()
    assert f"Mean beers per player: {run.seats.drinks.mean() / 24:.1f}"[:-1] in repr(report)
    assert not any("beers" in finding for finding in report.findings)


def test_a_run_without_a_folder_is_replayed_by_its_options(cli):
    run = simulate.run("quacks", strategies="threshold", games=50, precision=0.2, detail="rounds", set={"rounds": 3})
    command = re.search(r"simulate replay [^<]*", run.report()._repr_html_())[0]
    words = shlex.split(command)
    assert run.folder.name not in command
    assert cli(*words[1:]).out.strip() == run.replay(int(words[3])).story.strip()


def test_a_hopeless_bot_is_the_first_finding():
    run = simulate.run("quacks", strategies=[RECKLESS, *["threshold"] * 3], games=600)
    rate = run.seats[run.seats.strategy == RECKLESS].win_share.mean()
    found = re.fullmatch(rf"The bot {RECKLESS} wins (.*)% \((.*)-(.*)\); fair is 25%\.", run.report().findings[0])
    assert float(found[2]) < float(found[1]) == pytest.approx(100 * rate, abs=0.051)


@pytest.mark.parametrize("game", CHEAP_BOTS)
def test_one_game_is_drawn_and_proves_nothing(cli, game):
    cli("run", game, "-s", CHEAP_BOTS[game], "-n", 1, "--out", "one")
    report = cli("report", "one", "--json").json
    assert not [finding for finding in report["findings"] if not finding.startswith(("Nobody wins", "Untested"))]
    assert any("too few" in warning for warning in report["warnings"])


@pytest.mark.parametrize("game", ALL_TIMEOUTS)
def test_a_run_of_timeouts_gives_no_verdict(game):
    report = simulate.run(game, strategies=CHEAP_BOTS[game], games=50, set=ALL_TIMEOUTS[game]).report()
    assert [finding.partition(",")[0] for finding in report.findings] == ["No verdict: 50 of 50 games timed out"]
    assert not re.search(r"\b(nan|inf)\b", re.sub(r'src=".*?"', "", report._repr_html_()))


def test_the_table_under_a_long_histogram_counts_every_player():
    run = simulate.run("quacks", strategies=["threshold", "random"], games=500)
    table = re.search(r"Final scores: share of players.*?</table>", run.report()._repr_html_(), re.DOTALL)[0]
    rows = re.findall(r"(-?\d+) to (-?\d+)</t[dh]>\s*<td[^>]*>([\d.]+)%", table)
    shares = [100 * run.seats.score.between(int(low), int(high)).mean() for low, high, _ in rows]
    assert [float(row[2]) for row in rows] == pytest.approx(shares, abs=0.051)
    assert sum(shares) == pytest.approx(100)


def test_a_partial_run_counts_only_what_it_holds(tmp_path):
    run = simulate.run("quacks", strategies="threshold", games=750, out=tmp_path)
    manifest = run.manifest | {"progress": run.manifest["progress"] | {"complete": False, "finished": 500}}
    (tmp_path / "manifest.json").write_text(json.dumps(manifest))
    for table in ("games", "seats"):
        sorted((tmp_path / table).iterdir())[1].unlink()
    with pytest.warns(UserWarning, match="partial"):
        report = simulate.load(tmp_path).report()
    assert "This is a partial run: 500 of 750 games." in report.summary()["warnings"]
    rates = pd.read_parquet(tmp_path / "seats").groupby("seat").win_share.mean()
    assert list(report.table("seats").win_rate) == pytest.approx(list(rates))


def test_fixed_seats_blame_no_seat_and_are_warned_of():
    report = simulate.run("quacks", strategies=[RECKLESS, "threshold"], fixed_seats=True, games=200).report()
    assert [finding[:7] for finding in report.findings] == ["The bot"] * 2
    assert any("Seats were fixed" in warning for warning in report.summary()["warnings"])


def test_a_report_never_runs_a_bot_file(tmp_path):
    bot, trace = tmp_path / "mine.py", tmp_path / "ran"
    lines = [
        f"open({str(trace)!r}, 'w').close()",
        "from simulate.games import quacks",
        "bot = quacks.strategy('mine', base='threshold')",
    ]
    bot.write_text("\n".join(lines))
    run = simulate.run("quacks", strategies=str(bot), games=20)
    trace.unlink()
    warnings = simulate.load(run.folder).report().summary()["warnings"]
    assert not trace.exists()
    assert any("--detail rounds" in warning for warning in warnings)


def test_a_report_lets_go_of_each_chunk_without_the_garbage_collector(monkeypatch):
    results, alive, most = simulate.run("catquest", games=2000), weakref.WeakSet(), []
    read = StoredRun.chunk

    def counted(*arguments):
        alive.add(chunk := read(*arguments))
        most.append(len(alive))
        return chunk

    monkeypatch.setattr(StoredRun, "chunk", counted)
    monkeypatch.setattr("simulate.runs.reporting.usable_cpus", lambda: 1)
    gc.disable()
    try:
        results.report()
    finally:
        gc.enable()
    assert (len(most) >= 8, max(most) <= 4) == (True, True)  # the first, the current, and two ahead


def test_a_report_opens_with_the_edit_in_the_game_s_words_and_calls_an_unused_card_untested():
    # `chugger` judges a Hero by the mean of its two results, which is 0 here.
    edit = {"heroes.mage.minus": "play: monster add_levels -4", "heroes.mage.plus": "play: monster add_levels 4"}
    report = simulate.run("drunkquest", strategies="chugger", set=edit, games=300).report()
    assert report.findings[0].startswith("After the edit, Mage reads") and "untested" in report.findings[0]
    page = report._repr_html_()
    assert "Hop Fields" in page
    assert not re.findall("hop_fields|est_minutes|Nothing stands out", page)


def test_patients_that_win_far_more_or_less_than_is_fair_are_findings():
    run = simulate.run("quacks", variant="alchemists", strategies="threshold", games=3000)
    rates = run.seats.groupby("patient", observed=True).win_share.mean()
    assert rates.max() > 0.28
    assert any(f"wins {100 * rates.max():.1f}%" in finding for finding in run.report().findings)
