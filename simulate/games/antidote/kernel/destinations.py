"""A self-taught bot picks where to go, and its base finds the way there."""

from simulate.engine.jit.calls import invoke
from simulate.engine.primitives import kernel, members, rarely
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import has
from simulate.framework.kernel.asking import ask
from simulate.games.antidote.kernel.bot_helpers import distance, usual_goal
from simulate.games.antidote.kernel.components import CORNERS, DECKS, NO_CARD, NOWHERE
from simulate.games.antidote.kernel.routes import chart_of, tour_cost
from simulate.games.antidote.kernel.state import Game, Hand, Pawn, View
from simulate.games.antidote.kernel.vocabulary import Aim, Ask

FARTHEST_RIVAL = 12  # steps; one who is further off will have gone
NEARLY_THERE, DOORSTEP = 30, 2  # steps to go


@rarely
def pick_destination(game: Game, pawn: Pawn) -> None:
    """Once in a move, and again on getting there."""
    hand = game.hands[pawn.index]
    if pawn.steps_taken and hand.destination not in (pawn.space, NOWHERE):
        return
    invoke(game.rules.list_destinations, game.engine.seat_states[pawn.index].seat_view, hand)
    place = ask(game, pawn, Ask.PICK_DESTINATION, (1 << len(hand.destinations)) - 1)
    hand.destination = hand.destinations[place].space


@kernel
def list_destinations(view: View, hand: Hand) -> None:
    """From the seat's view alone, so that the list gives nothing away."""
    me, table, board, wanted = view.me, view.table, view.board, view.wanted & ~view.table.taken
    hand.destinations.clear()
    add(view, hand, Aim.TOUR, usual_goal(view), wanted, NO_CARD, NOBODY)
    for ingredient in members(wanted & ~(1 << me.last_ingredient)):
        add(view, hand, Aim.INGREDIENT, board.sites[ingredient], wanted ^ 1 << ingredient, NO_CARD, NOBODY)
    for corner in range(CORNERS):
        if table.corners[corner] != NO_CARD:
            add(view, hand, Aim.LOOT, board.corners[corner], wanted, table.corners[corner], NOBODY)
    for other in table.pawns:
        prizes = other.held & view.wanted
        is_near = distance(view, me.space, other.space) <= FARTHEST_RIVAL or not other.alive
        if prizes and is_near and not has(table.barred, other.index):
            aim = Aim.RIVAL if other.alive else Aim.BODY
            add(view, hand, aim, other.space, wanted & ~(prizes & -prizes), NO_CARD, other.index)
    for deck in range(DECKS):
        drop = view.rules.cards[hand.peeked[deck]].drop
        if drop != NO_CARD:
            near, far = board.reds[deck], board.spaces[board.reds[deck]].across
            near = near if distance(view, me.space, near) <= distance(view, me.space, far) else far
            add(view, hand, Aim.MONSTER, near, wanted, drop, NOBODY)
    if me.to_go <= NEARLY_THERE and not view.rules.moves_exactly:
        add(view, hand, Aim.WAIT, me.space, wanted, NO_CARD, NOBODY)
        if not wanted:
            add(view, hand, Aim.DOORSTEP, short_of(view, usual_goal(view)), wanted, NO_CARD, NOBODY)


@kernel
def short_of(view: View, goal: int) -> int:
    space = view.me.space
    while distance(view, space, goal) > DOORSTEP:
        space = chart_of(view.rules, view.me).onward[goal][space]
    return space


@kernel
def add(view: View, hand: Hand, aim: int, space: int, wanted_after: int, card: int, seat: int) -> None:
    me = view.me
    for known in hand.destinations:
        if space == known.space or (space == me.space and aim != Aim.WAIT):
            return
    place = hand.destinations.add()
    place.space, place.aim, place.card, place.seat, place.is_kept = space, aim, card, seat, space == hand.destination
    place.steps = distance(view, me.space, space)
    place.is_in_reach = place.steps <= me.steps_left
    direct = tour_cost(view.rules, me, me.space, view.wanted & ~view.table.taken)
    place.detour = 0 if aim == Aim.TOUR else place.steps + tour_cost(view.rules, me, space, wanted_after) - direct
