"""The part of `g` that deals a seat the card which a study is measuring, from a deck that stays the same."""

from typing import TYPE_CHECKING, Annotated

from simulate.engine.primitives import inlined, members, rarely
from simulate.engine.records import READS, Array, Stack
from simulate.engine.state import MOST_GIVEN
from simulate.kit.kernel.choices import ChoiceState
from simulate.kit.kernel.components import (
    MOST_IN_A_ZONE,
    MOST_ZONES,
    CardData,
    Zone,
)
from simulate.kit.kernel.sight import is_face_down

MOST_COPIES_DEALT = 64


@inlined
def deal_code(card: int, source: int, target: int) -> int:
    return (card * MOST_ZONES + source) * MOST_ZONES + target


class StackedDealState(ChoiceState):
    _cards: Annotated[CardData, READS]
    _owed: int  # for each seat, a bit for each of its first cards that a study has fixed, until it is dealt
    _copies_dealt: Annotated[Stack[int], MOST_COPIES_DEALT]  # of such cards so far: each one's `deal_code`

    if TYPE_CHECKING:
        _zones: Array[Zone]

    @rarely
    def _serve_study(self, source: int, target: int, count: int) -> None:
        """Before so many cards are dealt."""
        is_stacked = False
        for owed in members(self._owed):
            seat, deck = owed // MOST_GIVEN, self._zones[source]
            card = self.engine.seat_states[seat].player.given[owed % MOST_GIVEN]
            is_due = target == self._cards.cards[card].handed_to + seat and not is_stacked
            if is_due and self._stack_deck(seat, card, source):
                self._owed, is_stacked = self._owed ^ 1 << owed, True
            for place in range(len(deck.cards) - count, len(deck.cards)):
                if deck.cards[place] == card and len(self._copies_dealt) < MOST_COPIES_DEALT:
                    self._copies_dealt.append(deal_code(card, source, target))

    def _stack_deck(self, seat: int, card: int, source: int) -> bool:
        """The top card changes places with any face-down copy that is in this deck, or has been dealt from it."""
        deck, copies = self._zones[source], self._scratch.unseen
        copies.clear()
        for number in range(len(self._zones)):
            zone = self._zones[number]
            left = MOST_IN_A_ZONE if number == source else self._copies_dealt.count(deal_code(card, source, number))
            for place in range(len(zone.cards) - 1, -1, -1):
                if left and zone.cards[place] == card and is_face_down(zone, place):
                    copies.append(number * MOST_IN_A_ZONE + place)
                    left -= 1
        top = len(deck.cards) - 1
        if not (copies and is_face_down(deck, top)):
            return False
        copy = copies[self._below(seat, len(copies))]
        self._zones[copy // MOST_IN_A_ZONE].cards.items[copy % MOST_IN_A_ZONE] = deck.cards[top]
        deck.cards.items[top] = card
        return True
