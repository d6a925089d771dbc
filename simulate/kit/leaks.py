"""Whether `lookahead` could gain from what its seat has not seen.

A game is played twice, with one roll, draw or answer changed. Where a seat cannot tell the two apart, a rollout from
either must go alike. What `redeal` never alters or only shuffles, and the local variables,
are all that can make them differ.
"""

import ctypes
import io
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulate.engine.game import Kernel
from simulate.engine.records import Stack, ctype_of
from simulate.engine.state import MOST_SEATS
from simulate.kit.scripted_play import Choice, Line, ScriptedGame, Stop, users_frames

MOST_PAIRS, MOST_STEPS = 400, 120_000  # in all
STEPS_PER_GAME, STEPS_PER_ROLLOUT = 5000, 400
TRIES = 40  # of each pair of lines
REDEALS = 16  # a value that is the same after so many, and another in the other game, is no accident
VISIBLE = ("table", "rules")

Memory = NDArray[np.uint8]
Start = Callable[[], ScriptedGame]


class Part(NamedTuple):
    """A hidden record or field."""

    name: str
    start: int
    stop: int
    kind: Any  # None for a single number


@dataclass
class Redealt:
    """A game at a choice."""

    deals: list[Memory] = field(default_factory=list)
    mixes: dict[Part, list[Any]] = field(default_factory=dict)  # of the parts that were at most shuffled: their numbers
    place: str = ""
    variables: dict[str, Any] = field(default_factory=dict)
    altered: list[str] = field(default_factory=list)  # the fields that the seat sees and `redeal` changed

    @property
    def kept(self) -> NDArray[np.bool_]:
        return np.asarray((np.array(self.deals) == self.deals[0]).all(axis=0))


def leak_in(kernel: Kernel, blank: Any, sizes: Sequence[int], usual_players: int) -> str | None:
    """The first that is found, in words. The same games are tried every time."""
    steps, games, tried = 0, list[ScriptedGame](), Counter[tuple[Line, Line]]()

    def start(seed: int, altered: dict[int, float]) -> ScriptedGame:
        players = sizes[seed // 2 % len(sizes)] if seed % 2 else usual_players
        games.append(ScriptedGame(kernel, blank, players, seed, STEPS_PER_GAME))
        games[-1].altered = altered
        return games[-1]

    with redirect_stdout(io.StringIO()):
        for seed in range(MOST_PAIRS):
            if leak := leak_in_pair(partial(start, seed), random.Random(-1 - seed), tried):
                return leak
            steps += sum(each.steps for each in games)
            games.clear()
            if steps > MOST_STEPS:
                break
    return None


def least_tried(
    game: ScriptedGame, picks: random.Random, tried: Counter[tuple[Line, Line]]
) -> tuple[int, Choice] | None:
    """A step to alter and a later choice. Lines take turns, or one that is run once would be lost among the others."""
    steps, choices = defaultdict[Line, list[int]](list), defaultdict[Line, list[Choice]](list)
    for step, line in game.random_steps.items():
        steps[line].append(step)
    for choice in game.choices:
        choices[choice.line].append(choice)
    pairs = [(early, late) for early in steps for late in choices if steps[early][0] <= choices[late][-1].step]
    early, late = min(pairs, key=lambda pair: (tried[pair], picks.random()), default=((), ()))
    if not pairs or tried[early, late] >= TRIES:
        return None
    tried[early, late] += 1
    step = picks.choice([step for step in steps[early] if step <= choices[late][-1].step])
    later = [choice for choice in choices[late] if choice.step >= step]
    return step, picks.choice([later[0], later[0], later[-1], picks.choice(later)])


def leak_in_pair(
    start: Callable[[dict[int, float]], ScriptedGame], picks: random.Random, tried: Counter[tuple[Line, Line]]
) -> str | None:
    first = start({})
    first.notes_lines = True
    if not (found := least_tried(first.play(), picks, tried)):
        return None
    step, choice = found
    pair = partial(start, {}), partial(start, {step: picks.uniform(0.3, 0.7)})
    sides = [redealt(begin, choice) for begin in pair]
    if sides[0].altered:
        fields = ", ".join(sides[0].altered)
        return f"{sides[0].place}: at this choice, redeal changes {fields}, which the seat can see"
    if not all(len(side.deals) == REDEALS for side in sides):  # the seat can tell the two games apart
        return None
    own, other = (side.deals[0] for side in sides)
    betrays, seed = sides[0].kept & sides[1].kept & (own != other), picks.getrandbits(32)
    parts = [part for part, mix in sides[0].mixes.items() if sides[1].mixes.get(part, mix) != mix]
    for part in parts:
        betrays[part.start : part.stop] = True
    if rollout(pair[0], choice, own, seed) == rollout(pair[1], choice, np.where(betrays, other, own), seed):
        return None
    if rollout(pair[0], choice, own, seed) != rollout(pair[1], choice, own, seed):
        names = [name for name, value in sides[0].variables.items() if sides[1].variables.get(name) != value]
        held = f"the local variable {', '.join(names)}" if names else "a value or a branch that is kept in the step"
        advice = "Show it on the table or as the subject; or keep it in `secret` or a `hand`, for redeal to deal afresh"
    else:
        known = parts or [part for part in parts_in(first.kernel) if betrays[part.start : part.stop].any()]
        names = list(dict.fromkeys(part.name for part in known))
        held = ", ".join(name for name in names if not any(other.startswith(f"{name}.") for other in names))
        advice = "Let redeal deal it afresh; or, if all can see it, keep it on the table"
    return f"{sides[0].place}: at this choice lookahead would know {held}, which its seat has not seen. {advice}"


def redealt(start: Start, choice: Choice) -> Redealt:
    game, found = start(), Redealt()
    game.most_steps = choice.step + STEPS_PER_ROLLOUT

    def redeal(reached: Choice) -> None:
        if reached[:2] != choice[:2]:
            return
        frames = users_frames()
        found.place = f"{frames[0].f_code.co_filename}, line {frames[0].f_lineno}"
        found.variables = {k: v for frame in frames for k, v in frame.f_locals.items() if isinstance(v, int | float)}
        memory, seen = game.memory(), seen_by(game.g, choice.seat)
        for deal in range(REDEALS):
            game.restore(memory)
            game.follow(deal, MOST_STEPS)
            game.kernel.redeal(game.g, choice.seat)
            found.deals.append(np.frombuffer(game.memory(), np.uint8))
        found.mixes = mixes_in(game, found.deals)
        found.altered = [name for name, value in seen_by(game.g, choice.seat).items() if seen[name] != value]
        raise Stop

    game.at_choice = redeal
    game.play()
    return found


def rollout(start: Start, choice: Choice, memory: Memory, seed: int) -> list[Any]:
    """The scores, turn by turn, when the game goes on from that choice with these records."""
    game = start()

    def switch(reached: Choice) -> None:
        if reached[:2] == choice[:2]:
            game.restore(memory.tobytes())
            game.follow(seed, STEPS_PER_ROLLOUT)

    game.at_choice = switch
    return game.play().scores


def seen_by(g: Any, seat: int) -> dict[str, Any]:
    parts = {**{name: getattr(g, name) for name in VISIBLE}, "hands[seat]": g.hands[seat]}
    return {f"{name}.{key}": contents(getattr(part, key)) for name, part in parts.items() for key in part._hints_}


def contents(value: Any) -> Any:
    """A pile may be shuffled."""
    if isinstance(value, Stack):
        return sorted(map(contents, value))
    if isinstance(value, ctypes.Array):
        return list(map(contents, value))
    return [contents(getattr(value, key)) for key in value._hints_] if hasattr(value, "_hints_") else value


def numbers_in(value: Any) -> list[Any]:
    if isinstance(value, Stack | ctypes.Array):
        return [number for item in value for number in numbers_in(item)]
    keys = getattr(value, "_hints_", None)
    return [value] if keys is None else [number for key in keys for number in numbers_in(getattr(value, key))]


def mixes_in(game: ScriptedGame, deals: Sequence[Memory]) -> dict[Part, list[Any]]:
    mixes: dict[Part, list[Any]] = {}
    distinct = list({deal.tobytes(): None for deal in deals})
    for number, memory in enumerate(distinct if distinct[1:] else ()):  # what never moves shows in the bytes
        game.restore(memory)
        parts = list(mixes) if number else [part for part in parts_in(game.kernel) if part.kind is not None]
        now = {part: sorted(numbers_in(part.kind.from_buffer(game.g, part.start))) for part in parts}
        mixes = {part: mix for part, mix in now.items() if mixes.get(part, mix) == mix}
    return mixes


@cache
def parts_in(kernel: Kernel) -> list[Part]:
    def parts_of(name: str, kind: Any, start: int) -> Iterator[Part]:
        is_number = not issubclass(kind, ctypes.Structure | ctypes.Array)
        yield Part(name, start, start + ctypes.sizeof(kind), None if is_number else kind)
        if issubclass(kind, ctypes.Array) and hasattr(kind._type_, "_hints_"):
            for place in range(min(kind._length_, MOST_SEATS)):  # as for seats; further ones count with the whole
                yield from parts_of(name, kind._type_, start + place * ctypes.sizeof(kind._type_))
        for key, hint in {}.items() if issubclass(kind, Stack) else getattr(kind, "_hints_", {}).items():
            yield from parts_of(f"{name}.{key}", ctype_of(hint), start + getattr(kind, key).offset)

    names = {
        "_answers": "the answers of choose_at_once",
        "tally": "tally",
        **{key: key for key in ("secret", "hands", "tallies")},
    }
    state: Any = kernel.state
    roots = ((name, ctype_of(state._hints_[key]), getattr(state, key).offset) for key, name in names.items())
    return [part for root in roots for part in parts_of(*root)]
