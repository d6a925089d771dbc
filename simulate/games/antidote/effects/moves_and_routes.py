"""Words that move pawns, or open and close ways."""

from simulate.engine.primitives import kernel, members
from simulate.framework.kernel.asking import new_options, pick
from simulate.framework.kernel.narrating import tell
from simulate.games.antidote.effects.catalogue import BY_POSITION, EVENTS, LASTS, PLAYERS, TRIGGERS, Traits, verb
from simulate.games.antidote.kernel.components import MEAN_ROLL, NOWHERE, SPACE_WORDS, Effect
from simulate.games.antidote.kernel.places import land, relocate
from simulate.games.antidote.kernel.routes import disturb, spread_news
from simulate.games.antidote.kernel.state import Game, Pawn
from simulate.games.antidote.kernel.vocabulary import Ask, Doing, EventKind, Ground
from simulate.rules.cell_kinds import Count
from simulate.rules.effect_clauses import Usage


@kernel
def send_to_a_picked_space(game: Game, user: Pawn, target: Pawn, effect: Effect) -> None:
    options = game.engine.seat_states[user.index].seat_view.options
    if game.table.debris in options:
        options.discard(game.table.debris)
    if len(options):
        relocate(game, target, pick(game, user, Ask.PICK_SPACE, effect.card))
        land(game, target)


@verb(Usage(EVENTS, PLAYERS, needs=("to",)), Traits(lambda _: 4.0, stops_a_win=True, is_steered=True))
def teleport(game: Game, user: Pawn, target: Pawn, amount: int, effect: Effect) -> None:
    """The target lands on a space of the kind `to`, which the card's player picks."""
    options = new_options(game, user)
    options.words = SPACE_WORDS
    for word in range(SPACE_WORDS):
        options.bits[word] = game.rules.board.of_kind[effect.to][word]
    send_to_a_picked_space(game, user, target, effect)


@verb(Usage(EVENTS, PLAYERS, Count(1, 50)), Traits(lambda steps: steps / MEAN_ROLL, stops_a_win=True, is_steered=True))
def push(game: Game, user: Pawn, target: Pawn, amount: int, effect: Effect) -> None:
    """The target lands up to that many steps away, where the card's player picks. Decks and debris are no obstacle."""
    board, options = game.rules.board, new_options(game, user)
    for space in range(len(board.spaces)):
        if 0 < board.steps.cost[target.space][space] <= amount and board.spaces[space].kind != Ground.BOAT:
            options.add(space)
    send_to_a_picked_space(game, user, target, effect)


@verb(Usage(EVENTS, ("rival", *BY_POSITION), usual_target="rival"), Traits(lambda _: -4.0, stops_a_win=True))
def swap_places(game: Game, user: Pawn, target: Pawn) -> None:
    """The target and the card's player each land on the other's space."""
    space = user.space
    if space != target.space and user.alive:
        relocate(game, user, target.space)
        relocate(game, target, space)
        for pawn in (user, target):
            if pawn.alive:
                land(game, pawn)


@verb(Usage(EVENTS, ("space",), options=LASTS), Traits(lambda _: -2.0))
def block(game: Game, user: Pawn, target: Pawn, amount: int, effect: Effect) -> None:
    """The debris goes on an empty path space that cuts nobody off from an ingredient. It stays for the effect's
    `duration`, or else for the setting `debris_turns`.
    """
    board, table, options = game.rules.board, game.table, new_options(game, user)
    options.words = SPACE_WORDS
    for word in range(SPACE_WORDS):
        options.bits[word] = board.of_kind[Ground.PATH][word] & ~board.lifelines[board.hut][word]
        for index in members(table.living):
            options.bits[word] &= ~board.lifelines[table.pawns[index].space][word]
    for pawn in table.pawns:
        options.discard(pawn.space)
    turns = effect.duration or game.rules.debris_turns
    if len(options):
        space = pick(game, user, Ask.PLACE_DEBRIS, effect.card)
        table.debris, table.debris_turns, table.debris_owner = space if turns else NOWHERE, turns, user.index
        spread_news(game)
        tell(game, user, EventKind.DEBRIS, space, turns)


@verb(Usage(TRIGGERS, PLAYERS, options=LASTS), Traits(lambda _: 0.5, Doing.NEVER))
def boat(game: Game) -> None:
    """The target may use the boat spaces for as long as it holds the card, or the effect lingers on it."""


@verb(Usage(EVENTS, PLAYERS), Traits(lambda _: -5.0, stops_a_win=True))
def shut_hut(game: Game, user: Pawn, target: Pawn) -> None:
    """The hut does not count for the target until it has defeated a monster."""
    if game.rules.needs_hut:
        target.hut_shut = True
        disturb(game, target)
        tell(game, target, EventKind.HUT_SHUT)
