"""Levels, going out, and the end of the game (D2, D32)."""

from simulate.engine.primitives import bit_count, kernel, members, rarely
from simulate.framework.kernel.narrating import tell
from simulate.games.drunkquest.kernel.components import NO_CARD
from simulate.games.drunkquest.kernel.hands import take_from_hand
from simulate.games.drunkquest.kernel.state import Game, Player
from simulate.games.drunkquest.kernel.vocabulary import EventKind, Outcome, Slot


@kernel
def change_level(game: Game, player: Player, levels: int, is_own_kill: bool) -> int:
    """Returns the level that it had."""
    rules, before = game.rules, player.level
    highest = rules.win_level - (rules.wins_by_own_kill and not is_own_kill)
    level = max(min(player.level + levels, max(highest, player.level)), rules.min_level)
    if levels and player.is_in:
        tell(game, player, EventKind.LEVEL, level, player.level)
        player.level = level
    return before


@rarely
def go_out(game: Game, player: Player) -> None:
    """It discards everything."""
    player.is_in, player.listens = False, 0
    game.table.playing ^= 1 << player.index
    tell(game, player, EventKind.OUT)
    hand = game.hands[player.index]
    while player.hand_size:
        game.table.discards.append(hand.cards[0])
        take_from_hand(game, player, hand.cards[0])
    for slot in range(Slot.REALM):
        if player.laid[slot] != NO_CARD:
            game.table.discards.append(player.laid[slot])
            player.laid[slot] = NO_CARD


@kernel
def is_decided(game: Game) -> bool:
    table, highest = game.table, 0
    for player in table.players:
        highest = max(highest, player.level)
    return settle_winners(game) if highest >= game.rules.win_level or bit_count(table.playing) <= 1 else game.is_over


@rarely
def settle_winners(game: Game) -> bool:
    """Those who reach the top together share the win."""
    winners = 0
    for index in members(game.table.playing):
        winners += game.table.players.items[index].level >= game.rules.win_level
    if not game.is_over and (winners or bit_count(game.table.playing) <= 1):
        survived = Outcome.LAST_STANDING if game.table.playing else Outcome.ALL_OUT
        end_game(game, Outcome.WIN if winners == 1 else Outcome.SHARED_WIN if winners else survived)
    return game.is_over


@kernel
def end_game(game: Game, outcome: int) -> None:
    game.is_over, game.summary.outcome = True, outcome
