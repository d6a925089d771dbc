"""Ingredients, Loot and Drops changing hands."""

from simulate.engine.card_usage import Use
from simulate.engine.primitives import bit_count, kernel
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import has
from simulate.framework.kernel.narrating import tell
from simulate.games.antidote.kernel.components import INGREDIENTS
from simulate.games.antidote.kernel.hands import count_use, find_item, recompute_stats, remove_item
from simulate.games.antidote.kernel.routes import disturb, spread_news
from simulate.games.antidote.kernel.state import Game, Pawn
from simulate.games.antidote.kernel.triggers import set_off_item
from simulate.games.antidote.kernel.vocabulary import EventKind, Moment, Variant


@kernel
def still_needed(game: Game, pawn: Pawn, recipe: int) -> int:
    """Of this recipe, what the pawn may gain now. The starting ingredient comes last (A26)."""
    needed = recipe & ~pawn.held & ~game.table.delivered
    return needed & ~(1 << pawn.last_ingredient) if bit_count(needed) > 1 else needed


@kernel
def known_needs(game: Game, pawn: Pawn) -> int:
    return still_needed(game, pawn, game.hands[pawn.index].recipe)


@kernel
def add_ingredient_to_hand(game: Game, pawn: Pawn, ingredient: int) -> None:
    bit = 1 << ingredient
    pawn.held |= bit
    game.carriers |= 1 << pawn.index
    pawn.recipe |= bit & game.recipes[pawn.index]
    game.hands[pawn.index].recipe |= pawn.recipe
    if bit & game.table.unique:
        game.table.taken |= bit
        spread_news(game)
    game.has_claim |= game.recipes[pawn.index] & ~pawn.held == 0
    disturb(game, pawn)


@kernel
def remove_ingredient(game: Game, pawn: Pawn, ingredient: int) -> None:
    """One that exists only once is back on its space."""
    pawn.held &= ~(1 << ingredient)
    if has(game.table.unique, ingredient):
        game.table.taken &= ~(1 << ingredient)
        spread_news(game)
    disturb(game, pawn)
    tell(game, pawn, EventKind.PART_WITH, ingredient)


@kernel
def pass_ingredient(game: Game, giver: Pawn, taker: Pawn, ingredient: int) -> None:
    remove_ingredient(game, giver, ingredient)
    add_ingredient_to_hand(game, taker, ingredient)
    tell(game, taker, EventKind.RECEIVE, ingredient)


@kernel
def extend_recipe(game: Game, pawn: Pawn, ingredient: int) -> None:
    """A team's recipe grows for all. A face-down one grows unseen, so nothing is ruled out any more."""
    bit, is_team = 1 << ingredient, game.rules.variant == Variant.COOPERATIVE
    for other in game.table.pawns:
        if is_team or other.index == pawn.index:
            game.recipes[other.index] |= bit
            disturb(game, other)
            if game.rules.variant != Variant.FLIP_FLOP:
                other.recipe |= bit
            other.recipe_size, other.ruled_out = other.recipe_size + 1, 0
            if not game.rules.is_blind:
                game.hands[other.index].recipe |= bit
    if is_team:
        pawn.errands |= bit
    if is_team:
        game.table.unique |= bit
    tell(game, pawn, EventKind.WORSENS, ingredient)


@kernel
def gain_item(game: Game, pawn: Pawn, card: int, uses: int) -> None:
    item = pawn.items.add()
    game.carriers |= 1 << pawn.index
    item.card, item.uses, item.is_resting, item.due = card, uses, False, 0
    count_use(game, pawn, card, Use.RECEIVED)
    tell(game, pawn, EventKind.GAIN_CARD, card)
    recompute_stats(game, pawn)
    if has(game.rules.cards[card].moments, Moment.ON_GAIN):
        set_off_item(game, pawn, len(pawn.items) - 1, Moment.ON_GAIN, NOBODY)


@kernel
def lose_item(game: Game, pawn: Pawn, card: int) -> int:
    """Returns the uses that it has left."""
    place = find_item(pawn, card)
    uses = pawn.items[place].uses
    tell(game, pawn, EventKind.LOSE_CARD, card)
    remove_item(game, pawn, place)
    return uses


@kernel
def pass_prize(game: Game, giver: Pawn, taker: Pawn, prize: int) -> None:
    """A prize is an ingredient, or INGREDIENTS plus a Loot or Drop card."""
    if prize < INGREDIENTS:
        pass_ingredient(game, giver, taker, prize)
    else:
        gain_item(game, taker, prize - INGREDIENTS, lose_item(game, giver, prize - INGREDIENTS))
