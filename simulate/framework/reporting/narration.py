"""A story from a line of text per kind of event."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from string import Formatter
from typing import Any

from simulate.engine.rows import Event
from simulate.framework.kernel.cards import UNTIL_IT_ENDS, Step

UNSEEN = -1  # in an event, in place of what a seat does not see
COIN = {1: "tails", 2: "heads"}
STEPS = {
    Step.ROLLS: "    {who} rolls {1} on a d{2}, for {0:card}.",
    Step.FLIPS: "    {who} flips {1:coin}, for {0:card}.",
    Step.ROLLS_OWN: "    {who} rolls {0} on a d{1}.",
    Step.COUNTS: "    {0:card} now has {1:#counter}.",
    Step.PICKS: "    {who} picks option {1} of {0:card}.",
    Step.STARTS: "    {0:card} is on {2:player}{1:lasting}.",
    Step.REPEATS: "    {0:card} acts, for {2:player}.",
    Step.ENDS: "    {0:card} wears off for {2:player}.",
    Step.TAKES_DISCARD: "    {who} takes {0:card} from the discards.",
}


def lasting(turns: int) -> str:
    return f" for {counted(turns, 'turn')}" if 0 < turns < UNTIL_IT_ENDS else ""


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def seat_names(labels: Sequence[str]) -> list[str]:
    return [f"Seat {seat} ({label})" for seat, label in enumerate(labels)]


class Narrator(Formatter):
    """In a line, `{who}` is the event's seat, `{0:card}` names a detail by a namer, and `{1:#step}` counts it."""

    def __init__(
        self, lines: Mapping[Any, str], labels: Sequence[str], namers: Mapping[str, Callable[[int], object]]
    ) -> None:
        self.templates, self.seats = {**STEPS, **lines}, seat_names(labels)
        self.namers: dict[str, Callable[[int], object]] = {
            "seat": lambda seat: f"seat {seat}",
            "lasting": lasting,
            "coin": COIN.get,
        }
        self.namers |= {"player": self.seats.__getitem__, **namers}

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec.startswith("#"):
            return counted(value, format_spec[1:])
        return str(self.namers[format_spec](value)) if format_spec in self.namers else format(value, format_spec)

    def lines(self, events: Sequence[Event]) -> Iterator[str]:
        for event in events:
            if event.kind >= 0:
                yield self.format(self.templates[event.kind], *event[2:5], who=self.seats[event.seat])
