"""A scripted table at which the players take turns."""

from collections import defaultdict, deque
from enum import IntEnum
from typing import Any, ClassVar, NamedTuple, Self

from simulate.framework.definition import ConfiguredRules
from simulate.testing.scripted import ScriptedTable
from simulate.testing.stage import Stage

__tracebackhide__ = True


class Play(NamedTuple):
    card: int
    is_certain: bool


class TurnTable(ScriptedTable):
    advice: ClassVar[str] = ""  # for a card that was never on offer

    def __init__(self, stage: Stage, rules: ConfiguredRules, players: int, seed: int) -> None:
        super().__init__(stage, rules, players, seed)
        self.waiting: defaultdict[tuple[int, IntEnum], deque[Play]] = defaultdict(deque)  # by seat and window

    def rolls(self, *faces: int) -> Self:
        """Queue what the dice show, whoever rolls them. A roll beyond these fails the test."""
        self.faces.extend(faces)
        return self

    def turn(self, *faces: int, seat: int | None = None) -> Self:
        """One turn, the next player's or else this seat's. It must use all the dice, and all cards given to `plays`."""
        if seat is not None:
            self.game.table.mover = self._seat(seat)
        self.rules.kernel.play_turn(self.rolls(*faces).game)
        for (player, window), plays in self.waiting.items():
            for play in (play for play in plays if play.is_certain):
                raise self._mistake(
                    f'seat {player} never played "{self.ids[play.card]}": it was not on offer at {window.name.lower()} '
                    f"in this turn. {self.advice} If it need not be played now, use tries(...) in place of plays(...)."
                )
        self._check_dice_are_used()
        return self

    def _card_for(self, window: Any, view: Any) -> int:
        """0 is no card."""
        plays = self.waiting.get((view.seat, window))
        return plays.popleft().card if plays and plays[0].card in view.options else 0
