"""What every registered game must do, in every variant."""

import os

import pandas as pd
import pytest

import simulate
from simulate.engine.bots.strategy import Strategy
from simulate.framework.bots import built_in_bots
from simulate.planning.plans import make_plan, make_rules
from simulate.registry import GAMES, find_game
from tests import ROOT
from tests.engine import toy
from tests.games.peeking import Spy

pytestmark = pytest.mark.slow

VARIANTS = [(game, variant) for game in GAMES for variant in find_game(game).rules.variants()]
STORIES = (ROOT / "tests") / "stories"


def bots_of(game):
    return list(built_in_bots(find_game(game).rules.kernel))


@pytest.fixture(scope="module", params=VARIANTS, ids="-".join)
def play(request):
    game, variant = request.param

    def run(**options):
        return simulate.run(game, variant=variant, **{"strategies": bots_of(game), "games": 1000, **options})

    run.game, run.rules = game, make_rules(game, variant, None, None)
    return run


@pytest.fixture(scope="module")
def results(play):
    return play(jobs=1)


def test_one_seed_gives_the_same_rows_for_any_number_of_threads(play, results):
    threaded = play(jobs=3)
    assert threaded.games.equals(results.games)
    assert threaded.seats.equals(results.seats)


def test_a_longer_run_starts_with_the_shorter_one(play, results):
    longer = play(games=2700)  # in chunks of another size
    # pandas makes a column float as soon as one value is missing.
    pd.testing.assert_frame_equal(longer.games.head(1000), results.games, check_dtype=False, check_exact=True)
    assert longer.seats.head(len(results.seats)).equals(results.seats)


def test_another_seed_gives_other_games(play, results):
    assert not play(seed=1).seats.equals(results.seats)


def test_the_columns_keep_the_contract(results):
    games, seats, players = results.games, results.seats, results.manifest["players"]
    assert list(games.columns[:2]) == ["game", "outcome"]
    assert list(seats.columns[:7]) == ["game", "seat", "strategy", "won", "win_share", "rank", "score"]
    assert (games.outcome.dtype, seats.strategy.dtype, seats.won.dtype) == ("category", "category", bool)
    assert list(games.game) == list(range(1000))
    assert list(zip(seats.game, seats.seat, strict=True)) == [(g, s) for g in range(1000) for s in range(players)]
    assert pd.read_parquet(results.folder / "seats").equals(seats)
    assert pd.read_parquet(results.folder / "games").equals(games)


def test_every_column_is_documented(play):
    page = (ROOT / "docs/reference" / play.game / "columns.md").read_text(encoding="utf-8")
    for table in play.rules.tables(play.rules.usual_players).values():
        for column in table.columns:
            assert f"\n| `{column.name}` |" in page


def test_games_end_and_winners_split_the_win_at_every_table_size(play):
    for players in play.rules.player_counts:
        results = play(players=players, strategies="random", games=300)
        seats, by_game = results.seats, results.seats.groupby("game")
        assert results.games.outcome.notna().all()
        assert by_game.win_share.sum().round(9).equals(by_game.won.any().astype(float))
        assert (seats["rank"][seats.won] == 1).all()
        assert (by_game["rank"].min() == 1).all()


def test_the_uncompiled_kernel_replays_the_compiled_games(results):
    for game in range(0, 1000, 125):
        assert results.replay(game).differences == []


def test_the_stored_story_is_still_told(play):
    """After a deliberate change of rules, UPDATE_STORIES=1 rewrites it: the diff shows what changed."""
    story = play(games=1, strategies="random", seed=7).replay(0).story + "\n"
    path = STORIES / f"{play.game}-{play.rules.settings['variant']}.txt"
    if os.environ.get("UPDATE_STORIES"):
        path.write_text(story, encoding="utf-8")
    assert story == path.read_text(encoding="utf-8")


@pytest.mark.parametrize("answer", [-1, 1023])
def test_an_illegal_answer_stops_the_run(play, answer):
    bot = Strategy(play.rules.kernel, "cheat", "", {})
    bot.decides_the_rest(lambda view: answer)
    with pytest.raises(
        simulate.GameError, match=r"bot cheat, game 0, seat \d, decision \w+: it chose .* legal options"
    ):
        play(strategies=bot)


def test_no_choice_depends_on_what_the_seat_cannot_see(play):
    bots = make_plan(play.rules, bots_of(play.game), None, 0, False).contestants
    spy = Spy(play.rules, play.rules.usual_players, bots).play(games=3)
    assert spy.choices > 20
    assert spy.leaks == []


def test_that_check_catches_a_game_that_shows_its_secret():
    assert Spy(toy.ToyRules(), 2).play(games=3).leaks == []
    assert Spy(toy.LeakyRules(), 2).play(games=3).leaks != []


def test_written_rules_read_back_to_the_same_games(play, results, tmp_path):
    simulate.list_rules(play.game, variant=play.rules.settings["variant"], out=tmp_path)
    again = simulate.run(play.game, rules=tmp_path, strategies=bots_of(play.game), games=1000)
    assert again.seats.equals(results.seats)


def test_a_new_strategy_runs_as_it_is_and_beats_random(play, tmp_path):
    path = simulate.new_strategy(play.game, tmp_path / "mybot")
    if play.rules.contest.is_cooperative:
        assert play(strategies=path).seats.score.mean() > play(strategies="random").seats.score.mean()
        return
    rates = play(strategies=[path, "random"]).win_rates().set_index("strategy")
    assert rates.low[str(path)] > rates.high["random"]
