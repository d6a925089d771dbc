"""What the seats see of the cards in a zone, and what a replay tells of it."""

from simulate.engine.primitives import bit_count, kernel, rarely, story_only
from simulate.engine.rows import note
from simulate.engine.state import EngineState
from simulate.kit.kernel.components import EVERYBODY, EventKind, Zone


@story_only
def tell_moves(engine: EngineState, zone: Zone, source: int, target: int, start: int) -> None:
    for place in range(start, len(zone.cards)):
        note(engine, EventKind.MOVE, zone.known_to[place], zone.cards[place], source, target)


@story_only
def tell_shown(engine: EngineState, zone: Zone, number: int, count: int, viewer: int, viewers: int) -> None:
    for place in range(max(len(zone.cards) - count, 0), len(zone.cards) if viewers & ~zone.seen_by else 0):
        note(engine, EventKind.SHOWN, viewer, zone.cards[place], number, place)


@kernel
def is_face_down(zone: Zone, place: int) -> bool:
    return zone.known_to[place] == zone.seen_by != EVERYBODY


@rarely
def lose_track(zone: Zone, card: int, watchers: int) -> int:
    """Returns the place of the copy that is to leave: the best known, which gives least away.

    A watcher must take it for a copy that it knew, and anybody else for any card that it knew.
    """
    place = zone.cards.find(card)
    for each in range(place - 1, -1, -1):
        if zone.cards[each] == card and bit_count(zone.known_to[each]) > bit_count(zone.known_to[place]):
            place = each
    unsure = watchers & ~zone.known_to[place]
    for each in range(len(zone.cards) - 1, -1, -1):
        forgets = zone.known_to[each] & unsure if zone.cards[each] == card else 0
        zone.known_to[each], unsure = zone.known_to[each] & (zone.seen_by | watchers) & ~forgets, unsure & ~forgets
    return place
