"""An invented effect word and an invented quantity for DrunkQuest."""

from simulate.games.drunkquest.modding import Game, Player, drink, effect, members, quantity


@effect(amount=(1, 9), worth=-1.5)
def waterfall(game: Game, user: Player, target: Player, amount: int) -> None:
    """{target} drinks {amount}, and so does everyone of a higher level."""
    for seat in members(game.table.playing):
        if seat == target.index or game.table.players[seat].level > target.level:
            drink(game, game.table.players[seat], amount)


@quantity(usual=2)
def thirst(game: Game, player: Player) -> int:
    """The number of players who have had more drinks than {who}."""
    count = 0
    for seat in members(game.table.playing):
        count += game.table.players[seat].drinks > player.drinks
    return count
