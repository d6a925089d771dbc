"""Zones: how cards move, what each seat knows of them, and the fresh deal that follows from it."""

import random
from collections import Counter

import pytest

import simulate
from simulate.engine.jit.units import Build
from simulate.engine.run.loop import open_game
from simulate.engine.run.match import Match
from simulate.engine.run.worker import Worker
from simulate.planning.plans import make_plan, make_rules
from tests.kit.card_games import card_game, scores
from tests.kit.small_games import small_game

pytestmark = pytest.mark.usefixtures("plain_python", "cli")

ZONES = """
PILE, BOX = game.zone("pile", seen_by="all"), game.zone("box", seen_by="nobody")
DECK = game.zone("deck", seen_by="nobody", refilled_from=PILE)
HAND, DOWN = game.zones("hand", seen_by="owner"), game.zones("down", seen_by="owner")
"""
PILE, BOX, DECK, HAND, DOWN = 0, 1, 2, (3, 4, 5), (6, 7, 8)


def table(seed=0):
    """With the cards 1 to 12 in the deck, the highest on top."""
    file = small_game("pass", players=3)
    text = file.read_text().replace("SAY =", f"{ZONES}SAY =").replace("    table = g.table\n", "")
    file.write_text(text)
    match = Match(make_plan(make_rules(str(file), None, None, None), [], 3, seed, False), Build(compiled=False))
    worker = Worker(match, 1)
    open_game(worker.engine, 0)
    match.kernel.setup(worker.state)
    for card in range(1, 13):
        worker.state.add(card, DECK)
    return worker


def layout(g):
    return [list(g.cards_in(zone)) for zone in range(9)]


def test_cards_move_as_on_a_table():
    g = (worker := table()).state
    assert g.deal(DECK, HAND[0], 3) == 10
    g.move(11, HAND[0], DECK)
    g.put_under(12, HAND[0], DECK)
    g.refill(DECK, PILE, 2)
    g.remove(9, PILE)
    g.pass_hands(HAND)
    assert layout(g)[:6] == [[11], [], [12, 1, 2, 3, 4, 5, 6, 7, 8], [], [10], []]
    g.pass_hands(HAND, -1)
    g.deal(DECK, BOX, 99)
    assert (g.size(BOX), g.size(PILE), g.top(BOX), g.deal(DECK, BOX), g.top(HAND[0])) == (10, 0, 11, 0, 10)
    with pytest.raises(ValueError, match="not in the zone"):
        g.move(3, HAND[0], PILE)
    with pytest.raises(ValueError, match="does not see"):
        worker.views[1].cards_in(HAND[0])


def test_a_shuffle_gives_every_order_alike():
    g, orders = (worker := table()).state, Counter()
    for _ in range(3000):
        g._empty_zones()
        for card in (1, 2, 3):
            g.add(card, BOX)
        g.shuffle(BOX)
        orders[tuple(g.cards_in(BOX))] += 1
    assert len(orders) == 6
    assert all(abs(count - 500) < 4 * (3000 * 1 / 6 * 5 / 6) ** 0.5 for count in orders.values()), worker


def test_a_seat_knows_what_it_has_seen_until_it_loses_track():
    worker = table()
    g, (first, second, third) = worker.state, worker.views
    g.shuffle(DECK)
    g.peek(1, DECK, 1)
    top = g.top(DECK)
    assert (first.top(DECK), second.top(DECK), second.top(DECK, 1)) == (0, top, 0)
    g.deal(DECK, HAND[0], 3)
    assert (second.count(HAND[0], top), third.count(HAND[0], top), third.size(HAND[0])) == (1, 0, 3)
    g.move(g.top(HAND[0]), HAND[0], DOWN[0])  # it might have been the one that seat 1 saw
    assert (first.count(HAND[0], top), second.count(HAND[0], top)) == (1, 0)
    g.pass_hands(HAND)
    g.move(g.top(HAND[1]), HAND[1], PILE)
    assert (first.count(HAND[1], top), third.count(HAND[1], top)) == (1, 0)


@pytest.mark.parametrize(("drawn", "played", "known"), [(5, 5, 1), (5, 12, 0), (12, 12, 0)])
def test_a_card_that_was_seen_is_remembered_until_such_a_card_is_played(drawn, played, known):
    g, watcher = (worker := table()).state, worker.views[1]
    g.deal(DECK, BOX)
    g.shuffle(BOX)
    g.deal(BOX, HAND[0])
    g.peek(1, HAND[0])
    g.add(drawn, BOX)
    g.shuffle(BOX)
    g.deal(BOX, HAND[0])
    g.move(played, HAND[0], PILE)
    assert (watcher.count(HAND[0], 12), watcher.top(HAND[0])) == (known, 12 * known)
    assert worker.views[2].top(HAND[0]) == 0


def test_a_second_copy_is_not_given_away_to_a_seat_that_knew_the_other():
    g = (worker := table()).state
    for seat in (1, 2):
        g.add(7, BOX)
        g.shuffle(BOX)
        g.peek(seat, BOX)
        g.deal(BOX, HAND[0])
    g.move(7, HAND[0], PILE)
    assert [view.count(HAND[0], 7) for view in worker.views] == [1, 0, 0]


def test_a_card_that_goes_under_the_deck_is_followed_by_those_who_saw_it():
    g, (first, second, _) = (worker := table()).state, worker.views
    g.shuffle(DECK)
    g.peek(1, DECK, 2)
    below, top = list(g.cards_in(DECK))[-2:]
    g.put_under(below, DECK, DECK)
    assert (second.top(DECK), second.top(DECK, 1), second.top(DECK, 11), first.top(DECK, 11)) == (top, 0, below, 0)


def test_hands_are_swapped_and_passed_round_a_seat_that_is_out():
    g = (worker := table()).state
    g.shuffle(DECK)
    hands = [[g.deal(DECK, HAND[seat]) for _ in range(seat + 1)] for seat in range(3)]
    g.swap(HAND[0], HAND[2])
    assert layout(g)[3:6] == hands[::-1]
    assert [view.top(HAND[2]) for view in worker.views] == [hands[0][0], 0, hands[0][0]]
    g.knock_out(0)
    g.pass_hands(HAND)
    assert layout(g)[3:6] == [hands[2], hands[0], hands[1]]


def test_a_replay_tells_turns_and_looks():
    turn = "g.peek(1, DECK, 1)\ng.peek(1, DECK, 1)\ng.reveal(DECK)"
    game = card_game(turn=turn, setup="g.add(TRICK, DECK, 2)\ng.shuffle(DECK)")
    lines = [line.strip() for line in str(simulate.replay(game, 0)).splitlines()]
    start = lines.index("Turn 1: Seat 0 (random)")
    told = ["Seat 1 (random) sees, in the deck: Trick.", "Everybody sees, in the deck: 2 \u00d7 Trick."]
    assert lines[start + 1 : start + 3] == told


def play_at_random(g, luck):
    g.shuffle(DECK)
    for _ in range(25):
        source, target, seat = luck.randrange(9), luck.randrange(9), luck.randrange(3)
        match luck.randrange(6):
            case 0 | 1:
                g.deal(DECK, target if target != DECK else BOX, luck.randint(1, 3))
            case 2 | 3 if g.size(source):
                (g.move if luck.random() < 0.7 else g.put_under)(luck.choice(list(g.cards_in(source))), source, target)
            case 4:
                g.peek(seat, source, 1) if luck.random() < 0.5 else g.shuffle(source)
            case _:
                g.pass_hands(HAND)


@pytest.mark.parametrize("seed", range(12))
def test_a_fresh_deal_keeps_all_that_the_seat_knows_and_owes_nothing_to_the_rest(seed):
    worker, seat = table(seed), seed % 3
    g, view = worker.state, worker.views[seat]
    play_at_random(g, random.Random(seed))

    def sight():
        return [[view.top(zone, below) for below in range(view.size(zone))] for zone in range(9)]

    seen, stream, deals = sight(), g.engine.luck.state, []
    for _ in range(2):  # the second starts from other hidden cards, with the same luck
        g.engine.luck.state = stream
        worker.match.kernel.redeal(g, seat)
        deals.append(layout(g))
    assert (sight(), deals[0]) == (seen, deals[1])
    assert sorted(card for zone in deals[0] for card in zone) == list(range(1, 13))


def test_decks_that_never_met_are_dealt_afresh_apart():
    g = (worker := table()).state
    g.deal(DECK, BOX, 6)
    g.shuffle(BOX)
    g.shuffle(DECK)
    g.deal(BOX, HAND[1], 2)
    hands = set()
    for _ in range(60):
        worker.match.kernel.redeal(g, 0)
        hands |= set(g.cards_in(HAND[1]))
    assert hands == set(range(7, 13))


GUESS = """\
g.fill(DECK, CARDS)
{look}
if g.confirm(seat, SAY) == (g.top(DECK) == TRICK):
    g.resources[seat][GOLD] += 1"""


@pytest.mark.parametrize(("look", "least", "most"), [("pass", 0.3, 0.7), ("g.peek(seat, DECK, 1)", 1, 1)])
def test_lookahead_knows_the_top_card_only_if_its_seat_has_looked(look, least, most):
    game = card_game(turn=GUESS.format(look=look), top='SAY = game.decision("say", "Is it the Trick?")')
    options = {"strategies": "lookahead:rollouts=24", "set": {"cards.trick.copies": 4}}
    seats = simulate.run(game, games=80, **options).seats
    assert least <= seats.score[seats.seat == 0].mean() <= most


def test_a_face_down_card_in_a_local_variable_is_still_refused(cli):
    turn = GUESS.format(look="secret = g.top(DECK)").replace("(g.top(DECK) ==", "(secret ==")
    done = cli("run", card_game(turn=turn, top='SAY = game.decision("say", "?")'), "-s", "lookahead", "-n", 1)
    assert (done.status, "the local variable secret" in done.err) == (2, True)


HIGHEST = "last = game.strategy('last')\n@last.decides\ndef which(view):\n    return view.options[-1]"


@pytest.mark.parametrize(
    ("turn", "gold"),
    [
        ("has[GOLD] = g.pick_number(seat, WHICH, 3, 1000)", 1000),
        ("has[GOLD] = g.pick_rival(2, WHICH)", 1),
        ("for n in (700, 5, 63, 64):\n    g.offer(n)\nfor n in g.pick_several(0, WHICH, 3):\n    has[GOLD] += n", 827),
        ("g.fill(HAND[0], CARDS)\nhas[GOLD] = g.pick_cards(0, WHICH, HAND[0], PILE, 9)", 5),
        ("g.fill(HAND[0], CARDS)\ng.pick_cards(0, WHICH, HAND[0], PILE, 4)\nhas[GOLD] = g.top(HAND[0]) == TRICK", 1),
    ],
)
def test_choices_from_long_lists_and_of_several(turn, gold):
    game = card_game(turn=f"has = g.resources[0]\n{turn}", top='WHICH = game.decision("which", "?", int)', end=HIGHEST)
    assert scores(game)[0] == gold
