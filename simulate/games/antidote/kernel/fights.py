"""Facing a monster (A10-A14)."""

from simulate.engine.primitives import clear, inlined, kernel, rarely
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import has, roll_die
from simulate.framework.kernel.asking import agrees
from simulate.framework.kernel.narrating import tell
from simulate.games.antidote.kernel.components import BATTLE_DIE, BOSS_LEVEL, DECKS, NO_CARD, NOWHERE
from simulate.games.antidote.kernel.decks import EVERYONE, bury_top, discard_top, show_top, swap_first_monster
from simulate.games.antidote.kernel.gaining_breaths import gain_breaths
from simulate.games.antidote.kernel.inventory import gain_item
from simulate.games.antidote.kernel.losing_breaths import pay_for
from simulate.games.antidote.kernel.places import open_hut
from simulate.games.antidote.kernel.routes import FAR
from simulate.games.antidote.kernel.state import Game, Pawn
from simulate.games.antidote.kernel.triggers import aim, fire, perform
from simulate.games.antidote.kernel.vocabulary import Ask, Cost, Doing, EventKind, Moment, Result
from simulate.games.antidote.kernel.windows import open_window


@inlined
def open_exits(game: Game, pawn: Pawn) -> int:
    """A bit for each exit that it may take, counted from 1. Boat spaces need the boat (A9)."""
    here = game.rules.board.spaces.items[pawn.space]
    exits = here.by_boat if pawn.has_boat else here.on_foot
    return exits if game.table.debris == NOWHERE else exits & ~(1 << here.exits.find(game.table.debris) + 1)


@kernel
def ways_back(game: Game, pawn: Pawn) -> int:
    """The way it came; or any way but across, if it came from across or by a card. None without a step left (A12)."""
    here = game.rules.board.spaces[pawn.space]
    if pawn.steps_left == 0 or not pawn.doing & Doing.MOVING:
        return 0
    if pawn.came_from in (NOWHERE, here.across):
        return open_exits(game, pawn) & ~(1 << here.exits.find(here.across) + 1)
    return open_exits(game, pawn) & 1 << here.exits.find(pawn.came_from) + 1


@rarely
def face_monster(game: Game, pawn: Pawn, deck: int) -> int:
    """Returns the `Result`."""
    fight = game.table.fight
    if game.first_monsters[pawn.index]:
        swap_first_monster(game, pawn.index, deck)
    reveal(game, pawn, deck)
    while fight.result == Result.UNDECIDED and pawn.alive:
        if ways_back(game, pawn) and not agrees(game, pawn, Ask.KEEP_FIGHTING, fight.monster):
            fight.result = Result.RETREATED
        else:
            strike(game, pawn)
    pawn.doing &= ~Doing.FIGHTING
    game.tallies[pawn.index].fights += fight.rolls > 0 or fight.result == Result.DEFEATED
    if fight.result == Result.DEFEATED:
        claim_victory(game, pawn)
    else:
        leave_monster(game, pawn)
    fight.fighter, fight.monster = NOBODY, NO_CARD
    return fight.result


@kernel
def reveal(game: Game, pawn: Pawn, deck: int) -> None:
    fight, top = game.table.fight, game.decks[deck][-1]
    fight.fighter, fight.deck, fight.monster, fight.was_known = pawn.index, deck, top.card, has(top.seen_by, pawn.index)
    fight.level, fight.rolls, fight.result = game.rules.cards[top.card].level, 0, Result.UNDECIDED
    top.seen_by = EVERYONE
    pawn.doing |= Doing.FIGHTING
    game.summary.level10_met |= fight.level == BOSS_LEVEL
    tell(game, pawn, EventKind.REVEAL, top.card, fight.level, deck)
    set_off_fight(game, pawn, Moment.REVEAL)
    if fight.result == Result.UNDECIDED and pawn.alive:
        open_window(game, Moment.REVEAL)


@inlined
def set_off_fight(game: Game, pawn: Pawn, moment: int) -> None:
    """The monster's effects, and then the fighter's."""
    monster = game.table.fight.monster
    if has(game.rules.cards.items[monster].moments, moment):
        tell(game, pawn, EventKind.USE, monster)
        perform(game, pawn, monster, moment, aim(game, pawn, monster, moment, NOBODY), 0)
    fire(game, pawn, moment)


@kernel
def strike(game: Game, pawn: Pawn) -> None:
    """A 10 on the die always wins, or a penalty could make a fight endless."""
    fight, roll = game.table.fight, pawn.strike
    clear(roll)
    pawn.doing |= Doing.PAYING | Doing.STRIKING
    set_off_fight(game, pawn, Moment.BATTLE_COST)
    pawn.doing &= ~Doing.PAYING
    fight.rolls += 1
    if fight.result == Result.UNDECIDED and pay_for(game, pawn, roll, Cost.FIGHT):
        roll.face = roll_die(game.engine.seat_states.items[pawn.index].dice, BATTLE_DIE)
        tell(game, pawn, EventKind.STRIKE, roll.face, pawn.breaths)
        pawn.doing |= Doing.ROLLED
        set_off_fight(game, pawn, Moment.BATTLE_ROLL)
        if (roll.total >= fight.level or roll.face == BATTLE_DIE) and pawn.alive and fight.result == Result.UNDECIDED:
            fight.result = Result.DEFEATED
    pawn.doing &= ~(Doing.STRIKING | Doing.ROLLED)
    if fight.result == Result.UNDECIDED and pawn.alive:
        set_off_fight(game, pawn, Moment.ON_MISS)


@kernel
def claim_victory(game: Game, pawn: Pawn) -> None:
    monster = game.rules.cards[game.table.fight.monster]
    tell(game, pawn, EventKind.DEFEAT, game.table.fight.monster)
    discard_top(game, game.table.fight.deck)
    if not pawn.alive:  # a card defeated it, and the next effect was fatal
        return
    pawn.kills += 1
    open_hut(game, pawn)
    if monster.bonus_breaths:
        gain_breaths(game, pawn, monster.bonus_breaths)
    if monster.drop != NO_CARD and monster.drop in game.drops:
        game.drops.pluck(game.drops.find(monster.drop))
        game.tallies[pawn.index].drops_won += 1
        gain_item(game, pawn, monster.drop, game.rules.cards[monster.drop].uses)
    set_off_fight(game, pawn, Moment.ON_DEFEAT)


@kernel
def leave_monster(game: Game, pawn: Pawn) -> None:
    fight = game.table.fight
    if fight.result == Result.RETREATED:
        game.tallies[pawn.index].retreats += 1
        tell(game, pawn, EventKind.RETREAT)
        if game.rules.buries_after_retreat:
            bury_top(game, fight.deck)
    show_top(game, fight.deck)


@rarely
def fight_what_is_owed(game: Game, pawn: Pawn) -> None:
    """The top monster of the nearest deck that has one comes to the pawn, which cannot retreat."""
    board = game.rules.board
    for _ in range(pawn.owed_fights):
        pawn.owed_fights -= 1
        nearest = FAR
        for deck in range(DECKS):
            steps, red = board.steps.cost[pawn.space], board.reds[deck]
            if game.decks[deck]:
                nearest = min(nearest, min(steps[red], steps[board.spaces[red].across]) * DECKS + deck)
        if nearest < FAR and pawn.alive:
            face_monster(game, pawn, nearest % DECKS)
