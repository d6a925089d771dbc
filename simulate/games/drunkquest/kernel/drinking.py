"""Taking drinks, after whatever spares the drinker some."""

from simulate.engine.primitives import kernel
from simulate.games.drunkquest.kernel.state import Game, Player
from simulate.games.drunkquest.kernel.triggers import fire, fire_monsters, swallow
from simulate.games.drunkquest.kernel.vocabulary import Moment, Source


@kernel
def take_drinks(game: Game, player: Player, drinks: int, source: int, actor: int) -> int:
    """Returns what it really drank. Drinks that an `on_drink` effect causes set off no further one for that player."""
    if not player.is_drinking:
        player.is_drinking, player.about_to_drink = True, drinks
        uses_permanents = source != Source.HELP or game.rules.helper_permanents
        if source <= Source.HELP:
            player.about_to_drink = max(drinks - player.passing.relief - player.lasting.relief, 0)
            fire_monsters(game, Moment.ON_FIGHT, player.index)
            if uses_permanents:
                fire(game, player, Moment.ON_FIGHT, player.index)
        if player.about_to_drink:
            fire_monsters(game, Moment.ON_DRINK, player.index)
            if uses_permanents:
                fire(game, player, Moment.ON_DRINK, actor)
        player.is_drinking, drinks = False, player.about_to_drink
    if not player.is_in:
        return 0
    swallow(game, player, drinks, source)
    return drinks
