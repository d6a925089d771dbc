"""Standing on a space: how a pawn gets there, and what it finds (A16, A21, A24, A27)."""

from simulate.engine.primitives import inlined, kernel, rarely
from simulate.engine.tabletop import has
from simulate.framework.kernel.asking import agrees
from simulate.framework.kernel.narrating import tell
from simulate.games.antidote.kernel.components import NO_CARD, NOWHERE
from simulate.games.antidote.kernel.inventory import add_ingredient_to_hand, gain_item, still_needed
from simulate.games.antidote.kernel.routes import disturb
from simulate.games.antidote.kernel.state import Game, Pawn
from simulate.games.antidote.kernel.triggers import fire
from simulate.games.antidote.kernel.vocabulary import Ask, EventKind, Ground, Moment, Result, Variant


@inlined
def set_down(game: Game, pawn: Pawn, space: int) -> None:
    game.table.occupants[pawn.space] &= ~(1 << pawn.index)
    game.table.occupants[space] |= 1 << pawn.index
    pawn.space, pawn.has_pass = space, False


@kernel
def relocate(game: Game, pawn: Pawn, space: int) -> None:
    """By a card. It breaks off a fight and passes through no entrance."""
    if game.rules.board.spaces[pawn.space].in_town:
        pawn.left_by = NOWHERE
    set_down(game, pawn, space)
    pawn.came_from = NOWHERE
    disturb(game, pawn)
    fight = game.table.fight
    if fight.fighter == pawn.index and fight.result == Result.UNDECIDED:
        fight.result = Result.BROKEN_OFF
    tell(game, pawn, EventKind.RELOCATE, space)


@kernel
def pass_entrance(game: Game, pawn: Pawn) -> None:
    """With no monster left, coming back by another entrance opens the hut (A21)."""
    if (
        game.table.monsters_left == 0
        and pawn.space != pawn.left_by
        and not game.rules.board.spaces[pawn.came_from].in_town
    ):
        open_hut(game, pawn)


@kernel
def open_hut(game: Game, pawn: Pawn) -> None:
    if pawn.hut_shut:
        pawn.hut_shut, game.has_claim = False, True
        disturb(game, pawn)
        tell(game, pawn, EventKind.HUT_OPEN)


@rarely
def land(game: Game, pawn: Pawn) -> None:
    space = game.rules.board.spaces[pawn.space]
    if space.kind == Ground.INGREDIENT:
        collect(game, pawn, space.number)
    elif space.kind == Ground.LOOT:
        take_loot(game, pawn, space.number)
    elif space.kind == Ground.HUT:
        game.has_claim |= game.recipes[pawn.index] & ~pawn.held == 0
        if game.rules.variant == Variant.COOPERATIVE and pawn.held and not pawn.hut_shut:
            game.has_claim = True
            tell(game, pawn, EventKind.DELIVER, pawn.held)
            game.table.delivered |= pawn.held
            pawn.held = 0


@kernel
def collect(game: Game, pawn: Pawn, ingredient: int) -> None:
    recipe, variant = game.recipes[pawn.index], game.rules.variant
    takes = has(still_needed(game, pawn, recipe) & ~game.table.taken, ingredient)
    if variant == Variant.SWEET and not has(recipe | pawn.held, ingredient):
        takes = agrees(game, pawn, Ask.COLLECT_UNNEEDED, ingredient)
    if takes:
        add_ingredient_to_hand(game, pawn, ingredient)
        tell(game, pawn, EventKind.COLLECT, ingredient)
        fire(game, pawn, Moment.ON_COLLECT)
    elif variant == Variant.FLIP_FLOP and not has(recipe | pawn.ruled_out, ingredient):
        pawn.ruled_out |= 1 << ingredient
        disturb(game, pawn)
        tell(game, pawn, EventKind.RULED_OUT, ingredient)


@kernel
def take_loot(game: Game, pawn: Pawn, corner: int) -> None:
    card = game.corners[corner]
    if card != NO_CARD:
        game.corners[corner] = game.table.corners[corner] = NO_CARD
        game.tallies[pawn.index].loot_taken += 1
        gain_item(game, pawn, card, game.rules.cards[card].uses)
