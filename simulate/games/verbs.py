"""A game's effect words. Each is one function that registers itself; a kernel reaches it by address."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from simulate.engine.effects import link_effects
from simulate.engine.exports import Export, Pointer
from simulate.engine.units import Build, Unit
from simulate.rules.effect_text import Usage

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")


@dataclass(frozen=True)
class Registered(Generic[T]):
    export: Export
    traits: T  # what the game's packing and bots need to know about it


class Verbs(Generic[T]):
    def __init__(self, *arguments: Pointer | type[int]) -> None:
        """A word's function takes the first few of `arguments`."""
        self.arguments = arguments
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

    def link(self, used: Iterable[str], sources: str | None, build: Build) -> tuple[dict[str, int], list[Unit]]:
        """The address of each word in use, and the units that must be kept alive for them."""
        exports = {name: verb.export for name, verb in self.registered.items()}
        addresses, units = link_effects([exports[name] for name in used], exports.values(), sources, build)
        return {name: addresses[export] for name, export in exports.items() if export in addresses}, units
