"""The part of `g` that deals a seat the card which a study is measuring, from a deck that stays the same."""

from typing import TYPE_CHECKING, Annotated

from simulate.engine.primitives import members, rarely
from simulate.engine.records import READS, Array, Stack
from simulate.kit.kernel.choices import ChoiceState
from simulate.kit.kernel.components import (
    MOST_IN_A_ZONE,
    MOST_ZONES,
    CardData,
    Zone,
)
from simulate.kit.kernel.sight import is_face_down

MOST_COPIES_DEALT = 64


class StackedDealState(ChoiceState):
    _cards: Annotated[CardData, READS]
    _owed: int  # a bit for each seat whose first card a study has fixed, until it is dealt
    _copies_dealt: Annotated[Stack[int], MOST_COPIES_DEALT]  # of that card so far: the deck and the zone of each

    if TYPE_CHECKING:
        _zones: Array[Zone]

    @rarely
    def _serve_study(self, source: int, target: int, count: int) -> None:
        """Before so many cards are dealt."""
        for seat in members(self._owed):
            card, deck = self.engine.seat_states[seat].player.given, self._zones[source]
            if target == self._cards.cards[card].handed_to + seat and self._stack_deck(seat, card, source):
                self._owed ^= 1 << seat
            for place in range(len(deck.cards) - count, len(deck.cards)):
                if deck.cards[place] == card and len(self._copies_dealt) < MOST_COPIES_DEALT:
                    self._copies_dealt.append(source * MOST_ZONES + target)

    def _stack_deck(self, seat: int, card: int, source: int) -> bool:
        """The top card changes places with any face-down copy that is in this deck, or has been dealt from it."""
        deck, copies = self._zones[source], self._scratch.unseen
        copies.clear()
        for number in range(len(self._zones)):
            zone = self._zones[number]
            left = MOST_IN_A_ZONE if number == source else self._copies_dealt.count(source * MOST_ZONES + number)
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
