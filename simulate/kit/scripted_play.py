"""A user's game in plain Python, with every roll, draw and answer taken from a script, and a note of what each seat
has seen."""

import ctypes
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from types import FrameType
from typing import Any, NamedTuple, cast

import numpy as np

from simulate.engine.game import Kernel
from simulate.engine.jit.exports import Export, Pointer
from simulate.engine.jit.units import PythonUnit
from simulate.engine.primitives import address_of, members
from simulate.engine.records import RecordType, Stack
from simulate.engine.rows import TRACES, Event
from simulate.engine.sources import is_built_in_file
from simulate.engine.state import MOST_DECISIONS, Memory, Player, open_streams
from simulate.engine.tabletop import has
from simulate.engine.view import View
from simulate.kit.kernel.components import EventKind

Line = tuple[int, ...]  # where a step is taken: the line in each of the user's functions that led there


class Stop(BaseException):
    """Past a user's `except Exception`."""


class Choice(NamedTuple):
    seat: int
    seen: int  # a hash of all that the seat has seen so far
    step: int
    line: Line


class ScriptedGame:
    """A step is a roll, a draw, a choice or a turn."""

    def __init__(self, kernel: Kernel, blank: Any, players: int, seed: int, most_steps: int) -> None:
        self.kernel, self.g = kernel, scripted_state(kernel).from_buffer_copy(blank)
        self.g.engine.seat_states.length = players
        self.views, self.events = [kernel.view() for _ in range(players)], list[Event]()
        for seat, (view, seat_state) in enumerate(zip(self.views, self.g.engine.seat_states, strict=True)):
            seat_state.seat_view, seat_state.player, seat_state.memory, view.seat = view, PLAYER, MEMORY, seat
            kernel.link_view(view, self.g, seat)
        self.luck, self.steps, self.most_steps = random.Random(seed), 0, most_steps
        self.altered: dict[int, float] = {}  # by step, what it takes in place of its luck
        self.random_steps: dict[int, Line] = {}
        self.notes_lines = False
        self.seen, self.choices = [0] * players, list[Choice]()
        self.scores: list[Any] = []  # after each turn since `follow`
        self.is_followed = False
        self.at_choice: Callable[[Choice], None] = lambda choice: None

    def play(self) -> "ScriptedGame":
        """An error ends it like any other end: a run that meets the same error reports it."""
        g, kernel, token = self.g, self.kernel, _playing.set(self)
        TRACES[address_of(g.engine)] = self.events
        with suppress(Stop, Exception):
            kernel.setup(g)
            while not kernel.finished(g):
                self.look()
                self.below(1)
                g.engine.turn += 1
                kernel.play_turn(g)
                self.note_scores()
            self.note_scores()
        del TRACES[address_of(g.engine)]
        _playing.reset(token)
        return self

    def note_scores(self) -> None:
        if self.is_followed:
            self.scores.append([self.kernel.progress(self.g, seat) for seat in range(self.g.players)])

    def follow(self, seed: int, steps: int) -> None:
        """Play on with this luck, and note the scores."""
        self.luck, self.most_steps, self.is_followed = random.Random(seed), self.steps + steps, True
        self.g.engine.game_key = seed  # effects roll their dice in the open, from the real streams
        open_streams(self.g.engine)

    def below(self, count: int) -> int:
        self.steps += 1
        if self.steps > self.most_steps:
            raise Stop
        if count > 1:
            self.random_steps[self.steps] = self.line()
        return int(count * ((self.luck.random() + self.altered.get(self.steps, 0.0)) % 1.0))

    def line(self) -> Line:
        return tuple(frame.f_lineno for frame in users_frames()) if self.notes_lines else ()

    def look(self) -> None:
        if not self.is_followed:
            g = self.g
            parts = g.table, g.rules, g._resources, g._sides.factions, g._effect_table
            public = hash((*map(bytes, parts), g.turn, g.next_seat))
            self.seen = [hash((seen, public, *self.sight_of(seat))) for seat, seen in enumerate(self.seen)]
        self.events.clear()

    def sight_of(self, seat: int) -> Iterator[object]:
        """Its hand, the teams and cards that it knows, and the cards that it has just seen move."""
        g, view = self.g, cast(Any, self.views[seat])
        yield bytes(g.hands[seat])
        yield from map(view.team_of, range(g.players) if any(g._sides.teams) else ())
        for zone in getattr(g, "_zones", ()):
            if count := len(zone.cards):
                is_known = np.frombuffer(zone.known_to, np.uint8, count) >> seat & 1
                yield (np.frombuffer(zone.cards.items, np.int32, count) * is_known).tobytes()
            yield count
        moves = (event for event in self.events if event.kind == EventKind.MOVE)
        yield from ((has(move.seat, seat) * move.first, move.second, move.third) for move in moves)

    def _below(self, owner: int, count: int) -> int:
        return self.below(count)

    def roll(self, seat: int, faces: int) -> int:
        return 1 + self.below(faces)

    def draw(self, pile: Stack[int]) -> int:
        """By rank, since a pile's order means nothing to a draw."""
        items: Any = pile.items
        if issubclass(items._type_, ctypes.c_int32):
            np.frombuffer(items, np.int32)[: len(pile)].sort()
        return pile.pluck(self.below(len(pile)))

    def confirm(self, seat: int, decision: int, subject: int = 0) -> bool:
        return self.choose(seat, decision, 0b11, subject) == 1

    def choose(self, seat: int, decision: int, options: int, subject: int = 0) -> int:
        return self.answer(seat, decision, tuple(members(options)), subject)

    def answer(self, seat: int, decision: int, legal: tuple[int, ...], subject: int) -> int:
        self.look()
        self.seen[seat] = hash((self.seen[seat], decision, legal, subject))
        if len(legal) > 1 and not self.is_followed:
            self.choices.append(Choice(seat, self.seen[seat], self.steps, self.line()))
            self.at_choice(self.choices[-1])
        answer = legal[self.below(len(legal))]
        self.seen[seat] = hash((self.seen[seat], answer))
        return answer

    def memory(self) -> bytes:
        """With zeros for the engine's part, which points into this very game."""
        kind, engine = type(self.g), type(self.g).engine
        whole = bytearray(ctypes.string_at(address_of(self.g), kind._scratch.offset))
        whole[engine.offset : engine.offset + engine.size] = bytes(engine.size)
        return bytes(whole)

    def restore(self, memory: bytes) -> None:
        engine = type(self.g.engine).from_buffer_copy(self.g.engine)
        ctypes.memmove(address_of(self.g), memory, len(memory))
        self.g.engine = engine


def scripted_answer(view: View) -> int:
    return _playing.get().answer(view.seat, view.decision, tuple(view.options), view.subject)


_playing: ContextVar[ScriptedGame] = ContextVar("playing")

# Every seat's, for the choices that go through the engine.
ANSWERS = PythonUnit([Export(scripted_answer, (Pointer(View, False), int, int), 1, int)])
PLAYER, MEMORY = Player(), Memory()
PLAYER.handlers[:] = PLAYER.own_handlers[:] = ANSWERS.addresses * MOST_DECISIONS


@cache
def scripted_state(kernel: Kernel) -> Any:
    """The game's record, with the script in place of luck and bots."""

    def scripted(name: str) -> property:
        return property(lambda g: getattr(_playing.get(), name))

    methods = {name: scripted(name) for name in ("roll", "draw", "_below", "choose", "confirm")}
    return RecordType("g", (kernel.state,), {**methods, "__module__": __name__})


def users_frames() -> list[FrameType]:
    """Those of the step that is being played, innermost first."""
    frames, frame = [], sys._getframe()
    while frame.f_back and frame.f_code is not ScriptedGame.play.__code__:
        frames += [] if is_built_in_file(frame.f_code.co_filename) else [frame]
        frame = frame.f_back
    return frames
