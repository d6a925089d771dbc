"""What must hold of the state whenever a game stops. It looks inside, since the results show too little."""

from collections import Counter

from simulate.engine.run.match import Match
from simulate.engine.run.worker import Worker
from simulate.games.drunkquest import Slot
from simulate.games.drunkquest.kernel.components import FIRST_TREASURE
from simulate.planning.plans import make_plan, make_rules


def in_the_box(rules, table):
    return Counter(
        {card: row.copies for card, (name, row) in enumerate(rules.numbered, FIRST_TREASURE) if name == table}
    )


def held_by(hand):
    return Counter({card: count for card, count in enumerate(hand.counts) if count})


def treasures_in(game):
    laid = [card for player in game.table.players for card in list(player.laid)[: Slot.REALM] if card]
    held = sum((held_by(game.hands[player.index]) for player in game.table.players), Counter())
    return held + Counter([*game.treasures, *game.table.discards, *laid])


def monsters_in(game):
    return Counter([*game.monsters, *game.table.beaten, *game.table.fight.monsters])


def check_player(game, player, rules):
    settings, hand = rules.settings, game.hands[player.index]
    held = held_by(hand)
    assert (sorted(held), held.total()) == (list(hand.cards), player.hand_size)
    assert player.hand_size <= player.hand_limit, "a hand is above its limit"
    verbs = {clause.verb for _, _, clause in rules.clauses_in_play()}
    assert player.hand_limit == settings["hand_limit"] or "hand_limit" in verbs
    assert settings["min_level"] <= player.level <= settings["win_level"]
    assert player.is_in == (player.drinks <= hand.capacity)
    assert player.is_in or not (held or any(list(player.laid)[: Slot.REALM])), "a player who is out has cards"


def audit_states(rule_set, bots, games):
    """Each game is also stopped early, as one of its first turns ends. Returns how many states were sound."""
    with rule_set.files() as files:
        rules = make_rules("drunkquest", None, files, rule_set.settings)
    worker, sound = Worker(Match(make_plan(rules, bots, rule_set.players, 0, False)), 1), 0
    game = worker.state
    for number in range(games):
        for last_reveal in (1 + number, rules.settings["max_reveals"]):
            game.rules.max_reveals = last_reveal
            worker.start_chunk(number)
            worker.play(number, 1)
            assert treasures_in(game) == in_the_box(rules, "treasures"), "Treasures are not conserved"
            assert monsters_in(game) == in_the_box(rules, "monsters"), "monsters are not conserved"
            for player in game.table.players:
                check_player(game, player, rules)
            sound += 1
    return sound
