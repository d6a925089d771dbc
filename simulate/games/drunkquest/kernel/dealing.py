"""Setting up (D1, D2), and dealing again what a seat has not seen."""

from simulate.engine.primitives import clear, kernel, members, rarely
from simulate.engine.records import Stack
from simulate.engine.state import NOBODY
from simulate.engine.streams import below
from simulate.engine.tabletop import draw_at_random, put_in_order
from simulate.framework.kernel.narrating import tell
from simulate.games.drunkquest.kernel.components import NO_CARD, UNLIMITED
from simulate.games.drunkquest.kernel.hands import draw_treasures, put_in_hand, receive
from simulate.games.drunkquest.kernel.state import Game, Player
from simulate.games.drunkquest.kernel.triggers import add_up_passives, renew_limits
from simulate.games.drunkquest.kernel.vocabulary import EventKind, Kind, Limit, Slot
from simulate.games.drunkquest.kernel.windows import tidy_up


@kernel
def setup(game: Game) -> None:
    table, rules = game.table, game.rules
    clear(table)
    clear(game.summary)
    clear(game.lead)
    clear(game.first_monsters)
    renew_limits(game, Limit.PER_GAME)
    game.is_over = False
    game.depth = game.crowded = 0
    game.monsters, game.treasures, table.players.length = rules.monsters, rules.treasures, len(game.engine.seat_states)
    table.playing, table.fight.holder, table.fight.helper = (1 << len(table.players)) - 1, NOBODY, NOBODY
    game.to_deal = rules.heroes
    for index in range(len(table.players)):
        set_up_player(game, table.players[index], index)
    game.to_deal = rules.realms
    for player in table.players:
        player.laid[Slot.REALM] = deal(game, game.to_deal)
    for player in table.players:
        for card in game.engine.seat_states[player.index].player.given:
            if card:
                hand_over(game, player, card)
    for player in table.players:
        game.tallies[player.index].hero, game.tallies[player.index].realm = player.hero, player.laid[Slot.REALM]
        tell(game, player, EventKind.SEATED, player.hero, player.laid[Slot.REALM])
        draw_treasures(game, player, rules.hand_size_by_seat[player.index])
    add_up_passives(game)
    tidy_up(game)


@rarely
def hand_over(game: Game, player: Player, card: int) -> None:
    """For a study of the card: a further Treasure, its first monster, or a Hero or Realm in exchange for its own."""
    hero, realm = player.hero, player.laid[Slot.REALM]
    if card in game.rules.heroes:
        for other in game.table.players:
            if other.hero == card:
                other.hero, hero = hero, card
        player.hero = card
    elif card in game.rules.realms:
        for other in game.table.players:
            if other.laid[Slot.REALM] == card:
                other.laid[Slot.REALM], realm = realm, card
        player.laid[Slot.REALM] = card
    elif game.rules.cards[card].kind == Kind.MONSTER:
        game.first_monsters[player.index] = card
    else:
        tell(game, player, EventKind.DRAW, card)
        receive(game, player, card)


@kernel
def deal(game: Game, pile: Stack[int]) -> int:
    return draw_at_random(pile, game.engine.luck) if pile else NO_CARD


@kernel
def set_up_player(game: Game, player: Player, index: int) -> None:
    hand, tally = game.hands[index], game.tallies[index]
    clear(hand)
    clear(tally)
    player.index, player.is_in, player.level, player.hand_limit = (
        index,
        True,
        game.rules.start_level_by_seat[index],
        game.rules.hand_limit,
    )
    player.hero = deal(game, game.to_deal)
    draw_capacity(game, player)


@kernel
def draw_capacity(game: Game, player: Player) -> None:
    least, luck = max(game.rules.least_capacity, player.drinks), game.engine.seat_states[player.index].dice
    game.hands[player.index].capacity = least + below(luck, game.rules.most_capacity - least + 1)
    game.tallies[player.index].capacity = game.hands[player.index].capacity if least < UNLIMITED else NOBODY


@kernel
def redeal(game: Game, seat: int) -> None:
    """Rivals' hands and capacities. The decks are in no order."""
    clear(game.first_monsters)  # or looking ahead would foresee them
    rivals = game.table.playing & ~(1 << seat)
    for index in members(rivals):
        hand = game.hands[index]
        for card in hand.cards:
            for _ in range(hand.counts[card]):
                game.treasures.append(card)
        clear(hand)
    put_in_order(game.treasures)
    for index in members(rivals):
        rival = game.table.players[index]
        count, rival.hand_size = rival.hand_size, 0
        for _ in range(count):
            put_in_hand(game, rival, draw_at_random(game.treasures, game.engine.luck))
        draw_capacity(game, rival)
