"""The part of `g` that moves cards, and keeps track of who knows which card lies where.

That is all that a fresh deal needs: the cards that a seat does not know are shuffled among the places they could be in.
"""

from typing import Annotated

from simulate.engine.card_usage import CARDS_TABLE, Use, count_card
from simulate.engine.jit.read_only import protect
from simulate.engine.primitives import bit_count, inlined, lowest_bit, rarely
from simulate.engine.records import Array, Stack
from simulate.engine.rows import note
from simulate.engine.state import NOBODY
from simulate.engine.tabletop import has, left_of, put_in_order, right_of
from simulate.kit.kernel.choices import mark_question
from simulate.kit.kernel.components import EVERYBODY, MOST_IN_A_ZONE, MOST_SHEETS, NO_ZONE, EventKind
from simulate.kit.kernel.fields import NO_CARD
from simulate.kit.kernel.seats import check_seat
from simulate.kit.kernel.sight import lose_track, tell_moves, tell_shown
from simulate.kit.kernel.stacked_deals import StackedDealState


class ZoneState(StackedDealState):
    _sheets: int
    _backs: Annotated[Array[int], MOST_SHEETS]  # sheets that have been shuffled together share one

    @inlined
    def cards_in(self, zone: int) -> Stack[int]:
        """From the bottom to the top."""
        cards: Stack[int] = protect(self._zones[zone].cards)
        return cards

    @inlined
    def size(self, zone: int) -> int:
        return len(self._zones[zone].cards)

    def top(self, zone: int) -> int:
        """Or NO_CARD."""
        return self._zones[zone].cards[-1] if self.size(zone) else NO_CARD

    @inlined
    def _make_room(self, target: int, count: int) -> int:
        """Returns the first of the new places."""
        start = len(self._zones[target].cards)
        if start + count > MOST_IN_A_ZONE:
            raise OverflowError("a zone holds at most 1,000 cards")
        self._zones[target].cards.length = start + count
        return start

    @inlined
    def _arrived(self, source: int, target: int, start: int, known_to: int) -> None:
        """The cards from `start` on have come, and all of them are known to these seats."""
        zone = self._zones[target]
        tell_moves(self.engine, zone, source, target, start)
        if self.engine.details[CARDS_TABLE].capacity and zone.owner != NOBODY:
            self._count_received(source, target, start)
        if ~known_to & (1 << self.players) - 1 and self._zones[source].pool != zone.pool:
            self._join_pools(self._zones[source].pool, zone.pool)

    @rarely
    def _count_received(self, source: int, target: int, start: int) -> None:
        zone = self._zones[target]
        if source == NO_ZONE or self._zones[source].owner != zone.owner:
            for place in range(start, len(zone.cards)):
                count_card(self.engine, self._scratch.card_usage, zone.owner, zone.cards[place], Use.RECEIVED)

    def _lay(self, card: int, known_to: int, source: int, target: int) -> None:
        zone, place = self._zones[target], self._make_room(target, 1)
        zone.cards.items[place], zone.known_to[place] = card, known_to | zone.seen_by
        self._arrived(source, target, place, known_to | zone.seen_by)

    @inlined
    def _carry(self, source: int, target: int, count: int, step: int) -> None:
        """So many top cards: in their order, or with a step of -1 one by one."""
        origin, zone, known_to = self._zones[source], self._zones[target], EVERYBODY
        if source == target:
            raise ValueError("cards cannot be moved to the zone that they are in")
        origin.cards.length -= count
        start, seen_by = self._make_room(target, count), zone.seen_by
        place = len(origin.cards) + (0 if step == 1 else count - 1)
        for new in range(start, start + count):
            known = origin.known_to[place] | seen_by
            zone.cards.items[new], zone.known_to[new] = origin.cards.items[place], known
            known_to, place = known_to & known, place + step
        self._arrived(source, target, start, known_to)

    @rarely
    def _join_pools(self, first: int, second: int) -> None:
        for zone in self._zones:
            zone.pool = first if zone.pool == second else zone.pool

    def _lift(self, card: int, source: int, watchers: int) -> int:
        """Returns who knows it, besides the watchers, who see which card leaves."""
        zone = self._zones[source]
        place, knowers = zone.cards.find(card), zone.seen_by
        if place < 0:
            raise ValueError("the card is not in the zone that it is taken from")
        if not zone.seen_by:  # all see from where in a face-down pile a card is taken
            knowers = zone.known_to[place]
        elif zone.seen_by != EVERYBODY:
            for each in range(len(zone.cards)):
                knowers |= zone.known_to[each]
            if knowers != zone.seen_by and len(zone.cards) > 1:
                place, knowers = lose_track(zone, card, watchers), zone.seen_by
        for later in range(place, len(zone.cards) - 1):
            zone.cards.items[later], zone.known_to[later] = zone.cards.items[later + 1], zone.known_to[later + 1]
        zone.cards.length -= 1
        return knowers

    def add(self, card: int, zone: int, copies: int = 1) -> None:
        """New copies, on top and in the sight of all."""
        if not NO_CARD < card < self._cards.kinds:
            raise ValueError("there is no such card")
        for _ in range(copies):
            self._lay(card, EVERYBODY, NO_ZONE, zone)

    def fill(self, zone: int, sheet: int) -> None:
        """Adds every copy of every card in the sheet, and shuffles."""
        for card in self._cards.sheets[sheet]:
            self.add(card, zone, self._cards.cards[card].copies)
        self.shuffle(zone)

    def remove(self, card: int, zone: int) -> None:
        """One copy leaves the game, in the sight of all."""
        self._lift(card, zone, EVERYBODY)
        note(self.engine, EventKind.MOVE, EVERYBODY, card, zone, NO_ZONE)

    def move(self, card: int, source: int, target: int) -> None:
        """One copy goes on top."""
        self._lay(card, self._lift(card, source, self._zones[target].seen_by), source, target)

    def put_under(self, card: int, source: int, target: int) -> None:
        self.move(card, source, target)
        zone = self._zones[target]
        known_to = zone.known_to[len(zone.cards) - 1]
        for place in range(len(zone.cards) - 1, 0, -1):
            zone.cards.items[place], zone.known_to[place] = zone.cards.items[place - 1], zone.known_to[place - 1]
        zone.cards.items[0], zone.known_to[0] = card, known_to

    def move_all(self, source: int, target: int) -> None:
        """In their order."""
        self._carry(source, target, self.size(source), 1)

    def deal(self, source: int, target: int, count: int = 1) -> int:
        """From the top, as many as there are. Returns the last, or NO_CARD."""
        card = NO_CARD
        while count > 0 and (self.size(source) or self._reshuffle(source)):
            some = min(count, self.size(source))
            if self._owed:
                self._serve_study(source, target, some)
            self._carry(source, target, some, -1)
            card, count = self.top(target), count - some
        return card

    def refill(self, source: int, target: int, size: int) -> None:
        """Deals until the target holds so many."""
        self.deal(source, target, size - self.size(target))

    @rarely
    def _reshuffle(self, zone: int) -> bool:
        if self._zones[zone].refilled_from != NO_ZONE:
            self.move_all(self._zones[zone].refilled_from, zone)
            self.shuffle(zone)
        return self.size(zone) > 0

    def shuffle(self, zone: int) -> None:
        pile = self._zones[zone]
        cards = pile.cards.items
        for place in range(len(pile.cards)):
            other = self._below(pile.owner, place + 1)
            cards[place], cards[other], pile.known_to[place] = cards[other], cards[place], pile.seen_by
        for place in range(len(pile.cards) if self._sheets > 1 else 0):
            if self._back(cards[place]) != self._back(cards[0]):
                self._join_backs(self._back(cards[0]), self._back(cards[place]))

    @inlined
    def _back(self, card: int) -> int:
        return self._backs[self._cards.cards[card].sheet]

    @rarely
    def _join_backs(self, first: int, second: int) -> None:
        for sheet in range(self._sheets):
            self._backs[sheet] = first if self._backs[sheet] == second else self._backs[sheet]

    def peek(self, seat: int, zone: int, count: int = MOST_IN_A_ZONE) -> None:
        """The seat looks at the top cards, and knows them from now on."""
        check_seat(self.players, seat)
        self._show(zone, count, seat, 1 << seat)

    def reveal(self, zone: int, count: int = MOST_IN_A_ZONE) -> None:
        self._show(zone, count, NOBODY, (1 << self.players) - 1)

    @inlined
    def _show(self, zone: int, count: int, viewer: int, viewers: int) -> None:
        pile = self._zones[zone]
        tell_shown(self.engine, pile, zone, count, viewer, viewers)
        for place in range(max(len(pile.cards) - count, 0), len(pile.cards)):
            pile.known_to[place] |= viewers

    def swap(self, first: int, second: int) -> None:
        """All the cards of two zones change places."""
        if first != second:
            self._set_aside(first)
            self.move_all(second, first)
            self._lay_waiting(first, second)

    def pass_hands(self, zones: tuple[int, ...], step: int = 1) -> None:
        """Each seat's cards go to the seat on its left, or with -1 on its right."""
        if step not in (1, -1):
            raise ValueError("hands are passed with a step of 1 or -1")
        seats = self._seats_left()
        if bit_count(seats) < 2:
            return
        first = taker = lowest_bit(seats)
        self._set_aside(zones[first])
        for _ in range(bit_count(seats) - 1):
            giver = right_of(taker, seats) if step == 1 else left_of(taker, seats)
            self.move_all(zones[giver], zones[taker])
            taker = giver
        self._lay_waiting(zones[first], zones[taker])

    def _set_aside(self, source: int) -> None:
        waiting, zone = self._scratch.unseen, self._zones[source]
        waiting.clear()
        for place in range(len(zone.cards)):
            waiting.append(zone.cards[place] << 8 | zone.known_to[place])
        zone.cards.length = 0

    def _lay_waiting(self, source: int, target: int) -> None:
        for packed in self._scratch.unseen:
            self._lay(packed >> 8, packed & EVERYBODY, source, target)

    def pick_card(self, seat: int, decision: int, zone: int, subject: int = 0, may_decline: bool = False) -> int:
        """The seat looks at the zone and names a card, which stays there. NO_CARD if it declines, or there is none."""
        self.peek(seat, zone)
        for card in self._zones[zone].cards:
            self.offer(card)
        return self.pick(seat, decision, subject, may_decline or self.size(zone) == 0)

    def pick_cards(self, seat: int, decision: int, source: int, target: int, count: int, may_stop: bool = False) -> int:
        """The seat moves so many cards of its choice; the subject is how many are left. Returns how many went."""
        mark_question(self, seat, decision, True, may_stop)
        for moved in range(count):
            card = self.pick_card(seat, decision, source, count - moved, may_stop)
            if card == NO_CARD:
                return moved
            self.move(card, source, target)
        return max(count, 0)

    def _empty_zones(self) -> None:
        self._copies_dealt.clear()
        for number in range(len(self._zones)):
            self._zones[number].cards.length, self._zones[number].pool = 0, number
        for sheet in range(self._sheets):
            self._backs[sheet] = sheet

    def _redeal_zones(self, seat: int) -> None:
        for pool in range(len(self._zones)):
            for back in range(max(self._sheets, 1)):
                self._redeal_pool(seat, pool, back)

    def _redeal_pool(self, seat: int, pool: int, back: int) -> None:
        unseen = self._scratch.unseen
        unseen.clear()
        for is_dealing in (False, True):
            for zone in self._zones:
                for place in range(len(zone.cards) if zone.pool == pool else 0):
                    if not has(zone.known_to[place], seat) and self._back(zone.cards[place]) == back:
                        if is_dealing:
                            zone.cards.items[place] = unseen.pluck(self._below(NOBODY, len(unseen)))
                        else:
                            unseen.append(zone.cards[place])
            if not unseen:
                return
            put_in_order(unseen)
