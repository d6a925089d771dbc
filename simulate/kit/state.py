"""The record that a user's functions receive as `g`, and the five functions that the engine sees in their place."""

from collections.abc import Callable, Mapping
from enum import IntEnum
from typing import Annotated, Any

from simulate.engine import view
from simulate.engine.choices import choose, confirm
from simulate.engine.jit.read_only import protect
from simulate.engine.primitives import address_of, bit_count, clear, inlined, kernel, lowest_bit, story_only
from simulate.engine.records import CHECKED, READS, Array, Record, Stack, record_type
from simulate.engine.rows import TRACES, Event, GameRow, Maybe, SeatRow, write_row, write_seat
from simulate.engine.state import MOST_SEATS, NOBODY, EngineState
from simulate.engine.streams import below
from simulate.engine.tabletop import Lead, draw_at_random, halfway_leader, has, note_leader

PerSeat = Annotated[Array[int], MOST_SEATS]
LINE = 0  # the kind of event that `tell` makes


class Outcome(IntEnum):
    WIN = 0
    SHARED_WIN = 1
    TIMEOUT = 2


class Summary(GameRow):
    turns: int
    lead_changes: int
    halfway_leader: Maybe


class OrderedSeatRow(SeatRow):
    """In a game whose setup picks the first player."""

    turn_position: int  # how many seats had a turn before its first


class Empty(Record):
    _unused: bool


class State(Record):
    """A game adds `table`, `secret`, `hands`, `tallies` and `rules`."""

    players: int
    turn: int  # counted from 1
    next_seat: int  # the one on the left, unless a turn names another
    _decisions: int
    _unanswered: int  # a bit per seat, while all choose at once
    _answers: Annotated[Array[int], MOST_SEATS, CHECKED]
    _first_seat: int
    _placed: int  # a bit for each seat that has its turn position
    _moved: int  # a bit for each seat that has had a turn since the lead was noted
    _is_over: bool
    _lead: Lead
    _summary: Summary
    engine: EngineState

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
    def confirm(self, seat: int, decision: int, subject: int = 0) -> bool:
        self.check_choice(seat, decision, 1)
        return confirm(self.engine, seat, decision, subject)

    @inlined
    def choose(self, seat: int, decision: int, options: int, subject: int = 0) -> int:
        """`options` has a bit for each of the numbers below 63 that may be picked."""
        self.check_choice(seat, decision, options)
        return choose(self.engine, seat, decision, options, subject)

    def choose_at_once(self, decision: int, options_of: Callable[[Any, int], int], subject: int = 0) -> Array[int]:
        """Every seat's answer. They wait in the record, where no bot sees them and a rollout can take them back."""
        self._unanswered = (1 << self.players) - 1
        while self._unanswered:
            seat = lowest_bit(self._unanswered)
            self._answers[seat] = self.choose(seat, decision, options_of(self, seat), subject)
            self._unanswered &= ~(1 << seat)
        return self._answers

    @inlined
    def check_choice(self, seat: int, decision: int, options: int) -> None:
        if not 0 <= seat < self.players or options <= 0:
            raise ValueError("a choice needs a seat at the table, and at least one option")
        if options >> 63:
            raise OverflowError("the options of a choice are numbers from 0 to 62")
        if not 0 <= decision < self._decisions:
            raise ValueError("a choice needs a decision that game.decision(...) returned")


class View(view.View):
    players: int


@story_only
def tell(g: Any, seat: int, text: str, first: int = 0, second: int = 0, third: int = 0) -> None:
    """A line of a replay. Each {} in the text takes one of the numbers."""
    events = TRACES.get(address_of(g.engine))
    if events is not None:
        events.append(Event(LINE, int(seat), first, second, third, text.format(first, second, third)))


def per_seat(record: Any) -> Any:
    return Annotated[Array[record], MOST_SEATS, CHECKED]


def state_and_view(parts: Mapping[str, type[Record]], picks_first: bool) -> tuple[type[Record], Any]:
    columns = dict(parts["tally"]._hints_) if parts["tally"] is not Empty else {}
    tally = record_type("Tally", columns, OrderedSeatRow if picks_first else SeatRow, parts["tally"].__module__)
    fields = {
        **{name: parts[name] for name in ("table", "secret")},
        "hands": per_seat(parts["hand"]),
        "tallies": per_seat(tally),
        "rules": parts["rules"],
        "_settings": parts["rules"],  # what `rules` starts each game as
    }
    links = {name: Annotated[parts[name], READS] for name in ("table", "hand", "rules")}
    return record_type("g", fields, State), record_type("view", links, View)


def link_view(seen: Any, g: Any, seat: int) -> None:
    seen.table, seen.hand, seen.rules, seen.players = g.table, g.hands[seat], g.rules, len(g.engine.seat_states)


@kernel
def nothing_to_do(g: Any) -> None:
    pass


@kernel
def nothing_for_seat(g: Any, seat: int) -> None:
    pass


@kernel
def note_turn_position(g: Any, seat: int) -> None:
    if not has(g._placed, seat):
        g.tallies[seat].turn_position = bit_count(g._placed)
        g._placed |= 1 << seat


@inlined
def check_next_seat(g: Any) -> None:
    if not 0 <= g.next_seat < g.players:
        raise ValueError("next_seat must be a seat at the table")


def engine_functions(
    own: Mapping[str, Callable[..., Any]], decisions: int, picks_first: bool
) -> dict[str, Callable[..., Any]]:
    own_setup: Callable[[Any], None] = own.get("setup", nothing_to_do)
    own_redeal: Callable[[Any, int], None] = own.get("redeal", nothing_for_seat)
    note_position = note_turn_position if picks_first else nothing_for_seat
    own_turn = own["play_turn"]
    own_finished, own_score = own["finished"], own["score"]

    @kernel
    def score(g: Any, seat: int) -> int:
        """It is asked many times, so a change that it made would count many times."""
        return own_score(protect(g), seat)  # type: ignore[no-any-return]

    @kernel
    def setup(g: Any) -> None:
        clear(g.table)
        clear(g.secret)
        clear(g.hands)
        clear(g.tallies)
        clear(g._lead)
        g.rules, g._unanswered, g._moved, g._placed = g._settings, 0, 0, 0
        g.players, g.turn, g.next_seat, g._decisions = len(g.engine.seat_states), 0, 0, decisions
        own_setup(g)
        check_next_seat(g)
        g._first_seat = g.next_seat

    @kernel
    def play_turn(g: Any) -> None:
        g.turn = g.engine.turn
        mover = g.next_seat
        g.next_seat = mover + 1 if mover + 1 < g.players else 0
        note_position(g, mover)
        own_turn(g, mover)
        check_next_seat(g)
        g._moved |= 1 << mover
        if g.next_seat == g._first_seat or (g.next_seat != mover and has(g._moved, g.next_seat)):
            g._moved = 0
            note_leader(g._lead, sole_leader(g))

    @kernel
    def sole_leader(g: Any) -> int:
        leader, best = 0, score(g, 0)
        for seat in range(1, g.players):
            points = score(g, seat)
            leader, best = seat if points > best else NOBODY if points == best else leader, max(best, points)
        return leader

    @kernel
    def finished(g: Any) -> bool:
        g._is_over = bool(own_finished(g))
        return bool(g._is_over or g.turn >= g.rules.max_turns)

    @kernel
    def standings(g: Any) -> None:
        summary, winners = g._summary, 0
        for seat in range(g.players):
            points = score(g, seat)
            if not -(1 << 31) <= points < 1 << 31:
                raise OverflowError("a score must be a whole number of at most 2,147,483,647")
            g.tallies[seat].score = g.engine.seat_states[seat].standing = points
            note_position(g, (g._first_seat + seat) % g.players)  # for those who never had a turn
        for seat in range(g.players):
            write_seat(g.engine, seat, g.tallies[seat], g._is_over)
            winners += g.tallies[seat].won
        summary.outcome = Outcome.TIMEOUT if winners == 0 else Outcome.WIN if winners == 1 else Outcome.SHARED_WIN
        summary.turns, summary.lead_changes, summary.halfway_leader = g.turn, g._lead.changes, halfway_leader(g._lead)
        write_row(g.engine, g.engine.game_rows, summary)

    @kernel
    def redeal(g: Any, seat: int) -> None:
        if g._unanswered:
            g._unanswered = (1 << g.players) - 1
        own_redeal(g, seat)

    ends = {"finished": finished, "standings": standings, "progress": own_score}
    return {"setup": setup, "play_turn": play_turn, "redeal": redeal, **ends}
