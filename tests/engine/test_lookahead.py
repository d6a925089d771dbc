import ctypes

import pytest

import simulate
from simulate.engine.jit.calls import call
from simulate.engine.jit.exports import Export
from simulate.engine.jit.units import PythonUnit
from simulate.engine.run.match import Match
from simulate.engine.run.worker import Worker
from simulate.engine.state import open_streams
from simulate.planning.setups import setup_for
from simulate.registry import GAMES, find_game

pytestmark = pytest.mark.slow

SIMPLE = {"quacks": "threshold", "antidote": "casual", "catquest": "brawler", "drunkquest": "party"}
VARIANTS = [(game, variant) for game in GAMES for variant in find_game(game).rules.variants()]


def own_seats(results):
    return results.seats[results.seats.strategy.str.startswith("lookahead")]


def test_it_finds_the_known_best_bid(guessing):
    bids = own_seats(simulate.run(guessing, games=200, strategies=["lookahead:rollouts=3000", "bidder"])).bid
    assert bids.between(4, 8).all()  # these score within a tenth of the best
    assert bids.mode()[0] == 6


def test_it_keeps_a_base_that_plays_best(guessing):
    results = simulate.run(guessing, games=400, strategies=["lookahead:amount=6", "bidder"])
    assert (own_seats(results).bid == 6).all()  # no other bid ever does better on the same roll


def test_it_gains_with_more_rollouts(guessing):
    bots = [f"lookahead:amount=3,rollouts={rollouts}" for rollouts in (0, 100, 1000)]
    seats = simulate.run(guessing, games=600, strategies=bots).seats
    chances = (seats.bid * (12 - seats.bid) / 40).groupby(seats.strategy, observed=True).mean()[bots]
    assert chances.iloc[0] == pytest.approx(27 / 40)
    assert (chances.diff().dropna() > 0.02).all()


def test_it_calls_a_hidden_or_a_coming_coin_no_better_than_chance(guessing, monkeypatch):
    def right(**settings):
        results = simulate.run(guessing, games=2000, strategies="lookahead:evidence=0,rollouts=60", set=settings)
        return results.seats[["hidden_right", "coming_right"]].mean().tolist()

    assert right() == pytest.approx([0.5, 0.5], abs=0.03)
    with pytest.raises(simulate.InputError, match=r"lookahead would know secret\.coin"):
        right(forgets=True)
    monkeypatch.setattr("simulate.kit.rule_set.OwnRules.check_lookahead", lambda *_: None)
    assert right(forgets=True)[0] > 0.95  # so this test would catch a peek


def swap_unseen_luck(state, rival):
    state.luck_ahead[rival] ^= 12345 << 40


def swap_meddling(state, rival):
    hand = state.hands[rival].meddling
    if hand and state.meddling and not state.table.pawns[rival].face_up:
        hand.items[0], state.meddling.items[0] = state.meddling[0], hand[0]
    unseen = [slot for deck in state.decks for slot in deck if not slot.seen_by]
    if unseen:
        unseen[0].card, unseen[-1].card = unseen[-1].card, unseen[0].card


def swap_upgrades(state, rival):
    for gear in state.hands[rival].gear if state.drafting < 0 else ():
        gear.upgrades ^= 0b100


def swap_treasures(state, rival):
    hand = state.hands[rival]
    if hand.cards and state.treasures and (old := hand.cards[0]) != (new := state.treasures[0]):
        state.treasures.items[0], hand.counts[old], hand.counts[new] = old, hand.counts[old] - 1, hand.counts[new] + 1
        hand.cards.add(new)
        if not hand.counts[old]:
            hand.cards.discard(old)


# Written apart from `redeal`, so that they reach what it might forget.
SWAPS = {"quacks": swap_unseen_luck, "antidote": swap_meddling, "catquest": swap_upgrades, "drunkquest": swap_treasures}


def rows_of(game, variant, salt=None):
    """With a salt, every rollout starts from other hidden things than the real ones."""
    bots = [f"lookahead:base={SIMPLE[game]},rollouts=26,evidence=0", "random"]
    match = Match(
        setup_for("run", game, {"variant": variant, "strategies": bots, "players": 3 - (game == "catquest")}).plan()
    )
    worker, changes = Worker(match, 1), []

    def scramble_and_redeal(address, seat):
        stage, key = worker.copy, worker.copy.engine.game_key
        changing = type(stage.state).rules.offset
        before = ctypes.string_at(address, changing)
        SWAPS[game](stage.state, (seat + 1) % len(stage.views))
        for stage.engine.game_key in (key ^ salt, key):
            open_streams(stage.engine)
            call(match.redeal, (stage.state, seat))
        changes.append(ctypes.string_at(address, changing) != before)

    if salt:
        unit = PythonUnit([Export(scramble_and_redeal, (int, int), 2, None)])
        worker.copy.rollout.redeal = unit.addresses[0]
    worker.play(0, 1)
    assert any(changes) or not salt
    return worker.cells()["seats"].tolist()


@pytest.mark.parametrize(("game", "variant"), [*((game, None) for game in GAMES), ("antidote", "flip_flop")])
def test_it_chooses_the_same_whatever_the_hidden_cards_really_are(game, variant):
    assert rows_of(game, variant, salt=12345) == rows_of(game, variant)


@pytest.mark.parametrize("game", GAMES)
def test_with_no_rollouts_it_is_its_base(game):
    default = find_game(game).default_strategy
    plain, ahead = (simulate.run(game, games=60, strategies=bot).seats for bot in (default, "lookahead:rollouts=0"))
    assert ahead.drop(columns="strategy").equals(plain.drop(columns="strategy"))


@pytest.mark.parametrize(("game", "variant"), VARIANTS)
def test_several_look_ahead_in_every_variant_and_on_any_threads(game, variant):
    bots = ["lookahead:base=random,rollouts=14,evidence=0", f"lookahead:base={SIMPLE[game]},rollouts=14", "random"]
    one, two = (simulate.run(game, variant=variant, games=3, strategies=bots, jobs=jobs).seats for jobs in (1, 2))
    assert one.equals(two)


@pytest.mark.parametrize(
    ("game", "games", "fair"), [("quacks", 60, 0.25), ("catquest", 30, 0.5), ("drunkquest", 120, 0.25)]
)
def test_it_clearly_beats_a_simple_base(game, games, fair):
    bots = [f"lookahead:base={SIMPLE[game]},rollouts=100", *[SIMPLE[game]] * round(1 / fair - 1)]
    assert simulate.run(game, games=games, strategies=bots).win_rates().low[0] > fair


def test_a_stored_game_replays_with_its_parameters(tmp_path):
    results = simulate.run("catquest", games=1, strategies=["lookahead:base=evolver,rollouts=14,looks=2"], out=tmp_path)
    assert results.manifest["line_up"][0]["params"].items() >= {"rollouts": 14, "looks": 2}.items()
    assert simulate.replay(tmp_path, 0).matches


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_makes_the_choices_that_the_rollouts_made(game, tmp_path):
    simulate.run(
        game, games=1, strategies=[f"lookahead:base={SIMPLE[game]},rollouts=30,evidence=0", "random"], out=tmp_path
    )
    assert simulate.replay(tmp_path, 0).matches


def test_a_misspelt_parameter_is_refused():
    with pytest.raises(simulate.InputError, match='Did you mean "rollouts"'):
        simulate.run("quacks", strategies="lookahead:rolouts=5")


def test_a_bot_that_keeps_notes_outside_its_memory_is_named_as_the_cause(monkeypatch):
    from simulate.games import drunkquest

    monkeypatch.setattr("simulate.engine.run.trial_run.MOST_GAMES", 0)  # as if it began only in a later game

    calls = iter(range(10**9))
    bot = drunkquest.strategy("fickle", compiled=False)
    bot.decides_the_rest(lambda view: view.options[next(calls) % len(view.options)])
    with pytest.raises(simulate.GameError, match="could not play the turn again"):
        simulate.run("drunkquest", games=5, strategies=[bot, "lookahead:base=party,rollouts=30"])
