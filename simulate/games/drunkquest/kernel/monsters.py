"""The monster on the table: its coming, its totals, its moving and its going (D3, D7, D10, D24)."""

from simulate.engine.primitives import inlined, kernel, rarely
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import draw_and_reshuffle, has
from simulate.framework.kernel.narrating import tell
from simulate.games.drunkquest.kernel.components import MOST_DRINKS, MOST_LEVELS, MOST_TREASURES, NO_CARD
from simulate.games.drunkquest.kernel.state import Game, holder_of
from simulate.games.drunkquest.kernel.triggers import add_up_passives, fire_monsters, set_off
from simulate.games.drunkquest.kernel.vocabulary import EventKind, Moment, Reset, Stage


@kernel
def bound_totals(game: Game, floors: bool) -> None:
    fight = game.table.fight
    fight.drinks = max(min(fight.drinks, MOST_DRINKS), 0 if floors else -MOST_DRINKS)
    fight.treasures = max(min(fight.treasures, MOST_TREASURES), 0 if floors else -MOST_TREASURES)
    fight.levels = max(min(fight.levels, MOST_LEVELS), 0 if floors else -MOST_LEVELS)


@kernel
def totals_changed(game: Game) -> None:
    fight = game.table.fight
    bound_totals(game, game.rules.floors_each_card or fight.is_closed)
    tell(game, holder_of(game), EventKind.TOTALS, fight.drinks, fight.treasures, fight.levels)


@inlined
def draw_monster(game: Game) -> int:
    return draw_and_reshuffle(game.monsters, game.table.beaten, game.engine.luck)


@rarely
def swap_first_monster(game: Game, seat: int, drawn: int) -> int:
    """For a study. The usual draw has been made, so that the deck stays as in the other arm."""
    card = game.first_monsters[seat]
    game.first_monsters[seat] = NO_CARD
    if card != drawn:
        game.table.beaten.append(drawn)
    return card


@kernel
def add_numbers(game: Game, card: int, is_baited: bool) -> None:
    """A Boss that a card has drawn always adds one level."""
    fight, monster = game.table.fight, game.rules.cards[card]
    fight.drinks, fight.treasures = fight.drinks + monster.drinks, fight.treasures + monster.treasures
    fight.levels += monster.levels + (is_baited and monster.is_boss)


@kernel
def bring_on(game: Game, card: int, is_baited: bool) -> None:
    """Its ability applies at once."""
    fight, monster = game.table.fight, game.rules.cards[card]
    fight.monsters.append(card)
    if not fight.is_muted:
        fight.listens |= monster.moments
    add_numbers(game, card, is_baited)
    game.summary.bosses += monster.is_boss
    if monster.is_boss and (game.rules.baited_boss_social or not is_baited):
        fight.stage = Stage.BOSS
    tell(game, holder_of(game), EventKind.JOINS if is_baited else EventKind.REVEAL, card)
    totals_changed(game)
    if has(monster.moments, Moment.PASSIVE) or game.rules.has_staged_passives:
        add_up_passives(game)
    if has(monster.moments & fight.listens, Moment.ON_REVEAL):
        set_off(game, holder_of(game), card, Moment.ON_REVEAL, fight.holder)


@kernel
def clear_monsters(game: Game) -> None:
    fight = game.table.fight
    while fight.monsters:
        game.table.beaten.append(fight.monsters.pop())
    fight.drinks = fight.passive_drinks = fight.treasures = fight.levels = fight.listens = 0
    fight.is_muted = fight.is_locked = False


@kernel
def end_fight(game: Game) -> None:
    clear_monsters(game)
    game.table.fight.stage, game.table.fight.holder, game.table.fight.helper = Stage.NO_MONSTER, NOBODY, NOBODY
    if game.has_passives or game.rules.has_staged_passives:
        add_up_passives(game)


@kernel
def hand_over(game: Game, seat: int) -> None:
    """Moving a monster resets its ability: see `move_reset`."""
    fight = game.table.fight
    fight.holder, fight.is_locked = seat, False
    game.summary.moves += 1
    tell(game, holder_of(game), EventKind.MOVE)
    if game.rules.move_reset == Reset.CLEAR_ALL:
        fight.drinks = fight.passive_drinks = fight.treasures = fight.levels = fight.listens = 0
        fight.is_muted = False
        for place in range(len(fight.monsters)):
            fight.listens |= game.rules.cards[fight.monsters[place]].moments
            add_numbers(game, fight.monsters[place], True)
        totals_changed(game)
    if has(fight.listens, Moment.PASSIVE) or game.rules.has_staged_passives:
        add_up_passives(game)
    if game.rules.move_reset != Reset.RETARGET:
        fire_monsters(game, Moment.ON_REVEAL, seat)
