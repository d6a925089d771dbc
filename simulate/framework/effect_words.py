"""A game's effect words. Each is one function that registers itself; a kernel reaches it by address."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from simulate.engine.jit.effects import link_effects
from simulate.engine.jit.exports import Export, Pointer
from simulate.engine.jit.units import Build, Unit
from simulate.engine.records import Record
from simulate.framework.kernel.cards import CardEffect
from simulate.rules.effect_text import Usage

F = TypeVar("F", bound=Callable[..., Any])


def nothing(amount: float) -> float:
    return 0.0


@dataclass(frozen=True)
class WordTraits:
    """What a game's packing and bots need to know about a word. Each game adds its own."""

    worth: Callable[[float], float] = nothing  # to its target, by its amount: a rough guide for bots


T = TypeVar("T", bound=WordTraits)


@dataclass(frozen=True)
class Registered(Generic[T]):
    export: Export
    traits: T


class EffectWords(Generic[T]):
    def __init__(self, game: type[Record], player: type[Record], effect: type[CardEffect]) -> None:
        """A word's function takes the game, the card's user, its target and the effect, or the first few of them."""
        self.arguments = Pointer(game, True), Pointer(player, True), Pointer(player, True), Pointer(effect, False)
        self.usages: dict[str, Usage] = {}
        self.registered: dict[str, Registered[T]] = {}

    def __call__(self, usage: Usage, traits: T) -> Callable[[F], F]:
        """Register a function as the word that it is named after."""

        def register(function: F) -> F:
            export = Export(function, self.arguments, len(inspect.signature(function).parameters), None)
            self.usages[function.__name__], self.registered[function.__name__] = usage, Registered(export, traits)
            return function

        return register

    def traits(self, name: str) -> T:
        return self.registered[name].traits

    def link(self, used: Iterable[str], build: Build) -> tuple[dict[str, int], list[Unit]]:
        """The address of each word in use, and the units that must be kept alive for them."""
        exports = {name: verb.export for name, verb in self.registered.items()}
        addresses, units = link_effects([exports[name] for name in used], exports.values(), build)
        return {name: addresses[export] for name, export in exports.items() if export in addresses}, units
