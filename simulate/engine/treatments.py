"""Interventions on one seat: bans, forced picks, and cards handed over or withheld."""

from dataclasses import dataclass
from typing import NamedTuple

from simulate.engine.host import ANY_SUBJECT, Player


class Tie(NamedTuple):
    """An option that stands for a card, a piece or a kind of action."""

    decision: int
    option: int  # or OWN_SEAT
    subject: int = ANY_SUBJECT
    declines: bool = False  # it is the one way to say no: every other option stands for the action


@dataclass(frozen=True)
class Treatment:
    forbid: tuple[Tie, ...] = ()
    force: tuple[Tie, ...] = ()  # the first that is legal
    given: int = 0  # the game's own code for what its setup hands to the seat
    denied: int = 0  # likewise, for what the seat is left out of

    def apply(self, player: Player) -> None:
        player.given, player.denied = self.given, self.denied
        for ties, wanted in ((self.force, True), (self.forbid, False)):
            for tie in ties:
                rule = player.restrictions.add()
                rule.decision, rule.option, rule.subject = tie.decision, tie.option, tie.subject
                rule.forced = wanted != tie.declines


UNTREATED = Treatment()
