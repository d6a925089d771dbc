"""The part of `g` that knows the seats' teams and factions."""

from typing import Annotated

from simulate.engine.primitives import kernel
from simulate.engine.records import Array
from simulate.engine.state import MOST_SEATS, NOBODY
from simulate.engine.tabletop import has, put_in_order
from simulate.kit.kernel.cards import CardState
from simulate.kit.kernel.components import EVERYBODY, KnownTeams, Sides

DEALT = -1  # in place of the decision by which factions are chosen


@kernel
def knows_team(sides: Sides, viewer: int, seat: int) -> bool:
    is_ally = sides.teams[viewer] == sides.teams[seat] and has(sides.know_each_other, sides.teams[seat])
    return viewer == seat or is_ally or has(sides.shown_to[seat] | sides.always_shown_to, viewer)


class SideState(CardState):
    _sides: Sides
    _known_teams: Annotated[Array[KnownTeams], MOST_SEATS]

    @property
    def teams(self) -> Array[int]:
        """By seat."""
        return self._sides.teams

    @property
    def factions(self) -> Array[int]:
        return self._sides.factions

    def shuffle_teams(self) -> None:
        """Deals the seats' teams out again."""
        teams = self._sides.teams
        for seat in range(self.players):
            other = self._below(NOBODY, seat + 1)
            teams[seat], teams[other], self._sides.shown_to[seat] = teams[other], teams[seat], 0
        self._note_known_teams()

    def show_team(self, seat: int, viewer: int = NOBODY) -> None:
        """To one seat, or else to all."""
        self._sides.shown_to[seat] |= EVERYBODY if viewer == NOBODY else 1 << viewer
        self._note_known_teams()

    def _note_known_teams(self) -> None:
        for viewer in range(self.players):
            for seat in range(self.players):
                is_known = knows_team(self._sides, viewer, seat)
                self._known_teams[viewer].of[seat] = self._sides.teams[seat] if is_known else NOBODY

    def _redeal_teams(self, viewer: int) -> None:
        unseen, seats = self._scratch.unseen, 0
        unseen.clear()
        for seat in range(self.players):
            if not knows_team(self._sides, viewer, seat):
                unseen.append(self._sides.teams[seat])
                seats |= 1 << seat
        put_in_order(unseen)
        for seat in range(self.players):
            if has(seats, seat):
                self._sides.teams[seat] = unseen.pluck(self._below(NOBODY, len(unseen)))
        self._note_known_teams()

    def _hand_out_factions(self, decision: int, may_repeat: bool) -> None:
        factions = self._sides.factions
        for seat in range(self.players):
            factions[seat] = self._scratch.fixed_factions[self.engine.seat_states[seat].player.label]
        for seat in range(self.players):
            if factions[seat] != NOBODY:
                continue
            for faction in self._scratch.factions:
                is_free = True
                for other in range(0 if may_repeat else self.players):
                    is_free = is_free and factions[other] != faction
                if is_free:
                    self.offer(faction)
            if decision == DEALT:
                factions[seat] = self._offered[self._below(NOBODY, self.offered())]
                self._withdraw_offers()
            else:
                factions[seat] = self.pick(seat, decision)
