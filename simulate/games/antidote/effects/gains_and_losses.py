"""Words that give and take breaths, ingredients and cards."""

from simulate.engine.primitives import bit_count, kernel
from simulate.engine.streams import below
from simulate.engine.tabletop import random_member
from simulate.framework.kernel.asking import ask, new_options, pick
from simulate.framework.kernel.card_counters import change_counters
from simulate.framework.kernel.discards import take_from_discards, take_top_discard
from simulate.framework.kernel.narrating import tell
from simulate.games.antidote.effects.catalogue import BY_POSITION, EVENTS, PLAYERS, RIVALS, Traits, verb
from simulate.games.antidote.kernel.components import ALL_INGREDIENTS, NO_CARD, Effect
from simulate.games.antidote.kernel.gaining_breaths import gain_breaths
from simulate.games.antidote.kernel.hands import (
    add_meddling,
    draw_meddling,
    find_item,
    recompute_stats,
    remove_meddling,
)
from simulate.games.antidote.kernel.inventory import (
    add_ingredient_to_hand,
    extend_recipe,
    gain_item,
    known_needs,
    lose_item,
    pass_ingredient,
    remove_ingredient,
    still_needed,
)
from simulate.games.antidote.kernel.losing_breaths import lose_breaths
from simulate.games.antidote.kernel.state import Game, Pawn
from simulate.games.antidote.kernel.vocabulary import Ask, Cost, EventKind, Variant
from simulate.rules.cell_kinds import Count
from simulate.rules.effect_clauses import Usage

FEW = Count(1, 9)


@kernel
def gain_or_lose(game: Game, pawn: Pawn, breaths: int) -> None:
    if breaths > 0:
        gain_breaths(game, pawn, breaths)
    else:
        lose_breaths(game, pawn, -breaths, Cost.CARDS)


@verb(Usage(EVENTS, PLAYERS, Count(-999, 999), options=("leaving",)), Traits(lambda breaths: breaths))
def breaths(game: Game, user: Pawn, target: Pawn, amount: int, effect: Effect) -> None:
    """The target gains that many breaths, up to the cap. A negative amount is a loss."""
    gain_or_lose(game, target, max(amount, min(effect.leaving - target.breaths, 0)) if effect.leaving else amount)


@verb(Usage(("on_expire",), ("self",), Count(1, 999)), Traits(lambda breaths: breaths))
def revive(game: Game, user: Pawn, target: Pawn, amount: int) -> None:
    """The player does not expire, and has that many breaths."""
    gain_breaths(game, target, amount - target.breaths)


@verb(Usage(("on_meddled",), ("self",)), Traits(lambda _: 5.0))
def cancel(game: Game, user: Pawn) -> None:
    """The Meddling card has no effect on this player."""
    game.is_cancelled = True
    tell(game, user, EventKind.CANCEL)


@verb(Usage(("on_meddled",), ("self",)), Traits(lambda _: 9.0))
def reflect(game: Game, user: Pawn) -> None:
    """The Meddling card has no effect on this player, who plays it back: it acts on the meddler alone."""
    game.is_cancelled = game.is_reflected = True
    tell(game, user, EventKind.REFLECT)


@verb(Usage(EVENTS, ("rival", *BY_POSITION), usual_target="rival"), Traits(lambda _: -4.0))
def swap_breaths(game: Game, user: Pawn, target: Pawn) -> None:
    """The target swaps breaths with the card's player."""
    gap = target.breaths - user.breaths
    if user.alive:
        gain_or_lose(game, user, gap)
        gain_or_lose(game, target, -gap)


@verb(Usage(EVENTS, ("self",)), Traits())
def none(game: Game) -> None:
    """Nothing happens. Use it as one side of a choice."""


@kernel
def pick_ingredient(game: Game, user: Pawn, among: int, effect: Effect, is_blind: bool) -> int:
    if is_blind:
        return random_member(among, bit_count(among), game.engine.luck)
    return ask(game, user, Ask.PICK_INGREDIENT, among, effect.card)


@verb(Usage(EVENTS, PLAYERS, FEW, 1), Traits(lambda count: -9.0 * count, stops_a_win=True))
def add_ingredient(game: Game, user: Pawn, target: Pawn, amount: int, effect: Effect) -> None:
    """An unused ingredient joins the target's recipe. The setting `worsens_pick` says whether the card's player picks
    it, but a face-down recipe always gets one at random.
    """
    is_blind = game.rules.worsens_at_random or game.rules.variant == Variant.FLIP_FLOP
    for _ in range(amount):
        unused = ALL_INGREDIENTS & ~game.recipes[target.index]
        if unused:
            extend_recipe(game, target, pick_ingredient(game, user, unused, effect, is_blind))


@verb(Usage(EVENTS, PLAYERS, FEW, 1), Traits(lambda count: 7.0 * count))
def gain_ingredient(game: Game, user: Pawn, target: Pawn, amount: int, effect: Effect) -> None:
    """The target gets a needed ingredient from the board. The card's player picks, if it can see the recipe."""
    is_blind = game.rules.variant == Variant.FLIP_FLOP and (game.rules.is_blind or user.index != target.index)
    for _ in range(amount):
        needed = still_needed(game, target, game.recipes[target.index]) & ~game.table.taken
        if needed:
            ingredient = pick_ingredient(game, user, needed, effect, is_blind)
            add_ingredient_to_hand(game, target, ingredient)
            tell(game, target, EventKind.RECEIVE, ingredient)


@verb(Usage(EVENTS, PLAYERS, FEW, 1), Traits(lambda count: -8.0 * count, stops_a_win=True), takes="ingredients")
def lose_ingredient(game: Game, user: Pawn, target: Pawn, amount: int, effect: Effect) -> None:
    """The target loses an ingredient that the card's player picks, and must fetch it again."""
    for _ in range(amount):
        if target.held:
            remove_ingredient(game, target, pick_ingredient(game, user, target.held, effect, False))


@verb(Usage(EVENTS, RIVALS, FEW, 1), Traits(lambda count: -8.0 * count, stops_a_win=True), takes="ingredients")
def steal_ingredient(game: Game, user: Pawn, target: Pawn, amount: int, effect: Effect) -> None:
    """The card's player takes an ingredient that it needs from the target."""
    for _ in range(amount):
        among = target.held & known_needs(game, user)
        if among and user.alive:
            pass_ingredient(game, target, user, pick_ingredient(game, user, among, effect, False))


@verb(Usage(EVENTS, PLAYERS, FEW, 1), Traits(lambda cards: 5.0 * cards))
def draw_card(game: Game, user: Pawn, target: Pawn, amount: int) -> None:
    """The target draws from the Meddling cards that were not dealt."""
    for _ in range(amount):
        draw_meddling(game, target)
    recompute_stats(game, target)


@verb(Usage(EVENTS, PLAYERS, FEW, 1, ("pick",)), Traits(lambda cards: 6.0 * cards))
def take_discard(game: Game, user: Pawn, target: Pawn, amount: int, effect: Effect) -> None:
    """The target takes a Meddling card of its choice from those that have been played, but no copy of this card. With
    `pick=top` it takes the last one played.
    """
    for _ in range(amount):
        if effect.has_pick:
            card = take_top_discard(game, target.index, game.table.discards, effect.card)
        else:
            card = take_from_discards(game, target.index, game.table.discards, Ask.TAKE_DISCARD, effect.card)
        if card != NO_CARD:
            add_meddling(game, target, card)


@kernel
def take_a_card(game: Game, user: Pawn, target: Pawn, keeps: bool) -> None:
    """A Loot or Drop of the user's choice, or for NO_CARD a Meddling card at random."""
    options = new_options(game, user)
    if target.meddling_count:
        options.add(NO_CARD)
    for item in target.items:
        options.add(item.card)
    if len(options) == 0 or not (user.alive and target.alive):
        return
    card = pick(game, user, Ask.PICK_CARD, target.index)
    if card != NO_CARD:
        uses = lose_item(game, target, card)
        if keeps:
            gain_item(game, user, card, uses)
        return
    take_meddling(game, user, target, keeps)


@kernel
def take_meddling(game: Game, user: Pawn, target: Pawn, keeps: bool) -> None:
    card = game.hands[target.index].meddling[below(game.engine.luck, target.meddling_count)]
    tell(game, target, EventKind.LOSE_CARD, card)
    remove_meddling(game, target, card)
    if keeps:
        add_meddling(game, user, card)


@verb(Usage(EVENTS, RIVALS, FEW, 1), Traits(lambda cards: -5.0 * cards), takes="cards")
def steal_card(game: Game, user: Pawn, target: Pawn, amount: int) -> None:
    """The card's player takes from the target a Loot or Drop of its choice, or a Meddling card at random."""
    for _ in range(amount):
        take_a_card(game, user, target, True)


@verb(Usage(EVENTS, PLAYERS, FEW, 1), Traits(lambda cards: -5.0 * cards), takes="cards")
def discard_card(game: Game, user: Pawn, target: Pawn, amount: int) -> None:
    """The target loses a card, which is picked as for `steal_card` and leaves the game."""
    for _ in range(amount):
        take_a_card(game, user, target, False)


@verb(Usage(EVENTS, RIVALS, FEW, 1), Traits(lambda cards: -5.0 * cards), takes="meddling")
def steal_meddling(game: Game, user: Pawn, target: Pawn, amount: int) -> None:
    """The card's player takes a Meddling card at random from the target."""
    for _ in range(min(amount, target.meddling_count) if user.alive and user.index != target.index else 0):
        take_meddling(game, user, target, True)


@verb(Usage(EVENTS, PLAYERS, FEW, 1, ("pick",)), Traits(lambda cards: -5.0 * cards), takes="meddling")
def discard_meddling(game: Game, user: Pawn, target: Pawn, amount: int, effect: Effect) -> None:
    """The target loses a Meddling card at random, or with `pick=owner` one of its choice. It leaves the game."""
    for _ in range(min(amount, target.meddling_count)):
        if effect.has_pick:
            give_up_meddling(game, target)
        else:
            take_meddling(game, user, target, False)


@kernel
def give_up_meddling(game: Game, pawn: Pawn) -> None:
    options = new_options(game, pawn)
    for card in game.hands[pawn.index].meddling:
        options.add(card)
    card = pick(game, pawn, Ask.PICK_CARD, pawn.index)
    tell(game, pawn, EventKind.LOSE_CARD, card)
    remove_meddling(game, pawn, card)


@verb(Usage(EVENTS, ("self",)), Traits())
def discard_this(game: Game, user: Pawn, target: Pawn, amount: int, effect: Effect) -> None:
    """This Loot or Drop leaves the game."""
    if find_item(user, effect.card) >= 0:
        lose_item(game, user, effect.card)


@verb(Usage(EVENTS, PLAYERS, Count(-9999, 9999), 1, usual_target="self"), Traits(), takes="counters")
def add_counters(game: Game, user: Pawn, target: Pawn, amount: int, effect: Effect) -> None:
    """The target's count on this card rises by that much. A negative amount lowers it."""
    change_counters(game, target, effect.card, amount)
