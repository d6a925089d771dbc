"""The part of `g` that rolls dice and asks the bots."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

from simulate.engine.card_usage import Use, count_card
from simulate.engine.choices import choose, choose_added, confirm
from simulate.engine.primitives import address_of, inlined, lowest_bit, members, rarely, story_only
from simulate.engine.records import CHECKED, Array, Stack, Word
from simulate.engine.rows import note
from simulate.engine.state import MOST_GIVEN, MOST_SEATS, NOBODY
from simulate.engine.streams import below
from simulate.engine.tabletop import draw_at_random, has
from simulate.engine.view import MOST_OPTIONS, Options, View
from simulate.kit.kernel.components import REMEMBERED_CHOICES, EventKind, History, Numbers, Scratch
from simulate.kit.kernel.fields import NO_CARD
from simulate.kit.kernel.seats import SeatState, check_seat, rivals_to_pick

TAKEN = Use.CASHED  # the third count of the `cards` table


class MarkedView(View):
    _counts_down: Word  # a bit for each decision whose subject is how many are left to pick,
    _may_decline: Word  # and for each whose option 0 declines


@story_only
def mark_question(g: Any, seat: int, decision: int, is_counted: bool, may_decline: bool) -> None:
    """It changes only the words in which a person is asked."""
    if 0 <= seat < g.players and 0 <= decision < g._decisions:
        view = MarkedView.from_address(address_of(g.engine.seat_states[seat].seat_view))
        view._counts_down |= is_counted << decision
        view._may_decline = view._may_decline & ~(1 << decision) | bool(may_decline) << decision


class ChoiceState(SeatState):
    _decisions: int
    _takes: Word  # a bit for each decision whose answer is a card to take,
    _plays: Word  # and to play
    _public: Word  # and whose answers all see
    _names_cards: Word  # and whose answers are cards,
    _names_seats: Word  # or seats
    _history: History
    _favoured: int  # for each seat, a bit for each card that a study gives it, once it has had it
    _unanswered: int  # a bit per seat, while all choose at once
    _answers: Annotated[Array[int], MOST_SEATS, CHECKED]
    _offered: Options
    _picked: Numbers

    if TYPE_CHECKING:
        _scratch: Scratch

    @inlined
    def roll(self, seat: int, faces: int) -> int:
        """1 to `faces`."""
        if not 0 < faces < 1 << 31:
            raise ValueError("a die needs at least one face")
        return 1 + below(self.engine.seat_states[seat].dice, faces)

    def draw(self, pile: Stack[int]) -> int:
        """Takes any of its cards out, each as likely: a pile needs no shuffling."""
        if not pile:
            raise ValueError("there is no card to draw: the pile is empty")
        return draw_at_random(pile, self.engine.luck)

    @inlined
    def _below(self, owner: int, count: int) -> int:
        """From a seat's own luck, so that what happens to one deck leaves the others as they were."""
        return below(self.engine.luck if owner == NOBODY else self.engine.seat_states.items[owner].luck, count)

    @inlined
    def confirm(self, seat: int, decision: int, subject: int = 0) -> bool:
        self._check_choice(seat, decision, 1)
        return self._answered(seat, decision, confirm(self.engine, seat, decision, subject)) == 1

    @inlined
    def choose(self, seat: int, decision: int, options: int, subject: int = 0) -> int:
        """`options` has a bit for each of the numbers below 63 that may be picked."""
        return self._answered(seat, decision, self._choose(seat, decision, options, subject))

    @inlined
    def _answered(self, seat: int, decision: int, answer: int) -> int:
        if has(self._public, decision):
            self._add_to_history(seat, decision, answer)
        return answer

    @rarely
    def _add_to_history(self, seat: int, decision: int, answer: int) -> None:
        note(self.engine, EventKind.ANSWERED, seat, decision, 0, answer)
        choices = self._history.choices
        choices.length = min(len(choices) + 1, REMEMBERED_CHOICES)
        for place in range(len(choices) - 1, 0, -1):
            choices.items[place] = choices.items[place - 1]
        latest, is_card, is_seat = choices[0], has(self._names_cards, decision), has(self._names_seats, decision)
        latest.seat, latest.decision, latest.answer = seat, decision, answer
        latest._card, latest._seat = answer if is_card else NO_CARD, answer if is_seat else NOBODY
        latest._number = 0 if is_card or is_seat else answer

    @inlined
    def _choose(self, seat: int, decision: int, options: int, subject: int) -> int:
        self._check_choice(seat, decision, options)
        if has(self._takes | self._plays, decision):
            raise ValueError("ask for a card to take or to play with g.offer and g.pick")
        return choose(self.engine, seat, decision, options, subject)

    def choose_at_once(self, decision: int, options_of: Callable[[Any, int], int], subject: int = 0) -> Array[int]:
        """Every seat's answer. They wait in the record, where no bot sees them and a rollout can take them back."""
        self._unanswered = self._seats_left()
        for seat in members(self._effect_table.out):
            self._answers[seat] = NOBODY
        while self._unanswered:
            seat = lowest_bit(self._unanswered)
            self._answers[seat] = self._choose(seat, decision, options_of(self, seat), subject)
            self._unanswered &= ~(1 << seat)
        for seat in members(self._seats_left()):
            self._answered(seat, decision, self._answers[seat])
        return self._answers

    @inlined
    def _check_choice(self, seat: int, decision: int, options: int) -> None:
        if not 0 <= seat < self.players or options <= 0:
            raise ValueError("a choice needs a seat at the table, and at least one option")
        if options >> 63:
            raise OverflowError("the options of a choice are numbers from 0 to 62")
        if not 0 <= decision < self._decisions:
            raise ValueError("a choice needs a decision that game.decision(...) returned")

    @inlined
    def offer(self, option: int, is_legal: bool = True) -> None:
        """One more option for the next `pick`."""
        if 0 <= option < 63:  # with no branch on whether it is legal, which could not be predicted
            self._offered.bits[0] |= (is_legal != 0) << option
        elif not 0 <= option < MOST_OPTIONS:
            raise OverflowError("an option is a number from 0 to 1,023")
        elif is_legal:
            self._offered.add(option)

    @inlined
    def _withdraw_offers(self) -> None:
        self._offered.words, self._offered.bits[0] = 1, 0

    def offered(self) -> int:
        """How many options wait for the next `pick`."""
        return len(self._offered)

    def pick(self, seat: int, decision: int, subject: int = 0, may_decline: bool = False) -> int:
        """One of the options that have been offered; or, if it may decline, NO_CARD."""
        self.offer(NO_CARD, may_decline)
        mark_question(self, seat, decision, False, may_decline)
        answer = self._ask(seat, decision, subject)
        self._withdraw_offers()
        return answer

    @rarely
    def _take_favourite(self, seat: int) -> int:
        """A card that a study gives the seat, the first time that it is on offer; or NO_CARD."""
        for place, card in enumerate(self.engine.seat_states[seat].player.given):
            if card > 0 and card in self._offered and not has(self._favoured, seat * MOST_GIVEN + place):
                self._favoured |= 1 << seat * MOST_GIVEN + place
                return card
        return NO_CARD

    def _ask(self, seat: int, decision: int, subject: int) -> int:
        is_short = self._offered.words == 1
        self._check_choice(seat, decision, self._offered.bits[0] != 0 or not is_short)
        seat_state, takes = self.engine.seat_states[seat], has(self._takes, decision)
        answer = self._take_favourite(seat) if takes and seat_state.player.given[0] else NO_CARD
        if answer == NO_CARD and is_short:
            answer = choose(self.engine, seat, decision, self._offered.bits[0], subject)
        elif answer == NO_CARD:
            seat_state.seat_view.options.set_to_common(self._offered, self._offered)
            answer = choose_added(self.engine, seat, decision, subject)
        if answer != NO_CARD and (takes or has(self._plays, decision)):
            count_card(self.engine, self._scratch.card_usage, seat, answer, TAKEN if takes else Use.PLAYED)
        return self._answered(seat, decision, answer)

    def pick_several(self, seat: int, decision: int, count: int) -> Stack[int]:
        """So many different options, or all that were offered, until the next such call.

        The bot is asked for each, and the subject is how many it still has to pick.
        """
        self._picked.clear()
        mark_question(self, seat, decision, True, False)
        while len(self._picked) < count and self.offered():
            answer = self._ask(seat, decision, count - len(self._picked))
            self._picked.append(answer)
            self._offered.discard(answer)
        self._withdraw_offers()
        return self._picked

    def pick_number(self, seat: int, decision: int, lowest: int, highest: int, subject: int = 0) -> int:
        for number in range(lowest, highest + 1):
            self.offer(number)
        return self.pick(seat, decision, subject)

    def pick_rival(self, seat: int, decision: int, subject: int = 0) -> int:
        """Any other seat that is neither out nor protected; or NOBODY, if there is none."""
        check_seat(self.players, seat)
        for other in members(rivals_to_pick(self._effect_table, self.players, seat)):
            self.offer(other)
        return self.pick(seat, decision, subject) if self.offered() else NOBODY
