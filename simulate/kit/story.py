"""A user's game, told line by line."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import groupby

from simulate.engine.rows import CHOICE, Event
from simulate.engine.state import NOBODY
from simulate.engine.tables import words
from simulate.errors import GameError
from simulate.framework.reporting.narration import UNSEEN, Narrator
from simulate.kit.declared import Declared
from simulate.kit.kernel.components import NO_ZONE, EventKind
from simulate.kit.kernel.fields import AnyCard, Seat, Space

MOST_NAMED = 30
A_CARD = "a card"
LINES = {
    EventKind.FIRES: "    {0:card} acts for {who}.",
    EventKind.TURN: "Turn {0}: {who}",
    EventKind.OUT: "    {who} is {0:out}.",
    EventKind.PROTECTED: "    {who} is {0:protected}.",
}


def story(
    game: Declared, events: Sequence[Event], labels: Sequence[str], cards: Mapping[int, str], spaces: Sequence[str]
) -> Iterator[str]:
    namers: dict[str, Callable[[int], object]] = {
        "card": lambda card: A_CARD if card == UNSEEN else cards.get(card, card or "nothing"),
        "out": lambda is_out: "out" if is_out else "back in",
        "protected": lambda is_protected: "protected" if is_protected else "no longer protected",
        "space": lambda space: spaces[space] if 0 <= space < len(spaces) else space,
    }
    narrator = Narrator(LINES, labels, namers)
    events = [event for event in events if event.kind != EventKind.ANSWERED]
    for place, group in groupby(events, lambda event: place_of(game, event, narrator.seats)):
        if place:
            told = list(group)
            told = list(dict.fromkeys(told)) if told[0].kind == EventKind.SHOWN else told  # a second look adds no card
            yield f"    {place[:1].upper()}{place[1:]}: {tallied([str(namers['card'](each.first)) for each in told])}."
        else:
            yield from (line for event in group for line in lines_of(game, event, narrator))


def lines_of(game: Declared, event: Event, narrator: Narrator) -> Iterator[str]:
    who = narrator.seats[event.seat] if 0 <= event.seat < len(narrator.seats) else "The table"
    if event.kind in (EventKind.LINE, EventKind.ANNOUNCEMENT):
        try:
            yield f"{who} {narrator.format(event.text, *event[2:5])}"
        except (LookupError, ValueError, TypeError, AttributeError) as error:
            raise GameError(f'tell cannot fill in "{event.text}": {error}') from None
    elif event.kind == CHOICE:
        decision = game.decisions[event.first]
        named = words(decision.answers) if issubclass(decision.answers, IntEnum) else {}
        named = {0: "no", 1: "yes"} if decision.answers is bool else named
        kinds = {AnyCard: "card", Seat: "seat", Space: "space"}
        namer = next((name for kind, name in kinds.items() if issubclass(decision.answers, kind)), "")
        if decision.name != "pick_effect" or not game.has_effects:  # which has a line of its own
            question = decision.question.replace("the card `view.subject`", narrator.format_field(event.second, "card"))
            yield f"  {who}: {question} {named.get(event.third) or narrator.format_field(event.third, namer)}"
    else:
        yield from narrator.lines([event])


def place_of(game: Declared, event: Event, seats: Sequence[str]) -> str:
    """Where a card moves or is shown. Cards that share it are told in one line."""

    def title(number: int) -> str:
        zone = game.zone_list[number]
        return ("the " if zone.owner == NOBODY else f"seat {zone.owner}'s ") + zone.name.replace("_", " ")

    if event.kind == EventKind.SHOWN:
        return f"{'everybody' if event.seat == NOBODY else seats[event.seat]} sees, in {title(event.second)}"
    if event.kind != EventKind.MOVE:
        return ""
    source, target = event.second, event.third
    ends = [f"{word} {title(zone)}" for word, zone in (("from", source), ("to", target)) if zone != NO_ZONE]
    return " ".join([*ends, *(["out of the game"] if target == NO_ZONE else [])])


def tallied(cards: list[str]) -> str:
    kinds = [card if copies == 1 else f"{copies} \u00d7 {card}" for card, copies in Counter(cards).items()]
    is_plain = len(kinds) <= MOST_NAMED and cards.count(A_CARD) < max(len(cards), 2)
    return ", ".join(kinds) if is_plain else f"{len(cards)} cards"
