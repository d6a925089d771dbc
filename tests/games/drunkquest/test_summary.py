"""The summary's drink figures, against pandas on the stored rows (D30, D31)."""

import re

import pandas as pd
import pytest

import simulate

BOTS = ("chugger", "lightweight", "saboteur", "party")
PERCENTILES = {"median": 50, "p90": 90, "p95": 95, "p99": 99, "max": 100}


def run(cli, *options, bots=BOTS, games=400):
    line_up = [word for bot in bots for word in ("-s", bot)]
    done = cli("run", "drunkquest", "--games", games, "--seed", 1, "--jobs", 1, "--out", "out", *line_up, *options)
    assert done.status == 0, done.err
    return done


TITLES = {
    "drinks": "drinks per player",
    "beers": "beers per player",
    "max_player_drinks": "drinks of the heaviest drinker",
    "est_minutes": "length in minutes",
}


def stored_figures(per_beer=24):
    """By name and group. Only the seats' drinks and wins, and the games' seconds, are read."""
    seats, games = pd.read_parquet("out/seats"), pd.read_parquet("out/games")
    groups = {"players": seats.drinks, "winners": seats.drinks[seats.won], "losers": seats.drinks[~seats.won]}
    return {
        **{("drinks", group): drinks for group, drinks in groups.items()},
        **{("beers", group): drinks / per_beer for group, drinks in groups.items()},
        ("max_player_drinks", "games"): seats.groupby("game").drinks.max(),
        ("est_minutes", "games"): games.est_seconds / 60,
    }


def percentile(values, percent):
    """The least value that at least that share are at or below."""
    at_or_below = values.value_counts().sort_index().cumsum()
    return at_or_below[100 * at_or_below >= percent * len(values)].index[0]


def printed_numbers(text, title):
    (line,) = [line for line in text.splitlines() if line.startswith(f"{title}  ")]
    return [float(number) for number in re.findall(r"[\d.]+", line.removeprefix(title))]


def prose(done):
    return " ".join(done.out.split())


@pytest.mark.parametrize(
    ("options", "per_beer"),
    [((), 24), (("--set", "drinks_per_beer=10"), 10), (("--set", "max_reveals=16"), 24)],
    ids=["defaults", "small beers", "some timeouts"],
)
def test_d30_the_spreads_are_those_of_the_stored_rows(cli, options, per_beer):
    spreads = {(row["name"], row["group"]): row for row in run(cli, "--json", *options).json["spreads"]}
    figures = stored_figures(per_beer)
    assert set(spreads) == set(figures)
    for (name, group), values in figures.items():
        row = spreads[name, group]
        expected = {"mean": values.mean(), **{key: percentile(values, at) for key, at in PERCENTILES.items()}}
        assert {key: row[key] for key in expected} == pytest.approx(expected)
        tails = {beers: (values > beers).mean() for beers in (2, 3, 4) if name == "beers"}
        assert {tail["limit"]: tail["share"] for tail in row["above"]} == pytest.approx(tails)


def test_the_interval_of_mean_drinks_takes_the_game_as_its_unit(cli):
    (row,) = [row for row in run(cli, "--json").json["spreads"] if (row["name"], row["group"]) == ("drinks", "players")]
    by_game = pd.read_parquet("out/seats").groupby("game").drinks.mean()
    assert [row["mean"] - row["low"], row["high"] - row["mean"]] == pytest.approx([1.96 * by_game.sem()] * 2, rel=0.01)


def test_d30_the_printed_figures_are_those_of_the_stored_rows(cli):
    text = run(cli).out
    for (name, group), values in stored_figures().items():
        mean, _, _, *percentiles = printed_numbers(
            text, TITLES[name] + f", {group}" * group.endswith(("winners", "losers"))
        )
        expected = [values.mean(), *(percentile(values, percent) for percent in PERCENTILES.values())]
        assert [mean, *percentiles] == pytest.approx(expected, abs=0.0051)
        for beers in (2, 3, 4) if name == "beers" else ():
            share = printed_numbers(text, f"{group} above {beers} beers")[0]
            assert share == pytest.approx(100 * (values > beers).mean(), abs=0.0051)


def test_everybody_in_a_timeout_is_a_loser(cli):
    spreads = run(cli, "--json", "--set", "max_reveals=1").json["spreads"]
    means = {row["group"]: row["mean"] for row in spreads if row["name"] == "drinks"}
    assert means == dict.fromkeys(("players", "losers"), pytest.approx(pd.read_parquet("out/seats").drinks.mean()))


def test_it_states_each_bots_fight_limit_and_that_it_is_no_health_advice(cli):
    text = prose(run(cli, "--players", 6, bots=(*BOTS, "merchant", "saboteur:fight_limit=8"), games=6))
    limits = (
        "chugger none",
        "lightweight 6 (+10",
        "saboteur 12 (+10",
        "merchant 12 (+10",
        "party 15 (+10",
        "=8 8 (+10",
    )
    assert [words for words in ("fight_limit", *limits, "not health advice", "stand-ins") if words not in text] == []


def test_the_json_states_them_too(cli):
    text = str(run(cli, "--json", games=4).json)
    assert [words for words in ("fight_limit", "lightweight 6", "not health advice") if words not in text] == []


@pytest.mark.parametrize(("players", "minutes"), [(3, 15), (4, 25), (5, 35), (6, 45)])
def test_d31_the_length_stands_beside_the_rule_of_thumb(cli, players, minutes):
    text = prose(run(cli, "--players", players, bots=["saboteur"], games=10))
    mean = pd.read_parquet("out/games").est_seconds.mean() / 60
    assert f"length in minutes is {mean:.1f}; the rulebook's rule of thumb is {minutes}." in text
    assert simulate.load("out").summary()["spreads"][-1]["rule_of_thumb"] == minutes


def test_a_loaded_folder_gives_the_same_summary(cli):
    printed = run(cli, "--json", "--set", "drinks_per_beer=10").json
    loaded = simulate.load("out").summary()
    assert [loaded[key] for key in ("spreads", "caveats")] == [printed[key] for key in ("spreads", "caveats")]
