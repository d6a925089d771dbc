"""No view and no built-in bot's choice depends on a rival's hand, capacity or limit, or on the cards to come."""

import ctypes
from collections import Counter
from contextlib import contextmanager

import pytest

from simulate.engine.jit.calls import call
from simulate.engine.run.loop import open_game
from simulate.engine.run.match import Match
from simulate.engine.state import open_streams
from simulate.framework.bots import built_in_bots
from simulate.games.drunkquest.kernel import dealing, hands, monsters
from simulate.planning.plans import make_plan, make_rules
from tests.games.drunkquest.audit import held_by, in_the_box, treasures_in
from tests.games.peeking import Spy

PLAYERS = 4
# Low enough that a bot's own capacity sways it within a few fights.
LEAST, MOST = 8, 40
SETTINGS = {"capacity_model": "uniform", "least_capacity": LEAST, "most_capacity": MOST, "max_reveals": 4}


@pytest.fixture(scope="module")
def rules():
    return make_rules("drunkquest", None, None, SETTINGS)


@contextmanager
def undone(state):
    saved = bytes(state)
    yield
    ctypes.memmove(ctypes.addressof(state), saved, len(saved))


class Meddler(Spy):
    """Before the spy's own check, it changes each secret by hand, so that a lazy `redeal` can hide nothing."""

    def __init__(self, rules):
        bots = make_plan(rules, list(built_in_bots(rules.kernel)), PLAYERS, 0, False).contestants
        super().__init__(rules, PLAYERS, bots)
        self.teetotaller = Match(make_plan(rules, ["saboteur:fight_limit=0"], PLAYERS, 0, False))
        self.noticed, self.swayed = Counter(), Counter()

    def decide(self, view):
        state, (seen, answers) = self.worker.state, self.look(view)
        rivals = [seat for seat in range(PLAYERS) if seat != view.seat]
        for name, change, seats in [
            ("rivals' hands", self.swap_cards, rivals),
            ("rivals' capacities", self.use_up_capacity, rivals),
            ("rivals' limits", self.lower_limit, rivals),
            ("the decks", self.turn_decks_over, [view.seat]),
            ("its own hand", self.swap_cards, [view.seat]),
            ("its own capacity", self.use_up_capacity, [view.seat]),
        ]:
            with undone(state):
                for seat in seats:
                    change(state, seat)
                seen_now, answers_now = self.look(view)
            self.noticed[name] += seen_now != seen
            self.swayed[name] += answers_now != answers
        return super().decide(view)

    def swap_cards(self, game, seat):
        player = game.table.players[seat]
        for card in list(held_by(game.hands[seat]).elements()):
            hands.take_from_hand(game, player, card)
            hands.put_in_hand(game, player, game.treasures.pluck(0))
            game.treasures.append(card)

    def use_up_capacity(self, game, seat):
        game.hands[seat].capacity = game.tallies[seat].capacity = game.table.players[seat].drinks

    def lower_limit(self, game, seat):
        game.engine.seat_states[seat].player = self.teetotaller.line_up.players[0]

    def turn_decks_over(self, game, seat):
        for deck in (game.treasures, game.monsters):
            for card in [deck.pop() for _ in range(len(deck))]:
                deck.append(card)


@pytest.fixture(scope="module")
def meddler(rules):
    return Meddler(rules).play(games=3)


def test_no_view_or_choice_changes_with_a_fresh_deal(meddler):
    assert meddler.choices > 200
    assert meddler.leaks == []


@pytest.mark.parametrize("secret", ["rivals' hands", "rivals' capacities", "rivals' limits", "the decks"])
def test_no_view_or_choice_changes_with_a_secret(meddler, secret):
    assert (dict(meddler.noticed)[secret], dict(meddler.swayed)[secret]) == (0, 0)


def test_the_same_changes_to_a_seats_own_secrets_are_caught(meddler):
    assert meddler.noticed["its own hand"] > 0
    assert meddler.noticed["its own capacity"] > 0
    assert meddler.swayed["its own capacity"] > 0


def test_a_bots_own_limit_does_sway_it(rules):
    bots = make_plan(rules, ["saboteur:fight_limit=0", "saboteur:fight_limit=99"], PLAYERS, 0, False).contestants
    answers = []

    class Comparer(Spy):
        def decide(self, view):
            answers.append(self.look(view)[1])
            return view.random_option()

    Comparer(rules, PLAYERS, bots).play(games=1)
    assert any(len(set(pair)) == 2 for pair in answers)


@pytest.fixture(scope="module")
def fresh_deals(rules):
    """A new game in which seat 1 has had 20 drinks, and 30 copies of it as the spy deals them again for seat 0."""
    spy = Spy(rules, PLAYERS)
    state, deals = spy.worker.state, []
    open_game(state.engine, 0)
    dealing.setup(state)
    state.table.players[1].drinks = 20
    for number in range(1, 31):
        with undone(state):
            state.engine.game_key += number
            open_streams(state.engine)
            call(spy.match.redeal, (state, 0))
            deals.append(type(state).from_buffer_copy(state))
    return state, deals


@pytest.mark.parametrize("rival", range(1, PLAYERS))
def test_redeal_changes_a_rivals_hand_and_capacity_within_what_is_known(fresh_deals, rival):
    game, deals = fresh_deals
    player, dealt = game.table.players[rival], [deal.hands[rival] for deal in deals]
    assert len({bytes(hand.counts) for hand in dealt}) > 10
    assert len({hand.capacity for hand in dealt}) > 10
    assert {held_by(hand).total() for hand in dealt} == {player.hand_size}
    assert all(max(LEAST, player.drinks) <= hand.capacity <= MOST for hand in dealt)


def test_redeal_keeps_the_table_the_seats_own_hand_and_every_treasure(rules, fresh_deals):
    game, deals = fresh_deals
    for deal in deals:
        assert (bytes(deal.table), bytes(deal.hands[0])) == (bytes(game.table), bytes(game.hands[0]))
        assert treasures_in(deal) == in_the_box(rules, "treasures")


def test_a_fresh_deal_changes_the_cards_to_come(fresh_deals):
    """The decks are in no order, so it is the fresh luck that shuffles them."""
    _, deals = fresh_deals
    next_monsters, next_treasures = set(), set()
    for deal in deals:
        with undone(deal):
            before = Counter(deal.treasures)
            hands.draw_treasures(deal, deal.table.players[0], 1)
            next_treasures |= set(before - Counter(deal.treasures))
            next_monsters.add(monsters.draw_monster(deal))
    assert min(len(next_monsters), len(next_treasures)) > 5
