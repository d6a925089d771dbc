"""Standing orders, and bots that must not mislead."""

import pytest

import simulate
from simulate.games import antidote
from simulate.games.antidote import NO_CARD, Moment


def late_meddler(name, leaves_orders):
    bot = antidote.strategy(name, base="survivor")

    @bot.decides
    def play_card(view):
        if leaves_orders:
            view.orders.rival_windows = 0 if view.table.turn < 10 else 1 << Moment.MOVE_ROLL
        is_time = view.table.turn >= 14 and view.table.moment == Moment.MOVE_ROLL and view.table.mover != view.seat
        return view.options[-1] if is_time else NO_CARD

    return bot


def test_orders_that_are_widened_again_skip_no_choice():
    def rows(leaves_orders):
        line_up = [late_meddler("late", leaves_orders), "survivor"]
        return simulate.run("antidote", players=2, games=200, strategies=line_up, fixed_seats=True).seats

    asked_always = rows(False)
    assert asked_always.meddles_played.sum() > 200
    assert rows(True).equals(asked_always)


def test_racers_duel_for_a_unique_ingredient_however_few_breaths_they_have():
    changes = {"start_breaths": 19, "meddling_hand": [0] * 5}  # never above `duel_above`
    assert simulate.run("antidote", variant="winner_take_all", games=200, set=changes).seats.duels.sum() > 0
    assert simulate.run("antidote", games=200, set=changes).seats.duels.sum() == 0


def test_a7_using_the_whole_roll_costs_a_loot_hunter_no_turns_at_a_dead_end():
    """It may reverse and it collects in passing, so it has no reason to stop short under either ruling."""

    def turns(movement):
        changes = {"movement": movement, "meddling_hand": [0] * 5}
        return simulate.run("antidote", games=2000, strategies="treasure_hunter", set=changes).games.turns.mean()

    assert turns("exact") == pytest.approx(turns("up_to"), rel=0.01)


@pytest.mark.parametrize("spoils", ["the leader's ingredients", "cards"])
def test_a28_racers_duel_for_more_in_sour(spoils):
    bot = "racer:meddle_within=0,loot_detour=23" if spoils == "cards" else "racer"
    standard, sour = (
        simulate.run("antidote", variant=variant, games=1000, strategies=bot).seats.duels.mean()
        for variant in ("standard", "sour")
    )
    assert sour > standard + 0.1
