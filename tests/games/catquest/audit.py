"""What must hold of the state whenever a game stops. It looks inside, since the results show too little."""

from collections import Counter
from unittest import mock

from simulate.engine.run.match import Match
from simulate.engine.run.worker import Worker
from simulate.framework.kernel.cards import Step
from simulate.games.catquest import COLUMNS, TEAM_SIZE
from simulate.games.catquest.kernel import damage
from simulate.games.catquest.kernel.vocabulary import EventKind
from simulate.planning.plans import make_plan, make_rules

CARD_OF = {
    EventKind.EAT: "second",
    EventKind.DESTROY: "second",
    EventKind.USE_ITEM: "first",
}  # the events in which an item is spent


def worker_for(rule_set, bots, traced=False):
    with rule_set.files() as files:
        rules = make_rules("catquest", None, files, rule_set.settings)
    return Worker(Match(make_plan(rules, rule_set.line_up(bots), 2, 0, False), traced=traced), 1)


def ending_of(worker, number):
    worker.start_chunk(number)
    worker.play(number, 1)
    return worker.state


def check_cats(game, settings):
    for cat in game.table.cats:
        card = game.rules.cards[cat.card]
        # Without the cap, each of at most four level-ups can add half of a card's HP (C27).
        assert 0 <= cat.hp <= (card.hp if settings["levelup_hp_cap"] or card.level == 1 else 3 * 9999)
        assert cat.max_hp == card.hp
        assert 0 <= cat.energy <= card.energy
        assert game.table.living >> cat.number & 1 == (cat.hp > 0)
        assert cat.hp or not cat.statuses


def check_lines(game):
    for seat, line in enumerate(game.table.lines):
        cats = [game.table.cats[number] for number in line]
        assert sorted(line) == list(range(TEAM_SIZE * seat, TEAM_SIZE * (seat + 1)))
        assert [cat.position for cat in cats] == list(range(TEAM_SIZE))
        assert [game.table.front >> cat.number & 1 for cat in cats] == [1, 1, 1, 0, 0, 0]
        for ahead, behind in zip(cats[:COLUMNS], cats[COLUMNS:], strict=True):
            assert ahead.hp or not behind.hp or behind.is_revived, f"cat {behind.number} stands behind a dead one"
        assert sum(cat.is_revived for cat in cats) <= game.tallies[seat].revives
        assert game.tallies[1 - seat].kills - game.tallies[seat].revives == sum(cat.hp == 0 for cat in cats)


def items_of(holders, supply):
    return Counter(item for items in (*(holder.items for holder in holders), supply) for item in items if item)


def brought(game):
    return sum((items_of(hand.team.members, hand.team.supply) for hand in game.hands), Counter())


def in_play(game):
    return sum((items_of(hand.gear, hand.supply) for hand in game.hands), Counter())


def gone(traced, number, settings):
    """The items that the story of a game has eaten, used, destroyed or kept as trophies."""
    spoils, capture = Counter(), damage.capture

    def note_spoils(game, cat, kind, is_usable):  # the story tells a theft alike, but that is captured elsewhere
        spoils.update(filter(None, [game.hands[cat.seat].gear[cat.slot].items[kind]]))
        capture(game, cat, kind, is_usable)

    with mock.patch.object(damage, "capture", note_spoils):
        events = traced.trace(number)
    spent = Counter(getattr(event, CARD_OF[event.kind]) for event in events if event.kind in CARD_OF)
    spent.subtract(event.first for event in events if event.kind == Step.TAKES_DISCARD)
    return spent + spoils if settings["captured_items"] == "trophy" else spent


def audit_states(rule_set, bots, games):
    """Each game is also stopped early, to see its middle. Returns how many states were sound."""
    worker, sound = worker_for(rule_set, bots), 0
    settings = worker.match.plan.rules.settings
    for number in range(games):
        for last_turn in (1 + number, settings["max_turns"]):
            worker.state.rules.max_turns = last_turn
            game = ending_of(worker, number)
            check_cats(game, settings)
            check_lines(game)
            assert in_play(game) <= brought(game)
            assert brought(game).total() == sum(tally.items_brought for tally in game.tallies)
            sound += 1
    return sound


def item_accounts(rule_set, bots, games):
    """For each compiled game: the items brought, and those still in play plus those that its story accounts for."""
    worker, traced, accounts = worker_for(rule_set, bots), worker_for(rule_set, bots, traced=True), []
    for number in range(games):
        game = ending_of(worker, number)
        accounts.append((brought(game), in_play(game) + gone(traced, number, worker.match.plan.rules.settings)))
    return accounts
