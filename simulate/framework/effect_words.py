"""A game's effect words and quantities. Each is one function that registers itself; a kernel reaches it by address."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, Self, TypeVar

from simulate.engine.jit.effects import link_effects
from simulate.engine.jit.exports import Export, Pointer
from simulate.engine.jit.units import Build, Unit
from simulate.engine.records import Record
from simulate.engine.sources import compiled_hash, is_built_in
from simulate.framework.kernel.cards import CardEffect
from simulate.framework.kernel.game_rules import EffectRules
from simulate.framework.kernel.statements import statements_for
from simulate.rules.effect_clauses import Usage
from simulate.rules.effect_terms import Quantity

F = TypeVar("F", bound=Callable[..., Any])


def nothing(amount: float) -> float:
    return 0.0


@dataclass(frozen=True)
class WordTraits:
    """What a game's packing and bots need to know about a word. Each game adds its own."""

    worth: Callable[[float], float] = nothing  # to its target, by its amount: a rough guide for bots


T = TypeVar("T", bound=WordTraits)


class Addresses(NamedTuple):
    words: dict[str, int]
    quantities: dict[str, int]
    act: int  # these three as in `Statements`
    could_act: int
    pass_moment: int


class EffectWords(Generic[T]):
    def __init__(self, game: type[Record], player: type[Record], effect: type[CardEffect]) -> None:
        """A word's function takes the first few of: the game, the card's user, its target, the amount, the effect."""
        self.game, self.player, self.effect = game, player, effect
        self.usages: dict[str, Usage] = {}
        self.quantities: dict[str, Quantity] = {}
        self.takes: dict[str, str] = {}  # by word: the quantity that it takes from its target
        self.word_exports: dict[str, Export] = {}
        self.quantity_exports: dict[str, Export] = {}
        self.own_phrases: dict[str, str] = {}  # of users' words
        self.being_extended: ContextVar[Self | None] = ContextVar("being_extended", default=None)

    def __call__(self, usage: Usage, traits: T, takes: str = "") -> Callable[[F], F]:
        """Register a function as the word that it is named after."""

        def register(function: F) -> F:
            name, player = function.__name__, Pointer(self.player, True)
            arguments = Pointer(self.game, True), player, player, int, Pointer(self.effect, False)
            self.word_exports[name] = Export(function, arguments, len(inspect.signature(function).parameters), None)
            self.usages[name], self.takes[name] = replace(usage, traits=traits), takes
            return function

        return register

    def quantity(self, usual: float = 1.0, name: str = "", labels: str = "") -> Callable[[F], F]:
        """Register a function of the first few of: the game, a player, the card that counts, and that card's user.

        Its docstring says what it is, of `{who}`.
        """

        def register(function: F) -> F:
            signature, key = inspect.signature(function), name or function.__name__
            about, passed = " ".join((function.__doc__ or "").split()).rstrip("."), len(signature.parameters)
            is_flag = signature.return_annotation in (bool, "bool")
            about = (about[:1].lower() + about[1:]).removeprefix("whether ")
            self.quantities[key] = Quantity(about, passed >= 2, 0.5 if is_flag else usual, is_flag, labels)
            arguments = Pointer(self.game, False), Pointer(self.player, False), int, Pointer(self.player, False)
            self.quantity_exports[key] = Export(function, arguments, passed, int)
            return function

        return register

    @contextmanager
    def extended(self) -> Iterator[Self]:
        """A copy, to which the users' files that are run meanwhile add."""
        more = copy(self)
        for name in ("usages", "quantities", "takes", "word_exports", "quantity_exports", "own_phrases"):
            setattr(more, name, dict(getattr(self, name)))
        token = self.being_extended.set(more)
        try:
            yield more
        finally:
            self.being_extended.reset(token)

    def link_words(self, exports: list[Export], build: Build, noun: str) -> tuple[dict[Export, int], list[Unit]]:
        return link_effects(exports, exports, build, noun)

    def compile_own(self, build: Build) -> None:
        """Only the compiler finds some mistakes in users' functions, such as a misspelt field."""
        for noun, exports in (("effect", self.word_exports), ("quantity", self.quantity_exports)):
            own = [export for export in exports.values() if not is_built_in(export.function)]
            link_effects(own, own, build, noun)

    def link(self, rules: EffectRules, title: str, build: Build) -> tuple[Addresses, list[Unit]]:
        """Also the units that must be kept alive. All is linked, used or not, so that no edit to a sheet compiles."""
        verbs, counts = list(self.word_exports.values()), list(self.quantity_exports.values())
        found, units = self.link_words(verbs, build, "effect")
        more_found, more_units = self.link_words(counts, build, "quantity")
        found, units = found | more_found, units + more_units
        game, player, effect = Pointer(self.game, True), Pointer(self.player, True), Pointer(self.effect, False)
        act, could_act, pass_moment = statements_for(rules)
        shared = [
            Export(act, (game, player, player, int, effect), 5, int),
            Export(could_act, (game, player, effect), 3, int),
            Export(pass_moment, (game, player, int), 3, None),
        ]
        units.append(build.unit(f"the {title} statements", shared, compiled_hash(rules.hit.__module__)))
        words, quantities = (
            {name: found[export] for name, export in own.items()} for own in (self.word_exports, self.quantity_exports)
        )
        return Addresses(words, quantities, *units[-1].addresses), units
