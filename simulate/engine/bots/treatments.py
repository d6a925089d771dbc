"""Interventions on one seat: bans, forced picks, and cards handed over or withheld."""

from dataclasses import dataclass
from typing import NamedTuple

from simulate.engine.state import ANY_SUBJECT, MOST_GIVEN, Player


class ItemOption(NamedTuple):
    """An option that stands for a card, a piece or a kind of action."""

    decision: int
    option: int  # or OWN_SEAT
    subject: int = ANY_SUBJECT
    declines: bool = False  # it is the one way to say no: every other option stands for the action


@dataclass(frozen=True)
class Treatment:
    forbid: tuple[ItemOption, ...] = ()
    force: tuple[ItemOption, ...] = ()  # the first that is legal
    given: int = 0  # the game's own code for what its setup hands to the seat
    denied: int = 0  # likewise, for what the seat is left out of
    also_given: int = 0  # for a pair

    def plus(self, other: "Treatment") -> "Treatment":
        given = [*filter(None, (self.given, other.given)), 0, 0]
        return Treatment(
            self.forbid + other.forbid, self.force + other.force, given[0], self.denied or other.denied, given[1]
        )

    def apply(self, player: Player) -> None:
        """What was applied earlier comes first."""
        player.given[:] = [*filter(None, (*player.given, self.given, self.also_given)), 0, 0][:MOST_GIVEN]
        player.denied = player.denied or self.denied
        for item_options, wanted in ((self.force, True), (self.forbid, False)):
            for item_option in item_options:
                rule = player.restrictions.add()
                rule.decision, rule.option, rule.subject = item_option.decision, item_option.option, item_option.subject
                rule.forced = wanted != item_option.declines


UNTREATED = Treatment()
