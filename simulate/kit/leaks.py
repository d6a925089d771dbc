"""Whether `lookahead` could gain from what its seat has not seen.

A game is played twice, with one roll, draw or answer changed. Where a seat cannot tell the two apart, a rollout from
either must go alike. What `redeal` never alters and the local variables are all that can make them differ.
"""

import ctypes
import io
import random
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulate.engine.records import Stack, ctype_of
from simulate.kit.game import Game
from simulate.kit.scripted_play import Choice, ScriptedGame, Stop, users_frames

MOST_PAIRS, MOST_STEPS = 400, 60_000  # in all
STEPS_PER_GAME, STEPS_PER_ROLLOUT = 400, 200
REDEALS = 16  # a value that is the same after so many, and another in the other game, is no accident
VISIBLE = ("table", "rules")

Memory = NDArray[np.uint8]
Start = Callable[[], ScriptedGame]


@dataclass
class Redealt:
    """A game at a choice."""

    deals: list[Memory] = field(default_factory=list)
    place: str = ""
    variables: dict[str, Any] = field(default_factory=dict)
    altered: list[str] = field(default_factory=list)  # the fields that the seat sees and `redeal` changed

    @property
    def kept(self) -> NDArray[np.bool_]:
        return np.asarray((np.array(self.deals) == self.deals[0]).all(axis=0))


@lru_cache(maxsize=64)
def leak_in(game: Game, settings: tuple[tuple[str, Any], ...]) -> str | None:
    """The first that is found, in words. The same games are tried every time."""
    steps, games = 0, list[ScriptedGame]()

    def start(seed: int, altered: dict[int, float]) -> ScriptedGame:
        players = game.player_counts[seed // 2 % len(game.player_counts)] if seed % 2 else game.usual_players
        games.append(ScriptedGame(game.kernel, dict(settings), players, seed, STEPS_PER_GAME))
        games[-1].altered = altered
        return games[-1]

    with redirect_stdout(io.StringIO()):
        for seed in range(MOST_PAIRS):
            if leak := leak_in_pair(partial(start, seed), random.Random(-1 - seed)):
                return leak
            steps += sum(each.steps for each in games)
            games.clear()
            if steps > MOST_STEPS:
                break
    return None


def leak_in_pair(start: Callable[[dict[int, float]], ScriptedGame], picks: random.Random) -> str | None:
    first = start({}).play()
    early = [step for step in first.random_steps if first.choices and step <= first.choices[-1].step]
    if not early:
        return None
    step = picks.choice(early)
    pair = partial(start, {}), partial(start, {step: picks.uniform(0.3, 0.7)})
    in_second = {choice[:2] for choice in pair[1]().play().choices}
    later = [choice for choice in first.choices if choice.step >= step]
    alike = [choice for choice in later if choice[:2] in in_second]
    # A secret is likeliest to matter soon. Where there is none, `redeal` may still change what is seen.
    choice = alike[int(len(alike) * picks.random() ** 3)] if alike else picks.choice(later)
    sides = [redealt(begin, choice) for begin in pair[: 2 if alike else 1]]
    if sides[0].altered:
        fields = ", ".join(sides[0].altered)
        return f"{sides[0].place}: at this choice, redeal changes {fields}, which the seat can see"
    if not (alike and all(len(side.deals) == REDEALS for side in sides)):
        return None
    own, other = (side.deals[0] for side in sides)
    betrays, seed = sides[0].kept & sides[1].kept & (own != other), picks.getrandbits(32)
    if rollout(pair[0], choice, own, seed) == rollout(pair[1], choice, np.where(betrays, other, own), seed):
        return None
    if rollout(pair[0], choice, own, seed) == rollout(pair[1], choice, own, seed):
        held = ", ".join(dict.fromkeys(fields_at(type(first.g), betrays)))
    else:
        names = [name for name, value in sides[0].variables.items() if sides[1].variables.get(name) != value]
        held = f"the local variable {', '.join(names)}" if names else "a value or a branch that is kept in the step"
    advice = "Show it on the table or as the subject; or keep it in `secret` or a `hand`, and let redeal deal it afresh"
    return f"{sides[0].place}: at this choice lookahead would know {held}, which its seat has not seen. {advice}"


def redealt(start: Start, choice: Choice) -> Redealt:
    game, found = start(), Redealt()

    def redeal(reached: Choice) -> None:
        if reached[:2] != choice[:2]:
            return
        frames = users_frames()
        found.place = f"{frames[0].f_code.co_filename}, line {frames[0].f_lineno}"
        found.variables = {k: v for frame in frames for k, v in frame.f_locals.items() if isinstance(v, int | float)}
        memory, seen = bytes(game.g), seen_by(game.g, choice.seat)
        for deal in range(REDEALS):
            game.restore(memory)
            game.follow(deal, MOST_STEPS)
            game.kernel.redeal(game.g, choice.seat)
            found.deals.append(np.frombuffer(bytes(game.g), np.uint8))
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


def fields_at(state: Any, marked: NDArray[np.bool_]) -> Iterator[str]:
    if marked[state._answers.offset :][: state._answers.size].any():
        yield "the answers of choose_at_once"
    for name in ("secret", "hands", "tallies"):
        kind, place = ctype_of(state._hints_[name]), getattr(state, name)
        record = kind._type_ if issubclass(kind, ctypes.Array) else kind
        within = np.asarray(marked[place.offset :][: place.size].reshape(-1, ctypes.sizeof(record)).any(axis=0))
        for key in record._hints_:
            if within[getattr(record, key).offset :][: getattr(record, key).size].any():
                yield f"{name}.{key}"
